import { randomUUID } from "node:crypto";
import {
  type Batch,
  BatchOptions,
  type BatchRequest,
  type BatchRow,
  describeCounts,
  type RowState,
} from "../../contract/dashboard/batches";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import { counted } from "../../contract/text";
import { type Plan, planOf } from "../../contract/workflows/workflow";
import { toCsv } from "../../store/csv";
import type { BatchRecord, BatchStore } from "../../store/tables/batches";
import { isSavedKey } from "../../store/tables/workflows";
import type { UnattendedParts } from "../unattended-parts";
import { BatchKey, vaultKeyOf } from "./batch-key";
import { BatchRun } from "./batch-run";
import { findEarlier } from "./earlier-batch";
import { readSource } from "./preview";
import { resultsTable, shownRow } from "./results";

/** After a longer break the person may have done the rest by hand, so they are asked first. */
const RESUMES_WITHIN_MS = 10 * 60_000;
const DAY_MS = 86_400_000;
const CRASHED = "Pilothouse ended in the middle of it.";

function refuse(message: string): never {
  throw new ToolError("bad_argument", message);
}

/** Starts, stops and resumes batches. */
export class Batches {
  readonly changed = new Emitter();
  private readonly live = new Map<string, { run: BatchRun; ended: Promise<void> }>();
  private readonly table: BatchStore;
  private starting: Promise<unknown> = Promise.resolve();
  isClosed = false;

  constructor(private readonly parts: UnattendedParts) {
    this.table = parts.store.batches;
    this.table.changed.on(() => this.changed.emit());
  }

  /** Settles what the last host left unfinished, and forgets finished batches that are as old as the oldest runs. */
  recover(mayResume: boolean): void {
    const oldest = Date.now() - this.parts.store.settings.get().runDays * DAY_MS;
    for (const record of this.table.list()) {
      const { id, isUnderWay, updatedAt, options } = record;
      if (!isUnderWay) {
        if (updatedAt < oldest && this.get(id).state !== "stopped") this.delete(id);
        continue;
      }
      this.settle(record, CRASHED);
      if (options.isFollowed) continue;
      try {
        if (mayResume && Date.now() - updatedAt < RESUMES_WITHIN_MS) this.resume(id);
      } catch {
        // The other batches must still be settled. Resume will tell the person why this one cannot go on.
      }
      if (!this.live.has(id)) this.tell(id);
    }
  }

  /** Newest first. */
  list(): Batch[] {
    return this.table
      .list()
      .map((record) => this.describe(record))
      .sort((a, b) => b.updatedAt - a.updatedAt);
  }

  get(id: string): Batch {
    return this.describe(this.require(id));
  }

  isRunning(workflowKey: string): boolean {
    return [...this.live.values()].some(({ run }) => run.plan.workflow_key === workflowKey);
  }

  groupsOf(id: string): string[] {
    return [...(this.live.get(id)?.run.runs.values() ?? [])];
  }

  /** One start at a time, so that the same file sent twice is not run twice. */
  start(request: BatchRequest): Promise<Batch> {
    const started = this.starting.then(() => this.startInTurn(request));
    this.starting = started.catch(() => {});
    return started;
  }

  /** With the workflow as it is now, which may have been mended meanwhile. */
  resume(id: string, only?: number[]): void {
    const record = this.require(id);
    if (this.live.has(id)) refuse("These rows are being run. Wait until they have stopped.");
    if (record.isSuperseded) refuse("This file has been run anew since.");
    const { workflow_key: key } = record.plan;
    const entry = this.parts.runner.list().find((each) => each.key === key);
    if (!entry && isSavedKey(key)) refuse(`"${record.plan.workflow.name}" has been deleted.`);
    // What an agent has changed since, the person has not seen.
    const { params: _params, ...plan } = entry && !entry.agentId ? planOf(entry, {}) : { ...record.plan, params: {} };
    this.launch({ ...record, plan, options: { ...record.options, isFollowed: false } }, only ?? this.rowsLeft(id));
  }

  stop(id: string, now: boolean): void {
    this.live.get(id)?.run.stop(now);
    this.changed.emit();
  }

  delete(id: string): void {
    if (this.live.has(id)) refuse("These rows are being run. Stop them first.");
    this.parts.store.vault.delete(vaultKeyOf(id), () => this.table.deleteWithRows(id));
  }

  rows(id: string, states?: RowState[], offset?: number, limit?: number): BatchRow[] {
    const [record, key] = [this.require(id), BatchKey.find(this.parts.store.vault, id)];
    return this.table.rows(id, states, offset, limit).map((row) => shownRow(record, key, row));
  }

  async results(id: string, format: "csv" | "xlsx"): Promise<Buffer> {
    const table = resultsTable(this.require(id), this.rows(id));
    return Buffer.from(format === "csv" ? toCsv(table) : await this.parts.parser.writeXlsx(table));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { run } of this.live.values()) run.stop(true, "Pilothouse was quit in the middle of it.");
    await Promise.all([...this.live.values()].map(({ ended }) => ended));
  }

  private async startInTurn(request: BatchRequest): Promise<Batch> {
    const { source, ...read } = await readSource(this.parts, request);
    const { store, runner } = this.parts;
    runner.checkTarget(request.target);
    const found = findEarlier(store, source, read);
    if (found && this.live.has(found.record.id)) {
      const isSame = found.record.digest === BatchKey.require(store.vault, found.record.id).digestOfAll(read.rows);
      if (isSame && !found.conflict && !request.again && request.retry.length === 0) return this.get(found.record.id);
      refuse(`The rows of ${found.record.fileName} are being run. Wait for them, or stop them first.`);
    }
    const earlier = request.again ? undefined : found;
    if (earlier?.conflict) {
      const { rowsRun, record, conflict } = earlier;
      refuse(`${counted(rowsRun, "row")} of ${record.fileName} ran before, ${conflict}. Nothing was run now.`);
    }
    const unknown = request.retry.find((wanted) => !read.rows.some(({ number }) => number === wanted));
    if (unknown !== undefined) refuse(`${source.file.name} has no row ${unknown} to run again.`);

    const id = earlier?.record.id ?? randomUUID();
    const key = earlier ? BatchKey.require(store.vault, id) : await BatchKey.create(store.vault, id);
    const { params, ...plan } = source.plan;
    const record: BatchRecord = {
      id,
      plan,
      fileName: source.file.name,
      sheet: source.file.sheet,
      columns: read.columns.map((column) => ({
        ...column,
        isHidden:
          column.isHidden || found?.record.columns.some(({ param, isHidden }) => isHidden && param === column.param),
      })),
      sealedParams: key.seal(params),
      digest: key.digestOfAll(read.rows),
      options: BatchOptions.parse(request),
      isUnderWay: false,
      isAnew: earlier?.record.isAnew ?? request.again,
      updatedAt: earlier?.record.updatedAt ?? Date.now(),
    };
    const identities = key.identities(read.rows);
    this.table.putWithRows(
      record,
      read.rows.map(({ number, values }, at) => ({ identity: identities[at] ?? "", number, sealed: key.seal(values) })),
    );
    if (found && !earlier) this.table.put({ ...found.record, isSuperseded: true });
    // Only those still in doubt, so that the same request made twice does not repeat one that went through.
    const retried = this.table.numbers(id, "unsure").filter((number) => request.retry.includes(number));
    this.launch(record, [...retried, ...this.rowsLeft(id)]);
    return this.get(id);
  }

  /** Rows that failed come last, so that they cannot keep the others from being reached. */
  private rowsLeft(id: string): number[] {
    return [...this.table.numbers(id, "waiting"), ...this.table.numbers(id, "failed")];
  }

  private launch(stored: BatchRecord, numbers: number[]): void {
    if (numbers.length === 0 || this.isClosed) return;
    const { id } = stored;
    const key = BatchKey.require(this.parts.store.vault, id);
    const plan: Plan = { ...stored.plan, params: key.open(stored.sealedParams) };
    const record = { ...stored, isUnderWay: true, reason: undefined };
    const noteProgress = (): void =>
      this.parts.store.recovery.writeOrWait(`batch ${id}`, () => this.live.has(id) && this.touch(record));
    const run = new BatchRun(this.parts, record, key, plan, [...new Set(numbers)], noteProgress);
    this.touch(record);
    const ended = run
      .finish()
      .finally(() => this.live.delete(id))
      .then(() => {
        this.settle(record, run.haltedFor);
        if (!record.options.isFollowed && (!run.haltedFor || run.hasGivenUp || this.isClosed)) this.tell(id);
      })
      .catch((error: unknown) => this.parts.store.troubles.report(error));
    this.live.set(id, { run, ended });
    this.changed.emit();
  }

  private touch(record: BatchRecord): void {
    this.table.put({ ...record, updatedAt: Date.now() });
  }

  /** A row that is still marked as running has lost its run, at a step that nobody knows. */
  private settle(record: BatchRecord, reason: string | undefined): void {
    for (const { number, result } of this.table.rows(record.id, ["running"]))
      this.table.setRow(record.id, number, "unsure", { ...result, reason: "The run did not finish." });
    this.touch({ ...record, isUnderWay: false, reason });
  }

  private tell(id: string): void {
    const batch = this.get(id);
    const { name, fileName, counts, total, reason = "" } = batch;
    const wentWell = counts.verified + counts.unverified === total;
    this.parts.store.notices.add({
      kind: wentWell ? "finished" : "failed",
      title: `“${name}” ${counts.waiting > 0 ? "stopped in" : wentWell ? "finished" : "had failures in"} ${fileName}`,
      text: `${reason} Rows: ${describeCounts(batch)}.`.trim(),
      subject: id,
      batchId: id,
    });
  }

  private require(id: string): BatchRecord {
    const record = this.table.get(id);
    if (!record) throw new ToolError("not_found", "These results have been deleted.");
    return record;
  }

  private describe({ id, plan, fileName, columns, reason, updatedAt, isSuperseded }: BatchRecord): Batch {
    const counts = this.table.counts(id);
    const { run } = this.live.get(id) ?? {};
    const liveState = run && (run.haltedFor ? "pausing" : run.isHeld ? "held" : "running");
    return {
      id,
      workflowKey: plan.workflow_key,
      name: plan.workflow.name,
      fileName,
      columns: columns.map(({ heading }) => heading),
      state: liveState ?? (isSuperseded ? "superseded" : counts.waiting > 0 ? "stopped" : "finished"),
      reason,
      total: Object.values(counts).reduce((sum, count) => sum + count, 0),
      counts,
      updatedAt,
    };
  }
}
