// What a run that installs an update leaves for the next. The installers of Windows and macOS pass no arguments on.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { app } from "electron";
import { z } from "zod";

/** A later start is the person's own, and not the installer's. */
const RESTART_MS = 5 * 60_000;

const InstallNote = z.object({
  from: z.string(),
  to: z.string(),
  at: z.number(),
  switches: z.record(z.string(), z.string()),
});
type InstallNote = z.infer<typeof InstallNote>;

const notePath = (): string => path.join(app.getPath("userData"), "update.json");

/** `switches` are for the restart, if one follows. */
export function leaveInstallNote(to: string, switches: Record<string, string>): void {
  writeFileSync(notePath(), JSON.stringify({ from: app.getVersion(), to, at: Date.now(), switches }));
}

function takeNote(): InstallNote | undefined {
  try {
    const text = readFileSync(notePath(), "utf8");
    rmSync(notePath());
    return InstallNote.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Takes over the last run's switches, and returns the version that it failed to install, if any. */
export function resumeAfterInstall(): string | undefined {
  const note = takeNote();
  if (!note) return undefined;
  for (const [name, value] of Date.now() - note.at < RESTART_MS ? Object.entries(note.switches) : []) {
    if (app.commandLine.hasSwitch(name)) continue;
    app.commandLine.appendSwitch(name, value);
    // The restart after a crash reads these.
    process.argv.push(`--${name}=${value}`);
  }
  return note.from === app.getVersion() ? note.to : undefined;
}
