import { LogDetail, LogEntry, type LogQuery } from "../contract/dashboard/log";
import { type Database, type Page, toColumn, toPage, withoutNulls } from "./database";
import { Emitter } from "./emitter";

export type NewLogEntry = Omit<LogDetail, "id">;

const BATCH_MS = 100;
const FIELDS = LogEntry.keyof().options.filter((field) => field !== "id");
const COLUMNS = FIELDS.map((field) => `"${field}"`).join(", ");

/** What agents did. Entries are written in batches, so that no reply waits for the disk. */
export class ActionLog {
  readonly added = new Emitter<LogEntry[]>();
  private waiting: NewLogEntry[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly insertAll: (entries: NewLogEntry[]) => LogEntry[];

  constructor(private readonly database: Database) {
    const insert = database.prepare(
      `INSERT INTO log (${COLUMNS}, searchText, detail) VALUES (${FIELDS.map(() => "?").join(", ")}, ?, ?)`,
    );
    this.insertAll = database.transaction((entries: NewLogEntry[]) =>
      entries.map(({ url, args, result, acted, ...entry }) => {
        // Lowered here because SQLite folds only ASCII.
        const searchText = [entry.agentName, entry.tool, entry.group, entry.target, entry.site]
          .join("\n")
          .toLowerCase();
        const detail = JSON.stringify({ url, args, result, acted });
        const { lastInsertRowid } = insert.run([...FIELDS.map((field) => toColumn(entry[field])), searchText, detail]);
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
      // The entries stay in memory and go with the next batch.
      console.error("Cannot write the action log:", error);
    }
  }

  list({ before, limit, agentId, group, outcome, search }: LogQuery): Page<LogEntry> {
    this.flush();
    const filters = Object.entries({
      "id < ?": before ?? Number.MAX_SAFE_INTEGER,
      "agentId = ?": agentId,
      '"group" = ?': group,
      "outcome = ?": outcome,
      "instr(searchText, ?) > 0": search?.trim().toLowerCase() || undefined,
    }).filter(([, value]) => value !== undefined);
    const where = filters.map(([condition]) => condition).join(" AND ");
    const rows = this.database
      .prepare(`SELECT id, ${COLUMNS} FROM log WHERE ${where} ORDER BY id DESC LIMIT ?`)
      .all([...filters.map(([, value]) => toColumn(value)), limit + 1]);
    return toPage(rows, limit, LogEntry);
  }

  get(id: number): LogDetail | undefined {
    const row = this.database.prepare("SELECT * FROM log WHERE id = ?").get([id]);
    if (!row) return undefined;
    const { detail, ...entry } = withoutNulls(row);
    return LogDetail.parse({ ...entry, ...JSON.parse(String(detail)) });
  }
}
