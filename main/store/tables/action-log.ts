import { z } from "zod";
import { LogDetail, LogEntry, type LogQuery } from "../../contract/dashboard/log";
import type { Usage } from "../../contract/dashboard/settings";
import { Emitter } from "../../contract/emitter";
import { type Database, inTransaction, type Page, toColumn } from "../database/database";
import { fromJson, historyRows, toHistoryPage } from "../database/history-rows";
import { beyondLimit, type Limit, usageOf } from "../database/retention";
import { searchFilters, searchTextOf } from "./log-search";

export type NewLogEntry = Omit<LogDetail, "id">;

const BATCH_MS = 100;
const RETRY_MS = 2000;
/** How many entries wait in memory while the disk is full. Past that, the oldest are dropped. */
const MOST_WAITING = 10_000;
/** About what the other columns and the indexes take. */
const ROW_BYTES = 300;
/** A task is read in parts, so that a long one delays no agent. */
const STEPS_PART = 1000;
const DETAILS_PART = 250;
const MOST_NAMES = 1000;
const FIELDS = LogEntry.keyof().options.filter((field) => field !== "id");
const COLUMNS = FIELDS.map((field) => `"${field}"`).join(", ");
const WITH_DETAIL = ["id", ...FIELDS, "detail"];
const Detail = LogDetail.pick({
  url: true,
  tabId: true,
  args: true,
  result: true,
  acted: true,
  seen: true,
  approvals: true,
});
const FailureCount = LogEntry.pick({ tool: true, errorCode: true, outcome: true }).extend({ count: z.number() });
type FailureCount = z.infer<typeof FailureCount>;
const LOST_DETAIL = { args: {}, acted: [], result: "The details of this entry were damaged on the disk." };

/** What agents did. Entries are written in batches, so that no reply waits for the disk. */
export class ActionLog {
  readonly added = new Emitter<LogEntry[]>();
  readonly pruned = new Emitter();
  readonly failed = new Emitter<unknown>();
  private waiting: NewLogEntry[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly insertAll: (entries: NewLogEntry[]) => LogEntry[];

  constructor(private readonly database: Database) {
    const insert = database.prepare(
      `INSERT INTO log (${COLUMNS}, bytes, searchText, detail) VALUES (${FIELDS.map(() => "?").join(", ")}, ?, ?, ?)`,
    );
    this.insertAll = (entries) =>
      inTransaction(database, () =>
        entries.map(({ url, tabId, args, result, acted, seen, approvals, ...entry }) => {
          const searchText = searchTextOf({ ...entry, args });
          const detail = JSON.stringify({ url, tabId, args, result, acted, seen, approvals });
          const bytes = ROW_BYTES + Buffer.byteLength(searchText) + Buffer.byteLength(detail);
          const columns = FIELDS.map((field) => toColumn(entry[field]));
          const { lastInsertRowid } = insert.run([...columns, bytes, searchText, detail]);
          return { ...entry, id: Number(lastInsertRowid) };
        }),
      );
  }

  add(entry: NewLogEntry): void {
    this.waiting.push(entry);
    this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.waiting.length === 0) return;
    try {
      const stored = this.insertAll(this.waiting);
      this.waiting = [];
      this.added.emit(stored);
    } catch (error) {
      this.waiting = this.waiting.slice(-MOST_WAITING);
      this.timer = setTimeout(() => this.flush(), RETRY_MS).unref();
      this.failed.emit(error);
    }
  }

  close(): void {
    this.flush();
    clearTimeout(this.timer);
  }

  list(query: LogQuery): Page<LogEntry> {
    return toHistoryPage(this.select(["id", ...FIELDS], query), query.limit, LogEntry);
  }

  listDetails(query: LogQuery): Page<LogDetail> {
    return toHistoryPage(this.select(WITH_DETAIL, query).map(withDetail), query.limit, LogDetail);
  }

  /** The last entry of each agent or group, the latest first. */
  latestOfEach(column: "agentId" | "group"): LogEntry[] {
    this.flush();
    const from = `log WHERE id IN (SELECT max(id) FROM log GROUP BY "${column}") ORDER BY id DESC LIMIT ${MOST_NAMES}`;
    return toHistoryPage(historyRows(this.database, ["id", ...FIELDS], from), MOST_NAMES, LogEntry).items;
  }

  /** A part of a task's rows, oldest first. */
  stepsOf(taskId: number, after: number): Page<LogEntry> {
    return toHistoryPage(this.selectSteps(["id", ...FIELDS], taskId, after, STEPS_PART), STEPS_PART, LogEntry);
  }

  stepDetailsOf(taskId: number, after: number): Page<LogDetail> {
    const rows = this.selectSteps(WITH_DETAIL, taskId, after, DETAILS_PART);
    return toHistoryPage(rows.map(withDetail), DETAILS_PART, LogDetail);
  }

  get(id: number): LogDetail | undefined {
    const [row] = historyRows(this.database, WITH_DETAIL, "log WHERE id = ?", [id]);
    return row && LogDetail.safeParse(withDetail(row)).data;
  }

  /** How often each tool has failed in each way. */
  failuresSince(at: number): FailureCount[] {
    this.flush();
    const failures = LogEntry.shape.outcome.options.filter((outcome) => outcome !== "ok");
    const query = `SELECT tool, errorCode, outcome, count(*) AS count FROM log INDEXED BY logByOutcome
      WHERE outcome IN (${failures.map(() => "?").join()}) AND at >= ? GROUP BY tool, errorCode, outcome`;
    const rows = this.database.prepare(query).all([...failures, at]) as Record<string, unknown>[];
    return rows.flatMap((row) => FailureCount.safeParse({ ...row, errorCode: row.errorCode ?? undefined }).data ?? []);
  }

  usage(): Usage {
    return usageOf(this.database, "log");
  }

  async prune(limit: Limit, signal?: AbortSignal): Promise<void> {
    let removed = false;
    for await (const ids of beyondLimit(this.database, "log", limit)) {
      this.database.exec(`DELETE FROM log WHERE id IN (${ids.join()}); PRAGMA data.incremental_vacuum`);
      removed = true;
      if (signal?.aborted) break;
    }
    if (!removed) return;
    // Until a checkpoint, the deleted entries and their space stay in the journal.
    this.database.exec("PRAGMA data.wal_checkpoint(TRUNCATE)");
    this.pruned.emit();
  }

  private selectSteps(columns: string[], taskId: number, after: number, limit: number): Record<string, unknown>[] {
    this.flush();
    const from = "log WHERE taskId = ? AND id > ? ORDER BY id LIMIT ?";
    return historyRows(this.database, columns, from, [taskId, after, limit + 1]);
  }

  /** One row more than the limit, if there is one. */
  private select(
    columns: string[],
    { before, after, limit, agentId, group, taskId, outcome, firstDay, lastDay, search }: LogQuery,
  ): Record<string, unknown>[] {
    this.flush();
    const filters = Object.entries({
      "id < ?": before ?? Number.MAX_SAFE_INTEGER,
      "agentId = ?": agentId,
      '"group" = ?': group,
      "taskId = ?": taskId,
      "outcome = ?": outcome,
      "id > ?": after,
      "at >= ?": firstDay && Date.parse(`${firstDay}T00:00`),
      "at <= ?": lastDay && Date.parse(`${lastDay}T23:59:59.999`),
    })
      .filter(([, value]) => value !== undefined)
      .concat(searchFilters(search));
    const where = filters.map(([condition]) => condition).join(" AND ");
    const values = [...filters.map(([, value]) => toColumn(value)), limit + 1];
    return historyRows(this.database, columns, `log WHERE ${where} ORDER BY id DESC LIMIT ?`, values);
  }
}

function withDetail({ detail, ...entry }: Record<string, unknown>): Record<string, unknown> {
  return { ...entry, ...(fromJson(detail, Detail) ?? LOST_DETAIL) };
}
