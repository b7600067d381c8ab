import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findHost } from "../main/clients/running-host";
import { LOOPBACK } from "../main/contract/address";
import { Pairing } from "../main/contract/agents";

type CommandLine = [program: string, ...args: string[]];

const START_MS = 60_000;

/** A page and a screenshot need every native package and every file that the bundles load. */
async function readPage(client: Client): Promise<string> {
  const site = createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Ahoy</h1>"));
  await once(site.listen(0, LOOPBACK), "listening");
  try {
    const url = `http://${LOOPBACK}:${(site.address() as AddressInfo).port}/`;
    const calls = { browser_open: { url }, browser_screenshot: {}, browser_snapshot: {} };
    let reply = "";
    for (const [name, args] of Object.entries(calls)) {
      const { content, isError } = await client.callTool({ name, arguments: { group: "smoke", ...args } });
      reply = JSON.stringify(content);
      assert(!isError, `${name} failed: ${reply}`);
    }
    return reply;
  } finally {
    site.close().closeAllConnections();
  }
}

/** Starts a packaged host, pairs through its command, and reads a page through its stdio shim. Returns the snapshot. */
export async function smokeTest({ host, cli }: { host: CommandLine; cli: CommandLine }): Promise<string> {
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
    return await readPage(client);
  } finally {
    await client.close();
    running.kill();
    await exited;
  }
}
