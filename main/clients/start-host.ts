// One attempt to start a host in the background.
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makePrivateFolder, PRIVATE_FILE } from "../store/files/data-folder";
import { type HostFile, readHostFile } from "../store/files/host-file";
import { ownAppImage } from "./app-image";

/** After this long, an agent that began to start a host is taken to have died. */
const TURN_MS = 5000;

/** The exit code of a host that an agent started, when another has the data folder's lock. */
export const LOST_TO_RIVAL = 75;

export interface StartOptions {
  /** For a host that has to be started. By default, the last one's. */
  port?: number;
  /** The Node to run it with, where that is not this process's. */
  node?: string;
}

export interface Attempt {
  endedAt: number;
  hasLostToRival?: boolean;
  errors(): string;
  /** Lets the next agent try. */
  endTurn(): void;
}

interface StartCommand {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** Lets one agent at a time start a host, to save processes. A race does no harm: the data folder's lock picks one host. */
function takeTurn(path: string): boolean {
  const since = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  if (since !== undefined && Math.abs(Date.now() - since) < TURN_MS) return false;
  try {
    // An empty file needs no room, so this works on a full disk.
    writeFileSync(path, "", { flag: since === undefined ? "wx" : "w" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
  return true;
}

/** Undefined while another agent is starting a host. */
export function attemptStart(home: string, cliPath: string, options: StartOptions): Attempt | undefined {
  const turnPath = join(makePrivateFolder(home), "host.starting");
  if (!takeTurn(turnPath)) return undefined;
  const { command, args, env } = startCommand(cliPath, readHostFile(home), options);
  const errorsPath = join(home, "host.log");
  const errors = openSync(errorsPath, "a", PRIVATE_FILE);
  const earlierBytes = statSync(errorsPath).size;
  const child = spawn(command, args, {
    cwd: home,
    env: { ...env, PILOTHOUSE_HOME: home },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", errors],
  });
  closeSync(errors);
  const attempt: Attempt = {
    endedAt: Number.POSITIVE_INFINITY,
    endTurn: () => rmSync(turnPath, { force: true }),
    // Hosts that start together share this file, and would fail for the same reasons.
    errors: () =>
      [...new Set(readFileSync(errorsPath).subarray(earlierBytes).toString().trim().split("\n"))].join("\n"),
  };
  child.on("exit", (code) => {
    attempt.hasLostToRival = code === LOST_TO_RIVAL;
    attempt.endedAt = Date.now();
  });
  child.on("error", () => {
    attempt.endedAt = 0;
    attempt.errors = () => `${command} could not be run. Open the Pilothouse app, or install Node 20.19 or later.`;
  });
  child.unref();
  return attempt;
}

function startCommand(
  cliPath: string,
  last: HostFile | undefined,
  { port = last?.port, node }: StartOptions,
): StartCommand {
  const { PILOTHOUSE_TOKEN: _token, ...env } = process.env;
  // Electron reads a switch's value only after "=".
  const flags = [
    ...(port === undefined ? [] : [`--port=${port}`]),
    ...(last?.browserPath ? [`--browser=${last.browserPath}`] : []),
  ];
  if (process.versions.electron && cliPath.includes("app.asar")) {
    // From the installed app, start the tray app itself, so that approvals have a window.
    const { ELECTRON_RUN_AS_NODE: _asNode, ...appEnv } = env;
    return { command: ownAppImage() ?? process.execPath, args: flags, env: appEnv };
  }
  if (last?.headless) flags.push("--headless");
  return { command: node ?? process.execPath, args: [cliPath, "serve", "--on-demand", ...flags], env };
}
