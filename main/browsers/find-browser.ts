import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { ToolError } from "../contract/errors";

const LINUX_COMMANDS = [
  "google-chrome-stable",
  "google-chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "brave-browser",
  "brave",
  "chromium",
  "chromium-browser",
];
const MAC_APPS = ["Google Chrome", "Microsoft Edge", "Brave Browser", "Chromium"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
  "Chromium/Application/chrome.exe",
];

export async function firstProgram(paths: string[]): Promise<string | undefined> {
  for (const path of paths) {
    try {
      await access(path, constants.X_OK);
      if ((await stat(path)).isFile()) return path;
    } catch {
      // Not there, so try the next.
    }
  }
  return undefined;
}

/** Every place on PATH where a command of this name could be. */
export function onPath(command: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, command));
}

function installPlaces(): string[] {
  if (process.platform === "darwin") {
    const folders = ["/Applications", join(homedir(), "Applications")];
    return MAC_APPS.flatMap((app) => folders.map((folder) => join(folder, `${app}.app/Contents/MacOS`, app)));
  }
  if (process.platform === "win32") {
    const folders = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].flatMap((name) => process.env[name] ?? []);
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  }
  return LINUX_COMMANDS.flatMap(onPath);
}

/** The Chromium-family browser to drive: the one named, else an installed one, else the one we downloaded. */
export async function findBrowser(options: { home: string; preferred?: string }): Promise<string> {
  const { home, preferred } = options;
  if (preferred) {
    const named = await firstProgram([resolve(preferred), ...onPath(preferred)]);
    if (named) return named;
    throw new ToolError(
      "browser_unavailable",
      `there is no program at ${preferred}; name the executable of Chrome, Edge, Brave or Chromium, or name none to use an installed one`,
    );
  }
  const found = await firstProgram([...installPlaces(), join(home, "chrome-for-testing/chrome-linux64/chrome")]);
  if (found) return found;
  throw new ToolError(
    "browser_unavailable",
    "no Chrome, Edge, Brave or Chromium is installed; install one, or download one from the Pilothouse dashboard",
  );
}
