// One script, from its start to its end. Each tab's calls are made one at a time, and only while a caller listens.
import { randomUUID } from "node:crypto";
import { Emitter } from "../contract/emitter";
import { asToolError } from "../contract/errors";
import type { CallResult } from "../pipeline/call";
import { failureResult } from "../pipeline/failure";
import type { Pipeline } from "../pipeline/pipeline";
import type { ToolContext } from "../tools/tool";
import { Account } from "./account";
import { dataForScript, failureOf, isAction, refuseUnlessOffered } from "./calls";
import { HeldTime } from "./held-time";
import { MOST_ACTIONS, MOST_CALLS, MOST_CALLS_AT_ONCE, RUNNING_MS } from "./limits";
import type { Ending, Failure, FromScript, Place, ScriptCall, ScriptSource } from "./messages";
import type { ScriptThread, ScriptThreads } from "./threads";

export interface ScriptRequest extends ScriptSource {
  group: string;
  target?: string;
}

interface CallUnderWay {
  cancel: AbortController;
  place: Place;
  /** Why it last began to wait for the person. */
  waitReason?: string;
  /** Lets the script's clock run again. */
  endHold?(): void;
}

/** A call listens for this share of its time. The rest is for the reply. */
const LISTENING_SHARE = 0.92;
/** The script cannot catch these: the person has said no, or an action was broken off. */
const FINAL_CODES = /^(stopped|paused|cancelled|denied)$/;

export class Script {
  readonly id = randomUUID();
  readonly account = new Account();
  /** Where its latest call came from. */
  place: Place = {};
  ending: Ending | undefined;
  /** What it waited for the person to do when its last caller left. */
  waitReason: string | undefined;
  readonly #changed = new Emitter();
  readonly #tabsWithHeldInput = new Set<unknown>();
  readonly #underWay = new Set<CallUnderWay>();
  /** The last call for each tab, or for none. */
  readonly #queues = new Map<unknown, Promise<void>>();
  readonly #held = new HeldTime();
  #thread: ScriptThread | undefined;
  #listener: ToolContext | undefined;
  #calls = 0;
  #listenedMs = 0;

  constructor(
    readonly request: ScriptRequest,
    private readonly pipeline: Pipeline,
    private readonly threads: ScriptThreads,
  ) {
    threads.take().then(
      (thread) => {
        if (this.ending) return threads.giveBack(thread);
        this.#thread = thread;
        thread.start(request, (message) => this.#receive(message));
      },
      (error) => this.stop(failureOf(asToolError(error))),
    );
  }

  /** An action has been begun whose outcome is not known yet. */
  get isInAction(): boolean {
    return [...this.#underWay].some(({ cancel }) => !cancel.signal.aborted);
  }

  /** Lets the script go on until it ends or the call's time is up. */
  async listen(context: ToolContext): Promise<void> {
    const { signal, deadline } = context;
    const start = Date.now();
    const timeUp = AbortSignal.timeout(Math.max(0, Math.round((deadline - start) * LISTENING_SHARE)));
    this.#listener = context;
    this.waitReason = undefined;
    this.#changed.emit();
    await this.#until(() => this.ending !== undefined, AbortSignal.any([signal, timeUp]));
    this.#listener = undefined;
    this.#listenedMs += Date.now() - start;
    const reason = signal.aborted ? asToolError(signal.reason) : undefined;
    // A client that gives up may call again. After a stop or a take-over the script must not go on.
    if (reason && !/^(cancelled|timeout)$/.test(reason.code)) this.stop(failureOf(reason));
    else if (this.#listenedMs > RUNNING_MS)
      this.stop({ code: "timeout", message: `it ran for ${RUNNING_MS / 60_000} minutes` });
    else for (const waiting of this.#waitingForPerson(context)) this.#withdraw(waiting);
    if (!this.ending) return;
    await this.idle();
    await this.#releaseInput(context);
  }

  stop(failure: Failure): void {
    if (this.ending) return;
    this.#thread?.terminate();
    this.#end({ type: "end", failure: { ...this.place, ...failure } });
  }

  /** Resolves once no call of the script is under way, so that its account is complete. */
  idle(): Promise<void> {
    return this.#until(() => this.#underWay.size === 0);
  }

  /** A key or a button that the script held down must not stay so for the next call. */
  async #releaseInput({ caller }: ToolContext): Promise<void> {
    const { group } = this.request;
    for (const tabId of this.#tabsWithHeldInput)
      await this.pipeline.invoke(caller, "browser_reset_input", { group, tabId });
    this.#tabsWithHeldInput.clear();
  }

  #end(ending: Ending): void {
    this.ending = ending;
    for (const { cancel } of this.#underWay) cancel.abort();
    this.#changed.emit();
  }

  #until(condition: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!condition() && !signal?.aborted) return;
        unsubscribe();
        signal?.removeEventListener("abort", check);
        resolve();
      };
      const unsubscribe = this.#changed.on(check);
      signal?.addEventListener("abort", check);
      check();
    });
  }

  #receive(message: FromScript): void {
    if (message.type === "log") this.account.log(message.text);
    else if (message.type === "call") this.#enqueue(message);
    else {
      if (this.#thread) this.threads.giveBack(this.#thread);
      this.#end(message);
    }
  }

  #enqueue(call: ScriptCall): void {
    const { tabId } = call.args;
    const earlier = this.#queues.get(tabId) ?? Promise.resolve();
    this.#queues.set(
      tabId,
      earlier.then(() => this.#answer(call)),
    );
  }

  #waitingForPerson({ agent }: ToolContext): CallUnderWay[] {
    const { approvals, holds } = this.pipeline;
    const isAsked = approvals.list().some(({ agentId, group }) => agentId === agent.id && group === this.request.group);
    return isAsked || holds.isAny ? [...this.#underWay].filter(({ waitReason }) => waitReason !== undefined) : [];
  }

  /** The person's answer must not set off an action that nobody would hear of. The call is made again later. */
  #withdraw({ waitReason, place, cancel }: CallUnderWay): void {
    this.waitReason = waitReason;
    this.place = place;
    cancel.abort();
  }

  async #answer(call: ScriptCall): Promise<void> {
    const result = await this.#callWhenHeard(call);
    if (!result || this.ending) return;
    const heldMs = this.#held.ms;
    if (result.ok) return this.#thread?.answer(call, { heldMs, data: dataForScript(call.tool, result) });
    const failure = failureOf(result.error);
    if (FINAL_CODES.test(failure.code)) this.stop({ ...call.place, ...failure });
    else this.#thread?.answer(call, { heldMs, failure });
  }

  /** Counts the call as under way, once somebody listens and there is room. Gives nothing if the script has ended. */
  async #begin(call: ScriptCall): Promise<[CallUnderWay, ToolContext] | undefined> {
    const mayBegin = (): boolean => this.#listener !== undefined && this.#underWay.size < MOST_CALLS_AT_ONCE;
    while (!this.ending && !mayBegin()) {
      const endHold = this.#listener ? undefined : this.#held.begin();
      const listener = this.#listener;
      await this.#until(() => mayBegin() || this.#listener !== listener || this.ending !== undefined);
      endHold?.();
    }
    if (this.ending || !this.#listener) return undefined;
    this.place = call.place;
    if (++this.#calls > MOST_CALLS || (isAction(call.tool) && this.account.actionsDone >= MOST_ACTIONS)) {
      const message = `a script may take ${MOST_ACTIONS} actions and make ${MOST_CALLS} calls`;
      return void this.stop({ code: "too_many", message, advice: "do the rest in another" });
    }
    const underWay = { cancel: new AbortController(), place: call.place };
    this.#underWay.add(underWay);
    return [underWay, this.#listener];
  }

  async #callWhenHeard(call: ScriptCall): Promise<CallResult | undefined> {
    for (;;) {
      const begun = await this.#begin(call);
      if (!begun) return undefined;
      const [underWay, context] = begun;
      const result = await this.#invoke(call, context, underWay);
      this.account.note(call, result);
      context.caller.onScriptCall?.(call, result);
      if (call.args.action === "down") this.#tabsWithHeldInput.add(call.args.tabId);
      underWay.endHold?.();
      this.#underWay.delete(underWay);
      this.#changed.emit();
      const wasWithdrawn =
        underWay.cancel.signal.aborted && !result.ok && (result.error.outcome ?? "not_done") === "not_done";
      if (!wasWithdrawn) return result;
    }
  }

  async #invoke(call: ScriptCall, { caller, store }: ToolContext, underWay: CallUnderWay): Promise<CallResult> {
    try {
      refuseUnlessOffered(call, store.agents.get(caller.agentId), caller);
    } catch (error) {
      return failureResult(asToolError(error));
    }
    const onWait = (reason: string): void => {
      underWay.waitReason = reason;
      underWay.endHold ??= this.#held.begin();
      if (this.#listener) this.#listener.caller.onWait?.(reason);
      else this.#withdraw(underWay);
    };
    const { group, target } = this.request;
    const args = { ...call.args, group, ...(call.tool === "browser_open" && { target }) };
    // A wait for the person is ended here, when the listener leaves, and not by the call's own deadline.
    const asScript = {
      ...caller,
      onWait,
      scriptId: this.id,
      patienceMs: RUNNING_MS,
      mayUseInternalTools: true,
    } as const;
    return this.pipeline.invoke(asScript, call.tool, args, underWay.cancel.signal);
  }
}
