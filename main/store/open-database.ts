import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { isDiskFull, messageOf } from "../contract/errors";
import { keepBackup } from "./backup";
import { type Database, openDatabase } from "./database";
import { lockDataFolder } from "./host-lock";
import { type Findings, inspect, type ReadAll, suspicionPathOf } from "./inspect";
import { repair } from "./repair";

const needsRepair = ({ isDamaged, isBackupDamaged }: Findings): boolean => isDamaged || isBackupDamaged;

function mend(path: string, readAll: ReadAll, holdsLock: boolean): void {
  if (!needsRepair(inspect(path, readAll))) return;
  const unlock = holdsLock ? undefined : lockDataFolder(dirname(path));
  try {
    // Again under the lock: another process may have been writing, or have repaired it since.
    const findings = inspect(path, readAll);
    if (needsRepair(findings)) repair(path, findings, readAll);
  } finally {
    unlock?.();
  }
}

/** Opens the data folder's database with its backup, after repairing whichever of the two is damaged. */
export function openSoundDatabase(path: string, readAll: ReadAll, holdsLock: boolean): Database {
  let database: Database | undefined;
  try {
    mend(path, readAll, holdsLock);
    rmSync(suspicionPathOf(path), { force: true });
    database = openDatabase(path);
    keepBackup(database, path);
    return database;
  } catch (error) {
    database?.close();
    if (isDiskFull(error)) throw error;
    const reason = messageOf(error).replace(/\.$/, "");
    throw new Error(`Cannot open ${path}: ${reason}, or set PILOTHOUSE_HOME to another folder.`, { cause: error });
  }
}
