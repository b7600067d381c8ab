import type { Owner } from "../browsers/claims";
import type { Grant } from "../contract/agents";
import type { ExecutorKind } from "../contract/bridge/wire";
import type { ToolError } from "../contract/errors";

/** Where the person's wider answers are kept. `words` says how far they reach, as in "for these rows". */
export interface Allowance {
  words: string;
  grants(): Grant[];
  add(grants: Grant[]): void;
}

export function allowanceInMemory(words: string): Allowance {
  const kept: Grant[] = [];
  return { words, grants: () => kept, add: (grants) => void kept.push(...grants) };
}

/** Who makes a call: an agent over one of its transports, a workflow's run or the assistant. */
export interface Caller extends Owner {
  /** How long the caller waits for an answer, if that is not an MCP client's minute. */
  patienceMs?: number;
  /** Hears why the call has begun to wait for the person. */
  onWait?(reason: string): void;
  /** The agent that saved the workflow which the person is running. Its tools, site rules and secrets bound the run too. */
  authorId?: string;
  /** The assistant's conversation that makes the call, whose attached files it may use. */
  conversationId?: string;
  /** Hears the real path of each file that the call's tab has downloaded, also after the call. */
  onDownload?(path: string): void;
  /** The script that makes this call. */
  scriptId?: string;
  /** Hears how each call of the caller's script went. */
  onScriptCall?(
    call: { tool: string; args: Record<string, unknown> },
    result: { ok: true; data: unknown } | { ok: false; error: ToolError },
  ): void;
  /** In a run of the person's, these take the place of the agent's grants and of those for the group's task. */
  allowances?: { always: Allowance; task?: Allowance };
  /** The group is the person's own, as a recording's is, so it is no task and gets no pictures. */
  isPerson?: boolean;
  /** The name of the workflow whose run makes the call. */
  workflow?: string;
  executor?: ExecutorKind;
  /** Whether this caller is in plan mode, where it keeps a mode of its own in place of its agent's. */
  isPlanning?: boolean;
  /** Set by a workflow's run and the assistant's context. */
  mayUseInternalTools?: true;
  /** Only for judging a page by a run's rules, which keeps none of it. */
  wantsUnmaskedData?: boolean;
}
