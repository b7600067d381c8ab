import { z } from "zod";
import type { Effects } from "./actions/effects";
import type { ActedElement } from "./actions/result-parts";
import type { WeightyAct } from "./weighty";

// The schemas here are marked pure, so that the threads of scripts and documents get `ToolError` without zod.
export const ErrorCode = /* @__PURE__ */ z.enum([
  // The call
  "bad_argument",
  "unknown_tool",
  "denied",
  "cancelled",
  "paused",
  "stopped",
  "timeout",
  "too_large",
  "too_many",
  "disk_full",
  "unsupported",
  "internal",
  "failed",
  // Groups and browsers
  "no_group",
  "no_tab",
  "group_owned",
  "not_connected",
  "unknown_target",
  "ambiguous_target",
  "browser_unavailable",
  "executor_gone",
  // Pages
  "blocked_url",
  "needs_approval",
  "navigation_failed",
  "dialog_open",
  "no_dialog",
  "unsaved_changes",
  "page_hung",
  "tab_crashed",
  "script_error",
  // Elements
  "not_found",
  "not_visible",
  "ambiguous",
  "stale_ref",
  "covered",
  "disabled",
  "unstable",
  "wrong_element",
  "value_rejected",
  // Site files
  "version_mismatch",
  // Workflows
  "not_verified",
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

/** Whether a call's action was carried out. Only what is `not_done` can be repeated safely. */
export const Outcome = /* @__PURE__ */ z.enum(["not_done", "done", "may_have_been_done"]);
export type Outcome = z.infer<typeof Outcome>;

/** A failure that an agent can act on. `message` says what happened, and `advice` tells an agent what to do next. */
export class ToolError extends Error {
  /** Set by whoever ran the action. Code that throws sets it only where it knows better. */
  outcome?: Outcome;
  /** The message tells the outcome already, in its own words. */
  tellsOutcome?: true;
  /** The elements that had got input when the action failed. */
  acted?: ActedElement[];
  /** What the page showed in answer, where that explains the failure. */
  effects?: Effects;
  /** What a window shows. Without it, a window shows `message` as a sentence, and never `advice`. */
  forPerson?: string;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly advice?: string,
  ) {
    super(message);
  }

  /** A copy, of the same class, with these fields changed. */
  with(
    changes: Partial<
      Pick<ToolError, "message" | "advice" | "outcome" | "tellsOutcome" | "acted" | "effects" | "forPerson">
    >,
  ): this {
    const copy = Object.setPrototypeOf(new Error(this.message), Object.getPrototypeOf(this));
    return Object.assign(copy, this, changes);
  }
}

/** Thrown before any input that the person wants to be asked about: for its site, or as a weighty `act`. */
export class ApprovalNeeded extends ToolError {
  constructor(
    readonly site: string,
    readonly act?: WeightyAct,
  ) {
    super("needs_approval", `the person must approve acting on ${site}`, "ask them");
  }
}

/** A stored secret, and the field that would show it: its place among the call's fields, and its role and name. */
export const Exposure = /* @__PURE__ */ (() =>
  z.object({ secret: z.string(), site: z.string(), index: z.number(), field: z.string() }))();
export type Exposure = z.infer<typeof Exposure>;

/** Thrown before any input, so that the person can be asked. */
export class SecretWouldShow extends ToolError {
  constructor(readonly exposure: Exposure) {
    super("needs_approval", `${exposure.field} would show the secret "${exposure.secret}"`, "ask the person");
  }
}

/** Of an error of the system or of SQLite. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? "");
}

/** The database is read-only just when there was no room to open it for writing. */
export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_READONLY|SQLITE_IOERR_SHMSIZE)$/.test(codeOf(error));
}

/** Windows refuses to write, move or replace a file that another program has open. */
export function isInUse(error: unknown): boolean {
  const code = codeOf(error);
  return code === "EBUSY" || (code === "EPERM" && (error as { syscall?: string }).syscall === "rename");
}

export function messageOf(error: unknown): string {
  if (isDiskFull(error)) return "The disk is full, so Pilothouse cannot save. Free some space on it, and try again.";
  if (isInUse(error)) {
    // A file that cannot be replaced gives EPERM, and is the move's destination.
    const { path, dest } = error as { path?: string; dest?: string };
    const file = (codeOf(error) === "EPERM" ? dest : path) ?? "A file";
    return `${file} is open in another program, or locked. Close it there, and try again.`;
  }
  if (error instanceof ToolError && error.advice) return `${error.message}; ${error.advice}`;
  return error instanceof Error ? error.message : String(error);
}

const OUTCOME_NOTES: Record<Outcome, string> = {
  not_done: "nothing was done",
  done: "the action itself was done, so do not repeat it",
  may_have_been_done: "it may have been done, so check before you repeat it",
};

/** A failure as an agent reads it, less its code. */
export function explainFailure(error: ToolError): string {
  return error.outcome && !error.tellsOutcome
    ? `${messageOf(error)} (${OUTCOME_NOTES[error.outcome]})`
    : messageOf(error);
}

export function renderFailure(error: ToolError): string {
  return `${error.code}: ${explainFailure(error)}`;
}

export function asToolError(error: unknown): ToolError {
  return error instanceof ToolError
    ? error
    : new ToolError(isDiskFull(error) ? "disk_full" : "internal", messageOf(error));
}
