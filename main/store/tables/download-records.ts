import { lstat, readdir, realpath, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { Download } from "../../contract/dashboard/downloads";
import { MOST_LISTED } from "../../contract/dashboard/tasks";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import { type Database, toColumn } from "../database/database";
import { historyRows } from "../database/history-rows";
import { DAY_MS } from "../database/retention";
import { unlessInUse } from "../files/in-use";
import type { SettingsStore } from "./settings";

const DownloadRecord = z.object({
  id: z.number(),
  taskId: z.number(),
  step: z.number(),
  agentName: z.string(),
  at: z.number(),
  name: z.string(),
  state: Download.shape.state,
  path: z.string().optional(),
  /** The file's size and time as it was saved, which tell it from one that was edited or took its place. */
  stamp: z.string().optional(),
});
type DownloadRecord = z.infer<typeof DownloadRecord>;
const FIELDS = DownloadRecord.keyof().options;
const Listed = DownloadRecord.extend({ title: z.string().optional() });
type Listed = z.infer<typeof Listed>;
const WITH_TITLES = `(SELECT downloads.*, coalesce(workflow, "group") AS title FROM downloads
  LEFT JOIN tasks ON tasks.id = taskId)`;

/** What a browser is still writing, and what the system keeps in any folder. */
const NOT_A_DOWNLOAD = /^\.|\.crdownload$/;

async function factsOf(path: string | undefined): Promise<{ bytes: number; at: number; stamp: string } | undefined> {
  const facts = path === undefined ? undefined : await lstat(path).catch(() => undefined);
  if (!facts?.isFile()) return undefined;
  return { bytes: facts.size, at: facts.mtimeMs, stamp: `${facts.size} ${Math.floor(facts.mtimeMs)}` };
}

/** Which task downloaded which file, for the person. It outlives the task, as the file does. */
export class DownloadRecords {
  readonly changed = new Emitter();

  constructor(
    private readonly database: Database,
    private readonly settings: SettingsStore,
    readonly folder: string,
  ) {}

  /** Gives the record's id. With an id, it takes that record's place. A `path` must be real, with no link in it. */
  async put(record: Omit<DownloadRecord, "id" | "stamp"> & { id?: number | undefined }): Promise<number> {
    const row = { ...record, stamp: (await factsOf(record.path))?.stamp };
    if (row.path) this.setState("gone", row.path);
    const { lastInsertRowid } = this.database
      .prepare(`INSERT OR REPLACE INTO downloads (${FIELDS}) VALUES (${FIELDS.map(() => "?")})`)
      .run(FIELDS.map((field) => toColumn(row[field])));
    this.changed.emit();
    return Number(lastInsertRowid);
  }

  of(taskId: number): Promise<Download[]> {
    return this.describe(this.select(`taskId = ? ORDER BY id LIMIT ${MOST_LISTED}`, [taskId]));
  }

  /** The recorded files that are still there, and whatever else lies in the folder. */
  async list(): Promise<Download[]> {
    const files = (await this.describe(this.select("state = 'saved'"))).filter(({ path }) => path);
    const [known, folder] = [new Set(files.map(({ path }) => path)), await this.realFolder()];
    const names = await readdir(folder).catch(() => []);
    const others = names.map(async (name): Promise<Download[]> => {
      const path = join(folder, name);
      const facts = known.has(path) || NOT_A_DOWNLOAD.test(name) ? undefined : await factsOf(path);
      return facts ? [{ name, path, at: facts.at, bytes: facts.bytes, state: "saved", isOurs: true }] : [];
    });
    return files.concat(...(await Promise.all(others))).sort((a, b) => b.at - a.at);
  }

  /** Throws unless this is a file that `list` gives. */
  async check(path: string): Promise<{ isOurs: boolean }> {
    const [facts, isOurs] = [await factsOf(path), dirname(path) === (await this.realFolder())];
    const isRecorded = this.select("state = 'saved' AND path = ?", [path]).some(({ stamp }) => stamp === facts?.stamp);
    if (!facts || !(isOurs || isRecorded)) throw new ToolError("not_found", "That file has been moved or deleted.");
    return { isOurs };
  }

  async delete(path: string): Promise<void> {
    const { isOurs } = await this.check(path);
    if (!isOurs) throw new ToolError("denied", "That file is in your own browser's folder. Delete it there.");
    await rm(path);
    this.setState("deleted", path);
    this.changed.emit();
  }

  async prune(): Promise<void> {
    const { downloadDays } = this.settings.get();
    const old = downloadDays ? this.select("state = 'saved' AND at < ?", [Date.now() - downloadDays * DAY_MS]) : [];
    for (const { path, expiresAt } of await this.describe(old)) {
      if (!path || expiresAt === undefined || expiresAt > Date.now()) continue;
      if (!(await unlessInUse(rm(path, { force: true })))) continue;
      this.setState("expired", path);
      this.changed.emit();
    }
    const taskless = this.select("title IS NULL");
    const described = await this.describe(taskless);
    const spent = taskless.flatMap(({ id }, index) => (described[index]?.path ? [] : id));
    if (spent.length > 0) this.database.exec(`DELETE FROM downloads WHERE id IN (${spent.join()})`);
  }

  /** Only a file that an agent fetched into our own folder, and that nobody has changed since, ever expires. */
  private async describe(records: Listed[]): Promise<Download[]> {
    const [folder, { downloadDays }] = [await this.realFolder(), this.settings.get()];
    const describeOne = async ({
      taskId,
      step,
      title,
      agentName,
      at,
      name,
      state,
      path,
      stamp,
    }: Listed): Promise<Download> => {
      const isOurs = path !== undefined && dirname(path) === folder;
      const known = {
        name,
        at,
        agentName,
        isOurs,
        task: title === undefined ? undefined : { id: taskId, title, step },
      };
      if (state !== "saved" || !path) return { ...known, state };
      const facts = await factsOf(path);
      const isUnchanged = facts?.stamp === stamp;
      if (!facts || !(isOurs || isUnchanged)) return { ...known, state: "gone" };
      const expiresAt = isOurs && isUnchanged && downloadDays > 0 ? at + downloadDays * DAY_MS : undefined;
      return { ...known, name: basename(path), state, path, bytes: facts.bytes, expiresAt };
    };
    return Promise.all(records.map(describeOne));
  }

  private realFolder(): Promise<string> {
    return realpath(this.folder).catch(() => this.folder);
  }

  private setState(state: Download["state"], path: string): void {
    this.database.prepare("UPDATE downloads SET state = ? WHERE state = 'saved' AND path = ?").run([state, path]);
  }

  private select(where: string, values: unknown[] = []): Listed[] {
    return historyRows(this.database, [...FIELDS, "title"], `${WITH_TITLES} WHERE ${where}`, values).flatMap(
      (row) => Listed.safeParse(row).data ?? [],
    );
  }
}
