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
const RIVAL_MS = 3000;

/** The host that runs for this data folder, if one does. */
export async function findHost(home: string): Promise<HostFile | undefined> {
  const host = readHostFile(home);
  if (!host) return undefined;
  try {
    // Throws if the process is gone; its port may then be anyone's.
    process.kill(host.pid, 0);
    const response = await fetch(`http://${LOOPBACK}:${host.port}${HEALTH_PATH}`, {
      signal: AbortSignal.timeout(HEALTH_MS),
    });
    return Health.parse(await response.json()).instance === host.instance ? host : undefined;
  } catch {
    return undefined;
  }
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

/** Finds the host, or starts one as the last one ran. That host stays when we exit: other agents may be using it. */
export async function ensureHost(home: string, cliPath: string): Promise<HostFile> {
  const running = await findHost(home);
  if (running) return running;

  const errorsPath = join(makePrivateFolder(home), "host.log");
  const errors = openSync(errorsPath, "a", PRIVATE_FILE);
  const earlierBytes = statSync(errorsPath).size;
  const { command, args, env } = startCommand(cliPath, readHostFile(home));
  const child = spawn(command, args, {
    cwd: home,
    env: { ...env, PILOTHOUSE_HOME: home },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", errors],
  });
  closeSync(errors);
  let deadline = Date.now() + START_MS;
  const giveUpSoon = (): void => {
    deadline = Date.now() + RIVAL_MS;
  };
  child.on("exit", giveUpSoon).on("error", giveUpSoon).unref();

  while (Date.now() < deadline) {
    await sleep(40);
    const started = await findHost(home);
    if (started) return started;
  }
  const reason = readFileSync(errorsPath).subarray(earlierBytes).toString().trim();
  throw new Error(`Pilothouse did not start. ${reason || "Run `pilothouse serve` to see why."}`);
}

function startCommand(cliPath: string, last?: HostFile): { command: string; args: string[]; env: NodeJS.ProcessEnv } {
  const { PILOTHOUSE_TOKEN: _token, ...env } = process.env;
  if (!process.versions.electron || !cliPath.includes("app.asar")) {
    return { command: process.execPath, args: [cliPath, "serve", ...flagsOf(last)], env };
  }
  // From the installed app, start the tray app itself, so that approvals have a window.
  const { ELECTRON_RUN_AS_NODE: _asNode, ...appEnv } = env;
  return { command: env.APPIMAGE ?? process.execPath, args: [], env: appEnv };
}

function flagsOf(last: HostFile | undefined): string[] {
  if (!last) return [];
  const browser = last.browserPath ? ["--browser", last.browserPath] : [];
  return ["--port", String(last.port), ...(last.headless ? ["--headless"] : []), ...browser];
}
