// One stretch of a batch, from a start until it ends or stops. Each lane takes the next row in turn.
import { MOST_FAILURES_IN_A_ROW, type RowState } from "../../contract/dashboard/batches";
import { messageOf } from "../../contract/errors";
import type { Trace } from "../../contract/workflows/trace";
import type { ParamValues, Plan } from "../../contract/workflows/workflow";
import type { BatchRecord } from "../../store/tables/batches";
import { type Allowance, allowanceInMemory } from "../../tools/caller";
import { APPROVAL_MS } from "../patient-calls";
import { PERSON } from "../runner";
import type { UnattendedParts } from "../unattended-parts";
import type { BatchKey } from "./batch-key";
import { resultOfRow } from "./row-result";

const STOPPED_BY_PERSON = "You stopped it.";

export class BatchRun {
  /** The groups of the runs under way, by run. */
  readonly runs = new Map<string, string>();
  /** Set once no more rows are to start. */
  haltedFor: string | undefined;
  /** It halted by itself, so nobody knows of it yet. */
  hasGivenUp = false;
  private isStopped = false;
  private failuresInARow = 0;
  private readonly halting = new AbortController();
  private readonly task: Allowance = allowanceInMemory("for these rows");

  constructor(
    private readonly parts: UnattendedParts,
    private readonly record: BatchRecord,
    private readonly key: BatchKey,
    readonly plan: Plan,
    /** The numbers of the rows to run. */
    private readonly queue: number[],
    private readonly onProgress: () => void,
  ) {}

  get isHeld(): boolean {
    return this.parts.runner.holdOn(this.record.options.target) !== undefined;
  }

  /** Without `now`, the rows under way finish. */
  stop(now: boolean, reason = STOPPED_BY_PERSON): void {
    this.haltedFor ??= reason;
    this.isStopped ||= now;
    this.halting.abort();
    if (now) for (const id of this.runs.keys()) this.parts.runner.cancel(id);
  }

  async finish(): Promise<void> {
    const { atOnce, target } = this.record.options;
    const { runner } = this.parts;
    const isTaken = (): boolean =>
      runner.running().some(({ workflow_key: key }) => key && key === this.plan.workflow_key);
    while (isTaken() && !this.haltedFor) await runner.nextChange(this.halting.signal);
    // Rows go one by one until one has gone through, so that the person is asked once, and a mistake is made once.
    let state: RowState | undefined;
    do state = await this.runNext(target);
    while (state === "failed" || state === "unsure");
    const others = Math.max(0, Math.min(atOnce, this.queue.length) - 1);
    await Promise.all([this.runAll(target), ...Array.from({ length: others }, () => this.runBeside(target))]);
  }

  private async runAll(target: string | undefined): Promise<void> {
    while (await this.runNext(target));
    // A session that a full grid has yet to give is no longer needed.
    if (this.queue.length === 0) this.halting.abort();
  }

  /** On a grid, in a session of its own. If the grid has none to give, the other lanes do the rows. */
  private async runBeside(target: string | undefined): Promise<void> {
    const session = await this.parts.browsers.openSession(target, this.halting.signal).catch(() => null);
    if (session === null) return;
    try {
      await this.runAll(session?.id ?? target);
    } finally {
      await session?.close();
    }
  }

  private giveUp(reason: string): void {
    this.hasGivenUp ||= this.haltedFor === undefined;
    this.stop(false, reason);
  }

  /** Undefined when there is no row to run. */
  private async runNext(target: string | undefined): Promise<RowState | undefined> {
    const { runner } = this.parts;
    const mayStart = (): boolean => runner.holdOn(target) === "stopped" || (runner.hasRoom && !runner.holdOn(target));
    while (!mayStart() && !this.halting.signal.aborted) await runner.nextChange(this.halting.signal);
    if (this.queue.length > 0 && runner.holdOn(target) === "stopped") this.stop(false, "You stopped all agents.");
    const number = this.haltedFor ? undefined : this.queue.shift();
    if (number === undefined) return undefined;
    try {
      return await this.runRow(number, target);
    } catch (error) {
      this.giveUp(messageOf(error));
      return undefined;
    } finally {
      this.onProgress();
    }
  }

  private async runRow(number: number, target: string | undefined): Promise<RowState> {
    const { runner, store } = this.parts;
    const { id, options, columns } = this.record;
    const before = store.batches.row(id, number);
    if (!before) throw new Error(`Row ${number} was damaged on the disk.`);
    const plan = { ...this.plan, params: { ...this.plan.params, ...this.key.open(before.sealed) } };
    const { id: runId, group } = await runner.start(plan, PERSON, {
      screenshots: options.screenshots,
      traceDir: options.traceDir,
      target,
      isUnattended: true,
      approvalMs: options.isFollowed ? undefined : APPROVAL_MS,
      task: this.task,
      beforeFirstStep: (runId) => store.batches.durably(() => store.batches.setRow(id, number, "running", { runId })),
    });
    this.runs.set(runId, group);
    if (this.isStopped) runner.cancel(runId);
    this.onProgress();
    const { trace } = await runner.outcome(runId).finally(() => this.runs.delete(runId));
    this.hideSecretColumns(plan.params);
    const names = columns.map(({ param }) => param);
    const { state, ...result } = resultOfRow(trace, plan.workflow, names);
    // A second try that did nothing does not undo what the first may have done.
    const keepsFirstTry = !/waiting|failed/.test(before.state) && /waiting|failed/.test(state);
    if (keepsFirstTry) store.batches.setRow(id, number, before.state, before.result);
    else store.batches.setRow(id, number, state, result);
    this.judge(trace, number);
    return state;
  }

  /** Once one of a column's values has gone into a secret field, none of them is shown. The record is saved after each row. */
  private hideSecretColumns(values: ParamValues): void {
    for (const column of this.record.columns)
      column.isHidden ||= this.parts.runner.wasEnteredAsSecret(values[column.param] ?? "");
  }

  /** What ended this row would end the next ones too, and leave each of them half done. */
  private judge({ status, events }: Trace, number: number): void {
    const error = events.at(-1)?.error;
    this.failuresInARow = status === "failed" ? this.failuresInARow + 1 : 0;
    if (status === "interrupted") this.stop(false);
    else if (error && /^(denied|browser_unavailable|not_connected|unknown_target|disk_full)$/.test(error.code))
      this.giveUp(`Row ${number} could not go on: ${error.message}.`);
    else if (this.failuresInARow >= MOST_FAILURES_IN_A_ROW && !this.record.options.keepsGoing && this.queue.length > 0)
      this.giveUp(`${MOST_FAILURES_IN_A_ROW} rows failed one after another, so the site may have changed.`);
  }
}
