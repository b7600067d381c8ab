import { once } from "node:events";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { LOOPBACK } from "../contract/address";
import { CONTROL_PATH, ControlReply, HEALTH_PATH, Health } from "../contract/control";
import type { RequestInput, RequestName, RequestOutput } from "../contract/dashboard";
import { REVISION } from "../contract/version";
import { type HostFile, readHostFile } from "../store/files/host-file";
import { type Attempt, attemptStart, type StartOptions } from "./start-host";

const HEALTH_MS = 5000;
const START_MS = 30_000;
/** The host that we started may have quit because another was starting, which then needs this long to answer. */
const RIVAL_MS = 2000;
/** How long the person's own host is given to replace one that an agent started. */
const SUCCESSOR_MS = 20_000;
const POLL_MS = 25;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Uses node:http, because loading `fetch` would take a third of a short command's time. */
async function send(options: RequestOptions, body?: string): Promise<{ isOk: boolean; reply: unknown }> {
  const sent = request({ ...options, host: LOOPBACK, agent: false }).end(body);
  // An error after the response has begun also fails the reading of its body.
  sent.on("error", () => {});
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { isOk: response.statusCode === 200, reply: await json(response) };
}

/** Undefined unless a Pilothouse answers on the port. */
export async function healthAt(port: number): Promise<Health | undefined> {
  try {
    const { reply } = await send({ port, path: HEALTH_PATH, signal: AbortSignal.timeout(HEALTH_MS) });
    return Health.parse(reply);
  } catch {
    return undefined;
  }
}

/** The host that runs for this data folder, if one does, whatever its version. */
export async function findAnyHost(home: string): Promise<(HostFile & { revision?: number }) | undefined> {
  const host = readHostFile(home);
  // Once the process is gone, its port may be anyone's.
  if (!host || !isAlive(host.pid)) return undefined;
  const health = await healthAt(host.port);
  return health?.instance === host.instance ? { ...host, revision: health.revision } : undefined;
}

/** The host to work with, if one runs. Throws for one that would misunderstand us. */
export async function findHost(home: string): Promise<HostFile | undefined> {
  const host = await findAnyHost(home);
  if (!host || host.revision === REVISION) return host;
  const remedy = host.isOnDemand
    ? "An agent started it. Open the Pilothouse app or run `pilothouse serve`, which takes its place."
    : "Quit it, and start this version.";
  throw new Error(`Another version of Pilothouse is running (port ${host.port}, process ${host.pid}). ${remedy}`);
}

/** Makes a dashboard request of a running host. */
export async function askHost<Name extends RequestName>(
  host: HostFile,
  name: Name,
  input: RequestInput<Name>,
): Promise<RequestOutput<Name>> {
  const headers = { authorization: `Bearer ${host.controlKey}` };
  const options = { port: host.port, path: CONTROL_PATH + name, method: "POST", headers };
  const { isOk, reply } = await send(options, JSON.stringify(input));
  const { output, error } = ControlReply.parse(reply);
  if (!isOk) throw new Error(error);
  const { REQUESTS } = await import("../contract/dashboard");
  return REQUESTS[name].output.parse(output) as RequestOutput<Name>;
}

/** Finds the host, or starts one as the last one ran. That host stays when we exit: other agents may be using it. */
export async function ensureHost(home: string, cliPath: string, options: StartOptions = {}): Promise<HostFile> {
  const began = Date.now();
  let attempt: Attempt | undefined;
  try {
    for (; Date.now() < began + START_MS; await sleep(POLL_MS)) {
      const { successor } = readHostFile(home) ?? {};
      if (successor !== undefined && isAlive(successor) && Date.now() < began + SUCCESSOR_MS) continue;
      const running = await findHost(home);
      if (running) return running;
      if (attempt && Date.now() < attempt.endedAt + RIVAL_MS) continue;
      // The other host that had the lock may only have been closing.
      if (attempt && !attempt.hasLostToRival) break;
      attempt?.endTurn();
      attempt = attemptStart(home, cliPath, options);
    }
    throw new Error(`Pilothouse did not start. ${attempt?.errors() || "Run `pilothouse serve` to see why."}`);
  } finally {
    attempt?.endTurn();
  }
}
