import { basename } from "node:path";
import { z } from "zod";
import type { Ownership } from "../browsers/ownership";
import { ActedElement } from "../contract/actions/result-parts";
import type { Agent } from "../contract/agents";
import type { Thought, ToolItem } from "../contract/assistant";
import { type ErrorCode, ToolError } from "../contract/errors";
import { shorten } from "../contract/text";
import type { Documents } from "../documents/documents";
import type { CallResult } from "../pipeline/call";
import { failureResult } from "../pipeline/failure";
import type { Pipeline } from "../pipeline/pipeline";
import type { Store } from "../store/store";
import type { Caller } from "../tools/caller";
import { CATALOG, findTool } from "../tools/catalog";
import type { Planning } from "./planning";
import type { Transcript } from "./transcript";

export interface AssistantParts {
  store: Store;
  ownership: Ownership;
  pipeline: Pipeline;
  documents: Documents;
}

/** How long a call may take, the person's answer included. */
export const CALL_PATIENCE_MS = 600_000;

/** Earlier ones are still listed under Tasks. */
const MOST_DOWNLOADS = 200;

/** These would reach past the one group of a side panel's conversation. */
const WITHOUT_GROUP = CATALOG.filter(({ input }) => !("group" in input.shape)).map(({ name }) => name);

const Arguments = z.record(z.string(), z.unknown());
const Acted = z.object({ acted: z.array(ActedElement) });

/** One conversation's way to the catalog. Every engine calls through it, and so through the pipeline. */
export class Toolbox {
  /** Outside a turn nothing can be called, even with the conversation's token. */
  turn: { signal: AbortSignal; patienceMs?: number } | undefined;
  /** A download that ends afterwards must not store the conversation again. */
  isDeleted = false;

  constructor(
    private readonly transcript: Transcript,
    private readonly planning: Planning,
    private readonly parts: AssistantParts,
  ) {}

  /** The assistant, with the tools that this conversation has. Absent once it is revoked. */
  get agent(): Agent | undefined {
    const { agents, settings } = this.parts.store;
    const agent = agents.get(settings.get().assistantAgentId);
    if (!agent || !this.transcript.state.browserId) return agent;
    return { ...agent, disabledTools: [...agent.disabledTools, ...WITHOUT_GROUP] };
  }

  get caller(): Caller {
    const { id, mode } = this.transcript.state;
    const agentId = this.parts.store.settings.get().assistantAgentId;
    return {
      agentId,
      ownerId: id,
      conversationId: id,
      isPlanning: mode === "plan",
      patienceMs: this.turn?.patienceMs,
      onDownload: (path) => this.noteDownload(path),
    };
  }

  async call(name: string, given: unknown, cancel?: AbortSignal, thought?: Thought): Promise<CallResult> {
    const { transcript, turn } = this;
    if (!turn || turn.signal.aborted) return refusal("the person has not asked for anything just now");
    const { pipeline } = this.parts;
    const parsed = Arguments.safeParse(given ?? {});
    const args = parsed.data ?? {};
    const running: ToolItem = {
      kind: "tool",
      name,
      args: pipeline.masker.maskAll(args, true),
      state: "running",
      text: "",
    };
    const index = transcript.put(running);
    const onWait = (text: string): void => void transcript.put({ ...running, text }, index);
    const signal = cancel ? AbortSignal.any([turn.signal, cancel]) : turn.signal;

    const newestSecret = (): string | undefined => pipeline.masker.entered.at(-1)?.value;
    const knownSecret = newestSecret();
    const scoped = this.withinScope(name, args);
    let result: CallResult;
    if (!parsed.success) result = refusal("the arguments are not a JSON object; send the call again", "bad_argument");
    else if (scoped) result = await pipeline.invoke({ ...this.caller, onWait }, name, scoped, signal);
    else
      result = refusal(`this conversation works only in the group "${transcript.state.groups[0]}", while that is open`);
    const acted = (result.ok && Acted.safeParse(result.data).data?.acted) || [];
    const element = acted[0]?.name || undefined;
    const state = result.ok ? "ok" : "failed";
    // Only now is it known whether the call entered a secret.
    const hasEnteredSecret = acted.some(({ secret }) => secret);
    const kept = (hasEnteredSecret && findTool(name)?.loggedArgs?.(args, acted)) || args;
    const failure = result.ok
      ? undefined
      : { message: shorten(result.error.message, 300), outcome: result.error.outcome };
    const ended = { args: pipeline.masker.maskAll(kept, true), thought, element, failure, text: result.text };
    const item: ToolItem = { ...running, ...ended, state };
    transcript.put(item, index);
    // A script or a workflow enters its secrets through calls of its own.
    if (newestSecret() !== knownSecret || (findTool(name)?.entered && (hasEnteredSecret || !result.ok)))
      transcript.redactAgain();
    // A script that fails half way may have opened its group.
    const group = failure?.outcome !== "not_done" && this.parts.ownership.chats.lastUsed(this.caller)?.group;
    if (group) this.noteGroup(group);
    this.planning.noteCall(item, result);
    return result;
  }

  noteGroup(group: string): void {
    const { groups } = this.transcript.state;
    if (groups[0] !== group) this.transcript.update({ groups: [...new Set([group, ...groups])] });
  }

  private noteDownload(path: string): void {
    const { transcript, parts } = this;
    if (this.isDeleted) return;
    const others = (transcript.state.downloads ?? []).filter((file) => file.path !== path);
    const file = { name: parts.pipeline.masker.redact(basename(path)), path, after: transcript.items.length - 1 };
    transcript.update({ downloads: [...others, file].slice(-MOST_DOWNLOADS) });
  }

  private withinScope(name: string, args: Record<string, unknown>): Record<string, unknown> | undefined {
    const { browserId, groups } = this.transcript.state;
    if (!browserId) return args;
    const [group] = groups;
    const shape = findTool(name)?.input.shape ?? { group };
    if (!group || !("group" in shape) || (args.group ?? group) !== group) return undefined;
    // Once the person has closed the group or taken it back, the conversation may not open it anew.
    return this.parts.ownership.targetOf(group)?.id === browserId ? { ...args, group } : undefined;
  }
}

export function refusal(message: string, code: ErrorCode = "denied"): CallResult {
  return failureResult(new ToolError(code, message).with({ outcome: "not_done" }));
}
