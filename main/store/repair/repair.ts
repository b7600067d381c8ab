// Builds a new database beside a damaged one, from the backup and from what can still be read.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Libsql from "libsql";
import { type Database, detachAll, makePrivateFile, migrate, schemaVersion } from "../database/database";
import { MIGRATIONS } from "../database/migrations";
import { whenFreeSync } from "../files/in-use";
import { backupPathOf, copyOf, isBackedUp, tablesOf } from "./backup";
import { type Findings, isMalformed, type ReadAll, reading } from "./inspect";
import { setAside } from "./set-aside";

/** After an unreadable row, the search for a readable one skips ever more ids, up to this many. */
const LONGEST_STRIDE = 2 ** 32;
const BATCH = 200;

const draftOf = (path: string): string => `${path}.new`;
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
      database.exec(`INSERT OR IGNORE INTO draft.${table} SELECT * ${rows}`);
      return database.prepare(`SELECT rowid ${rows}`).pluck().all().map(Number);
    });
    if (ids?.length === 0) return;
    if (ids) [from, stride, batch] = [Math.max(from, ...ids) + 1, 1, Math.min(batch * 2, BATCH)];
    else if (batch > 1) batch = 1;
    else [from, stride] = [from + Math.floor(stride), stride * 1.1];
  }
}

/** Migrations run only in a connection's own database, and libsql cannot be made to close that one at once. */
function writeEmpty(path: string, version: number): void {
  const database = new Libsql(":memory:");
  database.exec("PRAGMA auto_vacuum = INCREMENTAL");
  migrate(database, MIGRATIONS.slice(0, version));
  database.prepare("VACUUM INTO ?").run([makePrivateFile(path)]);
  database.close();
}

/** Attaches the new database as `draft`, and returns its format. */
function fillDraft(database: Database, path: string, { backup }: Findings): number {
  const inDamaged = <Result>(read: () => Result): Result | undefined => {
    // With this, SQLite reads on in a file that has been cut short.
    database.exec("PRAGMA writable_schema = ON");
    return existsSync(path) ? unlessCorrupt(() => reading(database, path, read)) : undefined;
  };
  const found = inDamaged(() => schemaVersion(database, "found")) ?? 0;
  const version = backup?.version ?? (found > 0 ? Math.min(found, MIGRATIONS.length) : MIGRATIONS.length);
  writeEmpty(draftOf(path), version);
  database.prepare("ATTACH ? AS draft").run([draftOf(path)]);
  database.exec("PRAGMA draft.journal_mode = MEMORY; PRAGMA draft.synchronous = OFF");
  const tables = tablesOf(database, "draft");
  const restored = backup ? tables.filter(isBackedUp) : [];
  if (backup) {
    reading(database, backupPathOf(path), () => {
      for (const table of restored) {
        database.exec(
          `DELETE FROM draft.${table}; INSERT OR IGNORE INTO draft.${table} SELECT * FROM ${copyOf(table)}`,
        );
      }
    });
  }
  if (found === version) {
    const lacking = tables.filter((table) => !restored.includes(table) && table !== "changes");
    for (const table of lacking) inDamaged(() => salvage(database, table));
  }
  // This last write also flushes all the earlier ones to the disk.
  database.exec(`PRAGMA draft.synchronous = FULL; PRAGMA draft.user_version = ${version}`);
  return version;
}

/** A picture whose row is lost would never be shown or deleted, and a later one would take its name. */
function strayPictures(database: Database, folder: string): string[] {
  const ids = new Set(database.prepare("SELECT id FROM screenshots").pluck().all());
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !ids.has(Number.parseInt(name, 10))).map((name) => join(folder, name));
}

/**
 * Call it only with the data folder's lock. Nothing is moved until the new database has proved readable. Returns the
 * database's format.
 */
export function repair(path: string, findings: Findings, readAll: ReadAll): number | undefined {
  const home = dirname(path);
  const badBackup = findings.isBackupDamaged ? withJournals(backupPathOf(path)) : [];
  if (!findings.isDamaged) {
    setAside(home, badBackup, "The database's backup was damaged or did not agree with it, and a new one was made.");
    return findings.version;
  }
  const database = new Libsql(":memory:");
  rmSync(draftOf(path), { force: true });
  try {
    const version = fillDraft(database, path, findings);
    if (version === MIGRATIONS.length) readAll(database);
    const outcome = findings.backup
      ? "Your agents, scripts, workflows and settings were restored from the backup. Part of the history may be missing."
      : "There was no sound backup. What could be read was kept; check your agents, scripts and workflows.";
    const files = [...withJournals(path), ...badBackup, ...strayPictures(database, join(home, "screenshots"))];
    detachAll(database);
    setAside(home, files, `The database (${basename(path)}) was damaged. ${outcome}`);
    whenFreeSync(() => renameSync(draftOf(path), path));
    return version;
  } catch (error) {
    // Delete the draft, which may be what has filled the disk.
    detachAll(database);
    rmSync(draftOf(path), { force: true });
    throw error;
  } finally {
    database.close();
  }
}
