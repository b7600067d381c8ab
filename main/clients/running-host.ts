import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LOOPBACK } from "../contract/address";
import { CONTROL_PATH, ControlReply, HEALTH_PATH, Health } from "../contract/control";
import { REQUESTS, type RequestInput, type RequestName, type RequestOutput } from "../contract/dashboard";
import { makePrivateFolder, PRIVATE_FILE } from "../store/data-folder";
import { type HostFile, readHostFile } from "../store/host-file";

const HEALTH_MS = 5000;
const START_MS = 30_000;
/** Ours may have quit because a rival is starting, which then needs this long to answer. */
const RIVAL_MS = 2000;
const POLL_MS = 25;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Nothing unless a Pilothouse answers on the port. */
export async function healthAt(port: number): Promise<Health | undefined> {
  try {
    const response = await fetch(`http://${LOOPBACK}:${port}${HEALTH_PATH}`, {
      signal: AbortSignal.timeout(HEALTH_MS),
    });
    return Health.parse(await response.json());
  } catch {
    return undefined;
  }
}

/** The host that runs for this data folder, if one does. */
export async function findHost(home: string): Promise<HostFile | undefined> {
  const host = readHostFile(home);
  // Once the process is gone, its port may be anyone's.
  if (!host || !isAlive(host.pid)) return undefined;
  return (await healthAt(host.port))?.instance === host.instance ? host : undefined;
}

/** Makes a dashboard request of a running host. */
export async function askHost<Name extends RequestName>(
  host: HostFile,
  name: Name,
  input: RequestInput<Name>,
): Promise<RequestOutput<Name>> {
  const response = await fetch(`http://${LOOPBACK}:${host.port}${CONTROL_PATH}${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${host.controlKey}` },
    body: JSON.stringify(input),
  });
  const { output, error } = ControlReply.parse(await response.json());
  if (!response.ok) throw new Error(error);
  return REQUESTS[name].output.parse(output) as RequestOutput<Name>;
}

export interface StartOptions {
  /** For a host that has to be started. By default, the last one's. */
  port?: number;
  /** The Node to run it with, where that is not this process's. */
  node?: string;
}

/**
 * Finds the host, or starts one as the last one ran. Of several that start at once, the data folder's lock lets one
 * live, and all find that one. It stays when we exit: other agents may be using it.
 */
export async function ensureHost(home: string, cliPath: string, options: StartOptions = {}): Promise<HostFile> {
  const errorsPath = join(makePrivateFolder(home), "host.log");
  const deadline = Date.now() + START_MS;
  let attempt: Attempt | undefined;
  for (; ; await sleep(POLL_MS)) {
    const { successor } = readHostFile(home) ?? {};
    const isChangingHands = successor !== undefined && isAlive(successor) && Date.now() < deadline - START_MS / 3;
    const running = isChangingHands ? undefined : await findHost(home);
    if (running) return running;
    if (isChangingHands) continue;
    // Ours quits if a rival holds the lock, and that rival may be one that is only closing.
    const hasFailed = attempt && Date.now() > attempt.endedAt + RIVAL_MS;
    if (Date.now() > deadline || (hasFailed && !isOnlyRivalry(attempt))) {
      throw new Error(`Pilothouse did not start. ${attempt?.errors() || "Run `pilothouse serve` to see why."}`);
    }
    if (attempt && !hasFailed) continue;
    attempt = start(home, startCommand(cliPath, readHostFile(home), options), errorsPath);
  }
}

function isOnlyRivalry(attempt: Attempt | undefined): boolean {
  return (attempt?.errors().split("\n") ?? []).every((line) => line.includes("already running"));
}

interface Attempt {
  endedAt: number;
  errors(): string;
}

interface StartCommand {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

function start(home: string, { command, args, env }: StartCommand, errorsPath: string): Attempt {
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
    // Rivals write to the same file, and fail for the same reasons.
    errors: () =>
      [...new Set(readFileSync(errorsPath).subarray(earlierBytes).toString().trim().split("\n"))].join("\n"),
  };
  child.on("exit", () => {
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
  if (process.versions.electron && cliPath.includes("app.asar")) {
    // From the installed app, start the tray app itself, so that approvals have a window.
    const { ELECTRON_RUN_AS_NODE: _asNode, ...appEnv } = env;
    return { command: env.APPIMAGE ?? process.execPath, args: [], env: appEnv };
  }
  const flags = [
    ...(port === undefined ? [] : ["--port", String(port)]),
    ...(last?.headless ? ["--headless"] : []),
    ...(last?.browserPath ? ["--browser", last.browserPath] : []),
  ];
  return { command: node ?? process.execPath, args: [cliPath, "serve", "--on-demand", ...flags], env };
}
