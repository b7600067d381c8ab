import { setImmediate } from "node:timers/promises";
import type { ShippedPages } from "../browsers/shipped-pages";
import { effectsIn } from "../contract/actions/effects";
import type { FeedbackAnswer, FeedbackRequest } from "../contract/dashboard/feedback";
import { asToolError, ToolError } from "../contract/errors";
import { withoutHiddenMessages } from "../contract/invisible-characters";
import { isCorruption } from "../store/database/database";
import { WORKFLOWS_AGENT } from "../store/tables/agents";
import type { Caller } from "../tools/caller";
import type { Services } from "../tools/tool";
import { untilAborted } from "./abort";
import { checkedArguments, grantedTool, MOST_CALLS, refuseFlood, revoked } from "./admit";
import { ApprovalRequests } from "./approvals/approval-requests";
import { TaskGrants } from "./approvals/task-grants";
import type { Call, CallResult, PipelineParts } from "./call";
import { dispatch } from "./dispatch";
import { withScannedPages } from "./documents";
import { withoutBlockedPages } from "./enforce-blocks";
import { failureResult, interruptionOf, outcomeOf } from "./failure";
import { fitReply } from "./fit-reply";
import { HandOvers } from "./holds/hand-overs";
import { Holds } from "./holds/holds";
import { errorForHold, holdOn } from "./holds/wait-while-held";
import { Inbox } from "./inbox";
import { type Attempt, logEntryOf } from "./log/log-entry";
import { learnSecrets } from "./secrets/learn-secrets";
import { Masker, maskOnce } from "./secrets/masker";
import { agentOf } from "./site-rules";
import { TabQueue } from "./tab-queue";
import { TaskRecorder } from "./tasks/task-recorder";
import { WorkflowHints } from "./workflow-hints";

/** Several MCP clients give up after a minute, and a call must not outlive its caller. */
const DEFAULT_TIMEOUT_MS = 55_000;

/** The one way from a caller to a browser. */
export class Pipeline {
  readonly approvals = new ApprovalRequests();
  readonly feedback = new Inbox<FeedbackRequest, FeedbackAnswer>();
  readonly holds = new Holds();
  readonly masker = new Masker();
  /** When each agent's latest call ended. */
  readonly lastCallAt = new Map<string, number>();
  private readonly parts: PipelineParts;
  private readonly recorder: TaskRecorder;
  private readonly running = new Map<Call, AbortController>();
  /** How many of those are each agent's. */
  private readonly underWay = new Map<string, number>();
  private readonly hints: WorkflowHints;
  private closed = false;

  constructor(services: Services, samples: ShippedPages) {
    const { approvals, feedback, holds, masker } = this;
    const { vault, secrets } = services.store;
    const tasks = new TaskGrants();
    this.recorder = new TaskRecorder({
      ...services,
      samples,
      tasks,
      approvals,
      feedback,
      holds,
      handOvers: new HandOvers({ ...services, holds, feedback }),
      masker,
      queue: new TabQueue(),
    });
    this.parts = this.recorder.parts;
    this.hints = new WorkflowHints(services);
    const maskStored = (): void => {
      const headers = secrets
        .logins(WORKFLOWS_AGENT.id)
        .map((login) => Buffer.from(`${login.username}:${login.password}`));
      masker.keep([...vault.values(), ...headers.map((header) => header.toString("base64"))]);
    };
    maskStored();
    for (const stored of [vault, secrets]) stored.changed.on(maskStored);
    const sweep = (): void => {
      approvals.sweep();
      tasks.sweep();
    };
    for (const event of [holds.imposed, services.ownership.changed, services.store.agents.changed]) event.on(sweep);
    holds.imposed.on(() => this.enforceHolds());
    services.store.agents.accessChanged.on((agentId) => this.enforceAccess(agentId));
  }

  get isBusy(): boolean {
    return this.running.size > 0;
  }

  /** Never rejects: a failure is a result. */
  async invoke(caller: Caller, toolName: string, rawArgs: unknown, cancel?: AbortSignal): Promise<CallResult> {
    const [at, start] = [Date.now(), performance.now()];
    const agent = this.parts.store.agents.get(caller.agentId);
    if (!agent) return this.failure(revoked());
    if (this.closed) return this.failure(shuttingDown());

    let call: Call | undefined;
    let result: CallResult;
    try {
      const tool = grantedTool(agent, toolName, caller);
      if (caller.authorId) grantedTool(this.parts.store.agents.get(caller.authorId), toolName, caller);
      if ((this.underWay.get(agent.id) ?? 0) >= MOST_CALLS) await refuseFlood();
      const args = checkedArguments(tool, rawArgs);
      const stop = new AbortController();
      const deadline = at + Math.max(tool.timeoutMs?.(args) ?? 0, caller.patienceMs ?? DEFAULT_TIMEOUT_MS);
      call = { caller, agent, tool, effect: tool.effect, args, signal: stop.signal, deadline, acted: [], answers: [] };
      result = await this.supervise(call, stop, cancel);
    } catch (error) {
      result = this.failure(error, call);
    }
    if (call?.tool.internal) return result;
    this.lastCallAt.set(agent.id, Date.now());
    if (call) this.recorder.finish(call, result);
    void this.logAfterReply({ at, durationMs: performance.now() - start, agent, toolName, rawArgs, call, result });
    return result;
  }

  /** Stops the calls that `chosen` picks. Each fails at once with the reason. */
  stop(chosen: (call: Call) => boolean, reason: ToolError): void {
    for (const [call, stop] of this.running) if (chosen(call)) stop.abort(reason);
  }

  /** Whether the text holds a known secret, or something that is being entered and may prove to be one. */
  mayShowSecret(text: string): boolean {
    const entering = [...this.running.keys()].flatMap(({ tool, args }) => tool.entered?.(args) ?? []);
    return maskOnce(this.masker.mask(text), entering) !== text;
  }

  /** Stops every call, and resolves once all have been handed to the log. */
  async close(): Promise<void> {
    this.closed = true;
    this.stop(() => true, shuttingDown());
    // A turn each for the browsers to tell how far the calls came, for the calls to fail, and for their entries.
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    await this.recorder.close();
  }

  private async supervise(call: Call, stop: AbortController, cancel?: AbortSignal): Promise<CallResult> {
    const onCancel = (): void => stop.abort(new ToolError("cancelled", "the caller cancelled the call"));
    const timer = setTimeout(() => stop.abort(outOfTime()), call.deadline - Date.now());
    if (cancel?.aborted) onCancel();
    cancel?.addEventListener("abort", onCancel);
    this.running.set(call, stop);
    this.count(call, 1);
    try {
      const work = this.carryOut(call);
      return await untilAborted(work, call.signal).catch(async (error: unknown) => {
        throw call.signal.aborted ? await interruptionOf(call, work) : error;
      });
    } finally {
      this.running.delete(call);
      this.count(call, -1);
      cancel?.removeEventListener("abort", onCancel);
      clearTimeout(timer);
    }
  }

  private count({ agent }: Call, change: number): void {
    this.underWay.set(agent.id, (this.underWay.get(agent.id) ?? 0) + change);
  }

  private async carryOut(call: Call): Promise<CallResult> {
    const output = await dispatch(call, this.parts).catch((error: unknown) => {
      learnSecrets(call, error, this.masker);
      throw error;
    });
    learnSecrets(call, output, this.masker);
    const seen = withoutBlockedPages(agentOf(call, this.parts), output);
    const data = call.caller.wantsUnmaskedData ? seen : this.masker.maskAll(seen);
    const reply = await call.tool.present(data, this.masker.maskAll(call.args));
    const picture = effectsIn(data)?.look?.picture;
    const pictured = picture && [{ base64: picture.base64, mimeType: "image/png" }];
    const presented = typeof reply === "string" ? { text: reply, images: pictured } : reply;
    const { text, images } = await withScannedPages(presented, data, this.parts);
    const notes = [call.note, this.hints.after(call, data)].filter(Boolean);
    return {
      ok: true,
      data,
      ...(await fitReply({ text: withoutHiddenMessages([...notes, text].join("\n")), images })),
    };
  }

  private failure(thrown: unknown, call?: Call): CallResult {
    if (isCorruption(thrown)) this.parts.store.troubles.report(thrown);
    const given = asToolError(thrown);
    const { message, advice, effects } = given;
    const masked = this.masker.maskAll({ message, advice, effects });
    return failureResult(given.with({ ...masked, acted: undefined, outcome: outcomeOf(given, call) }));
  }

  private async logAfterReply(attempt: Attempt): Promise<void> {
    await setImmediate();
    this.parts.store.log.add(logEntryOf(attempt, this.masker));
  }

  /** A pause lets calls finish. The other holds break them off, and with them their requests for approval. */
  private enforceHolds(): void {
    for (const [call, stop] of this.running) {
      const hold = holdOn(call, this.parts);
      if (hold && hold !== "paused" && hold !== call.heldBy) stop.abort(errorForHold(hold));
    }
  }

  private enforceAccess(agentId: string): void {
    const agent = this.parts.store.agents.get(agentId);
    for (const [call, stop] of this.running) {
      try {
        if (call.agent.id === agentId) grantedTool(agent, call.tool.name, call.caller);
      } catch (refusal) {
        stop.abort(refusal);
      }
    }
    if (!agent) void this.parts.ownership.release((owner) => owner.agentId === agentId);
  }
}

function shuttingDown(): ToolError {
  return new ToolError("cancelled", "Pilothouse is shutting down", "ask the person to start it again");
}

function outOfTime(): ToolError {
  return new ToolError("timeout", "the call ran out of time", "take a snapshot");
}
