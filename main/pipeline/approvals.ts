import { randomUUID } from "node:crypto";
import type { ApprovalMode } from "../contract/agents";
import type { Approval, ApprovalAnswer } from "../contract/dashboard/approvals";
import { ToolError } from "../contract/errors";
import { Emitter } from "../store/emitter";
import type { Effect } from "../tools/tool";
import { untilAborted } from "./abort";

export function needsApproval(mode: ApprovalMode, effect: Effect): boolean {
  return mode === "always" ? effect !== "read" : mode === "smart" && effect === "sensitive";
}

/** The calls that wait for the person. One that expires or is cancelled leaves at once, so it can never run late. */
export class Approvals {
  readonly changed = new Emitter();
  private readonly pending = new Map<string, { approval: Approval; settle(answer: ApprovalAnswer): void }>();

  list(): Approval[] {
    return [...this.pending.values()].map(({ approval }) => approval);
  }

  answer(id: string, answer: ApprovalAnswer): void {
    const request = this.pending.get(id);
    if (!request)
      throw new ToolError("not_found", "That request has expired or was withdrawn, and was not carried out.");
    this.pending.delete(id);
    request.settle(answer);
  }

  /** Resolves only if the person agrees. */
  async ask(request: Omit<Approval, "id" | "createdAt">, signal: AbortSignal): Promise<"once" | "always"> {
    signal.throwIfAborted();
    const approval = { ...request, id: randomUUID(), createdAt: Date.now() };
    let expiry: NodeJS.Timeout | undefined;
    const answered = new Promise<ApprovalAnswer | "expired">((settle) => {
      this.pending.set(approval.id, { approval, settle });
      expiry = setTimeout(settle, approval.expiresAt - approval.createdAt, "expired");
    });
    this.changed.emit();
    try {
      const answer = await untilAborted(answered, signal);
      if (answer === "deny") {
        throw new ToolError(
          "denied",
          `the person refused to let you ${request.summary}; do not try again unless they ask`,
        );
      }
      if (answer === "expired") {
        throw new ToolError(
          "denied",
          `nobody answered the request to ${request.summary}, so nothing was done; ask the person to open Pilothouse (or run \`pilothouse dashboard\`), then call again`,
        );
      }
      return answer;
    } finally {
      clearTimeout(expiry);
      this.pending.delete(approval.id);
      this.changed.emit();
    }
  }
}
