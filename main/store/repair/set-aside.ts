// A damaged file is never overwritten. It goes to a folder of its own in `damaged/`, with a note for the person.
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Trouble } from "../../contract/dashboard/status";
import { makePrivateFolder } from "../files/data-folder";
import { whenFreeSync } from "../files/in-use";

const FOLDER = "damaged";
const UNREAD = "unread.txt";

export function setAside(home: string, paths: string[], what: string): void {
  const day = new Date().toISOString().slice(0, 10);
  const folder = mkdtempSync(join(makePrivateFolder(join(home, FOLDER)), `${day}-`));
  const found = paths.filter((path) => existsSync(path));
  const note = found.length > 0 ? `${what} What was damaged is in ${folder}.` : what;
  writeFileSync(join(folder, UNREAD), note);
  const placeOf = (path: string): string => join(folder, basename(path));
  try {
    for (const path of found) whenFreeSync(() => renameSync(path, placeOf(path)));
  } catch (error) {
    // A database must not be parted from its journal, and the note would tell of a repair that was not made.
    for (const path of found) if (existsSync(placeOf(path))) renameSync(placeOf(path), path);
    rmSync(folder, { recursive: true });
    throw error;
  }
  console.error(note);
}

/** Notes are files, because the process that found the damage may have been a command, or a host that nobody watched. */
export function unreadNotes(home: string): Trouble[] {
  const ids = existsSync(join(home, FOLDER)) ? readdirSync(join(home, FOLDER)) : [];
  return ids.flatMap((id) => {
    const path = join(home, FOLDER, id, UNREAD);
    return existsSync(path) ? { id, text: readFileSync(path, "utf8") } : [];
  });
}

export function markRead(home: string, id: string): void {
  if (!unreadNotes(home).some((note) => note.id === id)) return;
  renameSync(join(home, FOLDER, id, UNREAD), join(home, FOLDER, id, "note.txt"));
}
