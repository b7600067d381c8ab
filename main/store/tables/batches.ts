import { z } from "zod";
import { type Batch, BatchOptions, RowResult, RowState } from "../../contract/dashboard/batches";
import { Plan } from "../../contract/workflows/workflow";
import { type Database, inTransaction } from "../database/database";
import { fromJson, historyRows } from "../database/history-rows";
import { RecordTable } from "./record-table";

/** Values are sealed and digested under the batch's own key, which is in the vault. */
export const BatchRecord = z.object({
  id: z.string(),
  plan: Plan.omit({ params: true }),
  fileName: z.string(),
  sheet: z.string().optional(),
  /** The parameters that the file gives. */
  columns: z.array(
    z.object({ param: z.string(), heading: z.string(), isSecret: z.boolean(), isHidden: z.boolean().optional() }),
  ),
  /** The values that all rows share. */
  sealedParams: z.string(),
  /** Of all the rows together. */
  digest: z.string(),
  options: BatchOptions,
  /** A host that finds it set knows that the last one ended in the middle of the batch. */
  isUnderWay: z.boolean(),
  /** It was begun by "run every row anew". */
  isAnew: z.boolean(),
  /** Its rows were run anew since, so going on with it would repeat them. */
  isSuperseded: z.boolean().optional(),
  reason: z.string().optional(),
  updatedAt: z.number(),
});
export type BatchRecord = z.infer<typeof BatchRecord>;

const StoredRow = z.object({
  number: z.int(),
  state: RowState,
  sealed: z.string(),
  result: z.unknown().transform((json) => fromJson(json, RowResult) ?? { extracts: {} }),
});
export type StoredRow = z.infer<typeof StoredRow>;

export interface NewRow {
  /** The same for the same values, wherever the row stands in the file. */
  identity: string;
  number: number;
  sealed: string;
}

const IN_FILE = "batchId = ?1 AND number IS NOT NULL";
const IN_STATES = "state IN (SELECT value FROM json_each(?2))";
const NOT_RUN = "('waiting', 'failed')";

/** Batches, and their rows, which stay on the disk so that memory does not grow with them. */
export class BatchStore extends RecordTable<BatchRecord> {
  constructor(database: Database) {
    super(database, "batches", BatchRecord);
  }

  /** A known row keeps its state. One that was run and has left the file is remembered, in case it comes back. */
  putWithRows(batch: BatchRecord, rows: NewRow[]): void {
    const { database } = this;
    const put = database.prepare(
      `INSERT INTO batchRows (batchId, identity, number, sealed, state) VALUES (?, ?, ?, ?, 'waiting')
      ON CONFLICT (batchId, identity) DO UPDATE SET number = excluded.number, sealed = excluded.sealed`,
    );
    inTransaction(database, () => {
      database.prepare("UPDATE batchRows SET number = NULL, sealed = '' WHERE batchId = ?").run([batch.id]);
      for (const { identity, number, sealed } of rows) put.run([batch.id, identity, number, sealed]);
      database
        .prepare(`DELETE FROM batchRows WHERE batchId = ? AND number IS NULL AND state IN ${NOT_RUN}`)
        .run([batch.id]);
      this.put(batch);
    });
  }

  deleteWithRows(id: string): void {
    this.database.prepare("DELETE FROM batchRows WHERE batchId = ?").run([id]);
    this.delete(id);
  }

  /** Of the rows that have happened, or may have. */
  identitiesRun(id: string): Set<string> {
    const rows = historyRows(this.database, ["identity"], `batchRows WHERE batchId = ? AND state NOT IN ${NOT_RUN}`, [
      id,
    ]);
    return new Set(rows.map(({ identity }) => String(identity)));
  }

  counts(id: string): Batch["counts"] {
    const from = `(SELECT state, count(*) AS count FROM batchRows WHERE ${IN_FILE} GROUP BY state)`;
    const found = historyRows(this.database, ["state", "count"], from, [id]);
    const countOf = (state: RowState): number => Number(found.find((row) => row.state === state)?.count ?? 0);
    return Object.fromEntries(RowState.options.map((state) => [state, countOf(state)])) as Batch["counts"];
  }

  numbers(id: string, ...states: RowState[]): number[] {
    const from = `batchRows WHERE ${IN_FILE} AND ${IN_STATES} ORDER BY number`;
    return historyRows(this.database, ["number"], from, [id, JSON.stringify(states)]).map(({ number }) =>
      Number(number),
    );
  }

  rows(id: string, states: readonly RowState[] = RowState.options, offset = 0, limit = -1): StoredRow[] {
    const clause = `${IN_FILE} AND ${IN_STATES} ORDER BY number LIMIT ?3 OFFSET ?4`;
    return this.rowsWhere(clause, [id, JSON.stringify(states), limit, offset]);
  }

  row(id: string, number: number): StoredRow | undefined {
    return this.rowsWhere("batchId = ? AND number = ?", [id, number])[0];
  }

  setRow(id: string, number: number, state: RowState, result: Partial<RowResult> = {}): void {
    this.database
      .prepare("UPDATE batchRows SET state = ?, result = ? WHERE batchId = ? AND number = ?")
      .run([state, JSON.stringify(result), id, number]);
  }

  private rowsWhere(clause: string, values: unknown[]): StoredRow[] {
    const rows = historyRows(this.database, StoredRow.keyof().options, `batchRows WHERE ${clause}`, values);
    return rows.flatMap((row) => StoredRow.safeParse({ result: undefined, ...row }).data ?? []);
  }
}
