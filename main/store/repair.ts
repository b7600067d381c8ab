// Builds a new database beside a damaged one, from the backup and from what can still be read.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Libsql from "libsql";
import { backupPathOf, copyOf, isBackedUp, tablesOf } from "./backup";
import { type Database, makePrivateFile, migrate, schemaVersion } from "./database";
import { type Findings, isMalformed, type ReadAll, reading } from "./inspect";
import { MIGRATIONS } from "./migrations";
import { setAside } from "./set-aside";

/** How many ids past unreadable rows to look, in ever longer strides, for readable ones. */
const LONGEST_STRIDE = 2 ** 32;
const BATCH = 200;

const withJournals = (path: string): string[] => ["", "-wal", "-shm", "-journal"].map((suffix) => path + suffix);

function unlessCorrupt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!isMalformed(error)) throw error;
    return undefined;
  }
}

/** Copies the rows that can be read and that meet the table's constraints. */
function salvage(database: Database, table: string): void {
  let [from, stride, batch] = [0, 1, BATCH];
  while (stride < LONGEST_STRIDE) {
    const rows = `FROM found.${table} WHERE rowid >= ${from} ORDER BY rowid LIMIT ${batch}`;
    const ids = unlessCorrupt(() => {
      database.exec(`INSERT OR IGNORE INTO main.${table} SELECT * ${rows}`);
      return database.prepare(`SELECT rowid ${rows}`).pluck().all().map(Number);
    });
    if (ids?.length === 0) return;
    if (ids) [from, stride, batch] = [Math.max(from, ...ids) + 1, 1, Math.min(batch * 2, BATCH)];
    else if (batch > 1) batch = 1;
    else [from, stride] = [from + Math.floor(stride), stride * 1.1];
  }
}

function fill(database: Database, path: string, { backup }: Findings): void {
  const inDamaged = <Result>(read: () => Result): Result | undefined => {
    // With this, SQLite reads on in a file that has been cut short.
    database.exec("PRAGMA writable_schema = ON");
    return existsSync(path) ? unlessCorrupt(() => reading(database, path, read)) : undefined;
  };
  const found = inDamaged(() => schemaVersion(database, "found"));
  migrate(database, MIGRATIONS.slice(0, backup?.version ?? (Math.max(found ?? 0, 0) || undefined)));
  const tables = tablesOf(database);
  const restored = backup ? tables.filter(isBackedUp) : [];
  if (backup) {
    reading(database, backupPathOf(path), () => {
      for (const table of restored) {
        database.exec(`DELETE FROM main.${table}; INSERT OR IGNORE INTO main.${table} SELECT * FROM ${copyOf(table)}`);
      }
    });
  }
  if (found === schemaVersion(database)) {
    const lacking = tables.filter((table) => !restored.includes(table) && table !== "changes");
    for (const table of lacking) inDamaged(() => salvage(database, table));
  }
  migrate(database, MIGRATIONS);
}

/** A picture whose row is lost would never be shown or deleted, and a later one would take its name. */
function strayPictures(database: Database, folder: string): string[] {
  const ids = new Set(database.prepare("SELECT id FROM screenshots").pluck().all());
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !ids.has(Number.parseInt(name, 10))).map((name) => join(folder, name));
}

/** For the holder of the data folder's lock. Nothing is moved until the new database has proved readable. */
export function repair(path: string, findings: Findings, readAll: ReadAll): void {
  const [home, draft] = [dirname(path), `${path}.new`];
  const badBackup = findings.isBackupDamaged ? withJournals(backupPathOf(path)) : [];
  if (!findings.isDamaged) {
    setAside(home, badBackup, "The database's backup was damaged or did not agree with it, and a new one was made.");
    return;
  }
  // An empty name is a temporary file that goes with the connection.
  const database = new Libsql("");
  try {
    database.exec("PRAGMA auto_vacuum = INCREMENTAL");
    fill(database, path, findings);
    readAll(database);
    for (const file of withJournals(draft)) rmSync(file, { force: true });
    database.prepare("VACUUM INTO ?").run([makePrivateFile(draft)]);
    const outcome = findings.backup
      ? "Your agents, scripts, workflows and settings were restored from the backup. Part of the history may be missing."
      : "There was no sound backup. What could be read was kept; check your agents, scripts and workflows.";
    const files = [...withJournals(path), ...badBackup, ...strayPictures(database, join(home, "screenshots"))];
    setAside(home, files, `The database (${basename(path)}) was damaged. ${outcome}`);
    renameSync(draft, path);
  } finally {
    database.close();
  }
}
