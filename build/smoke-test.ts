import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findHost } from "../main/clients/running-host";
import { Pairing } from "../main/contract/agents";
import { type Call, doMainJob, overMcp } from "./main-job";

type CommandLine = [program: string, ...args: string[]];

const START_MS = 60_000;

/**
 * Starts a packaged host, pairs through its command, and does the main job through its stdio shim and through
 * `pilothouse call`. Gives the files that each of the two read.
 */
export async function smokeTest({ host, cli }: { host: CommandLine; cli: CommandLine }): Promise<string[][]> {
  const home = await mkdtemp(join(tmpdir(), "pilothouse-smoke-"));
  const env = { ...process.env, PILOTHOUSE_HOME: home };
  const running = spawn(host[0], host.slice(1), { env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(running, "exit");
  const client = new Client({ name: "smoke-test", version: "1" });
  try {
    const deadline = Date.now() + START_MS;
    while (!(await findHost(home))) {
      assert(running.exitCode === null && Date.now() < deadline, "The host did not start.");
      await sleep(100);
    }
    const [command, ...args] = cli;
    const asNode = { ...env, ELECTRON_RUN_AS_NODE: "1" };
    const { stdout } = await promisify(execFile)(command, [...args, "pair", "Smoke", "--json"], { env: asNode });
    const { token } = Pairing.pick({ token: true }).parse(JSON.parse(stdout));
    const shim = { command, args: [...args, "mcp"], env: { ...asNode, PILOTHOUSE_TOKEN: token } };
    await client.connect(new StdioClientTransport(shim));
    const overCommand: Call = async (tool, json) =>
      (await promisify(execFile)(command, [...args, "call", tool, JSON.stringify(json)], { env: shim.env })).stdout;
    return [await doMainJob(overMcp(client), "mcp"), await doMainJob(overCommand, "command")];
  } finally {
    await client.close();
    running.kill();
    await exited;
  }
}
