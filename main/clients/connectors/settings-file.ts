// Synchronous on purpose: the app rewrites its file while it runs, so nothing may come between our read and our write.
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { whenFreeSync } from "../../store/files/in-use";
import { ENTRY_NAME, type Entry, type Format } from "./format";

export interface SettingsFile {
  path: string;
  format: Format;
  /** The key under which the app lists its MCP servers. */
  section: string;
}

const MAX_MEGABYTES = 32;
const Table = z.record(z.string(), z.unknown());

function backupPath(path: string): string {
  return `${path}.pilothouse-backup`;
}

function readText(path: string): { bom: string; text: string } {
  if (!existsSync(path)) return { bom: "", text: "" };
  if (statSync(path).size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
  const bytes = readFileSync(path);
  const whole = bytes.toString();
  if (bytes.includes(0) || !bytes.equals(Buffer.from(whole))) throw new Error("it is not saved as UTF-8");
  const bom = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  return { bom, text: whole.slice(bom.length) };
}

/** Our entry, and all the other settings in a form that can be compared. */
function contents({ format, section }: SettingsFile, text: string): { entry: unknown; others: string } {
  const settings = Table.safeParse(format.parse(text));
  if (!settings.success) throw new Error("it does not hold an object of settings");
  const { [section]: listed = {}, ...rest } = settings.data;
  const servers = Table.safeParse(listed);
  if (!servers.success) throw new Error(`its "${section}" is not an object of servers by name`);
  const { [ENTRY_NAME]: entry, ...otherServers } = servers.data;
  return { entry, others: JSON.stringify([rest, otherServers]) };
}

/** Whether `edited` has `entry` as ours, and still the same other settings. */
function isSafeEdit(file: SettingsFile, edited: string, entry: Entry | undefined, others: string): boolean {
  try {
    const after = contents(file, edited);
    return after.others === others && JSON.stringify(after.entry) === JSON.stringify(entry);
  } catch {
    return false;
  }
}

type Edit = (text: string, present: unknown) => string;

/** Each try reads the file anew, since the program that had it open may have written to it. */
function change(file: SettingsFile, entry: Entry | undefined, edit: Edit): void {
  whenFreeSync(() => tryChange(file, entry, edit));
}

function tryChange(file: SettingsFile, entry: Entry | undefined, edit: Edit): void {
  const { path } = file;
  const { bom, text } = readText(path);
  const { entry: present, others } = contents(file, text);
  if (present === undefined && !entry) return;
  const edited = edit(text, present);
  if (!isSafeEdit(file, edited, entry, others))
    throw new Error("its servers are written in a form that cannot be edited safely");

  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error("it is a link to a file that does not exist");
    mkdirSync(dirname(path), { recursive: true });
  } else {
    // Replacing a file by renaming would get round its being read-only.
    if (!(mode & 0o200)) throw new Error("it is read-only");
    writeFileAtomic.sync(backupPath(path), bom + text, { mode: 0o600 });
  }
  // With a token in it, the file is for its owner alone. The write follows links and keeps the owner.
  writeFileAtomic.sync(path, bom + edited, entry ? { mode: (mode ?? 0o600) & 0o700 } : {});
}

/** Our entry as the file has it, or undefined. Throws the reason if the file is unusable, as writing and removing do. */
export function readEntry(file: SettingsFile): unknown {
  return contents(file, readText(file.path).text).entry;
}

export function writeEntry(file: SettingsFile, entry: Entry): void {
  const { format, section } = file;
  change(file, entry, (text, present) =>
    format.add(present === undefined ? text : format.remove(text, section), section, entry),
  );
}

/** The text before we added our entry, if nothing else has changed since. It lacks even the section that we made. */
function textBeforeUs(file: SettingsFile, text: string, present: unknown): string | undefined {
  try {
    const backup = readText(backupPath(file.path)).text;
    const untouched = file.format.add(backup, file.section, present as Entry) === text;
    return untouched && backup.trim() ? backup : undefined;
  } catch {
    return undefined;
  }
}

export function removeEntry(file: SettingsFile): void {
  change(
    file,
    undefined,
    (text, present) => textBeforeUs(file, text, present) ?? file.format.remove(text, file.section),
  );
}
