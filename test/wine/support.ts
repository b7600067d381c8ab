import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/client/stdio";
import { overMcp } from "../../build/main-job";
import { askHost, findHost } from "../../main/clients/running-host";
import type { RequestInput, RequestName } from "../../main/contract/dashboard";

export const CLI = resolve("node_modules/pilothouse/dist/cli.cjs");

/** Its name has what a URL, a shell or a code page would mangle. */
export const newFolder = () => mkdtempSync(join(homedir(), "Mine data #1 100% & æ 港 "));

export function check(name: string, body: (t: TestContext) => Promise<void>) {
  test(name, { timeout: 120_000 }, body);
}

export async function until(what: string, isSo: () => unknown) {
  const deadline = Date.now() + 30_000;
  for (
    ;
    !(await Promise.resolve()
      .then(isSo)
      .catch(() => false));
    await sleep(100)
  ) {
    assert(Date.now() < deadline, `Waited in vain until ${what}.`);
  }
}

/** Keeps a file open for a while, as a virus scanner does. Meanwhile Windows lets nobody rename another file over it. */
export function holdOpen(path: string, ms: number) {
  const file = openSync(path, "r");
  return sleep(ms).then(() => closeSync(file));
}

export function execute(program: string, args: string[], options: object = {}, input = "") {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((done) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      done({ code: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The packed command, with a data folder of its own. Its host is ended with the check. */
export function pilothouse(t: TestContext, home = newFolder()) {
  const env: Record<string, string> = { ...(process.env as Record<string, string>), PILOTHOUSE_HOME: home };
  const attempt = (args: string[], input?: string) => execute(process.execPath, [CLI, ...args], { env }, input);
  async function run(args: string[], input?: string) {
    const { code, stdout, stderr } = await attempt(args, input);
    assert.equal(code, 0, `pilothouse ${args.join(" ")}: ${stdout}${stderr}`);
    return stdout;
  }
  async function kill() {
    const host = await findHost(home);
    if (!host) return;
    process.kill(host.pid);
    await until("the host has ended", async () => !(await findHost(home)));
  }
  const client = new Client({ name: "wine", version: "1" });
  // A shim would start the host again.
  t.after(() => client.close().then(kill));
  return {
    ...{ home, env, attempt, run, kill },
    async serve() {
      const child = spawn(process.execPath, [CLI, "serve", "--headless", "--port", "0"], { env });
      let errors = "";
      child.stderr.on("data", (text) => {
        errors += text;
      });
      await Promise.race([once(child.stdout, "data"), once(child, "close")]);
      assert.equal(child.exitCode, null, errors);
    },
    /** Pairs an agent, whose token `call` and the shim then use. */
    async pair(...flags: string[]) {
      env.PILOTHOUSE_TOKEN = JSON.parse(await run(["pair", "Sjøfugl 港", "--json", ...flags])).token;
    },
    async shim(entry: StdioServerParameters = { command: process.execPath, args: [CLI, "mcp"] }) {
      await client.connect(new StdioClientTransport({ ...entry, env: { ...env, ...entry.env } }));
      return overMcp(client);
    },
    async ask<Name extends RequestName>(name: Name, input: RequestInput<Name>) {
      const host = await findHost(home);
      assert(host, "No host runs.");
      return askHost(host, name, input);
    },
  };
}
