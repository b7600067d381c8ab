// Electron has login items for macOS and Windows only. Linux desktops read a desktop entry from the autostart folder.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

function entryPath(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "autostart", "pilothouse.desktop");
}

/** Escaped twice: as an argument, and then as the value of a key. */
function execWord(word: string): string {
  const quoted = `"${word.replace(/["`$\\]/g, "\\$&")}"`;
  return quoted.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("%", "%%");
}

/** The desktop's own settings turn an entry off without removing it. */
export async function hasAutostart(): Promise<boolean> {
  const entry = await readFile(entryPath(), "utf8").catch(() => undefined);
  return entry !== undefined && !/^(Hidden=true|X-GNOME-Autostart-enabled=false)/m.test(entry);
}

/** Without a command, removes the entry. */
export async function setAutostart(command: string[] | undefined): Promise<void> {
  if (!command) return rm(entryPath(), { force: true });
  const home = process.env.PILOTHOUSE_HOME;
  const words = home ? ["env", `PILOTHOUSE_HOME=${resolve(home)}`, ...command] : command;
  const lines = ["[Desktop Entry]", "Type=Application", "Name=Pilothouse", `Exec=${words.map(execWord).join(" ")}`];
  await mkdir(dirname(entryPath()), { recursive: true });
  await writeFile(entryPath(), `${lines.join("\n")}\n`);
}
