// Each command from its start to its end, with a host running and with none.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findHost } from "../../../main/clients/running-host";
import { startAssistantModel } from "../../support/assistant-model";
import { CLI, type Setting } from "./rig";
import { Table } from "./table";

const APPS = ["apps", "apps connect cursor", "apps disconnect cursor"];
const ANYWHERE = ["--version", "pair Bench", ...APPS, "doctor", "examples list", "plan form", "replay TRACE"];
const BROWSERS = ["browsers", "browsers add Spare", "browsers grant spare nobody", "browsers remove spare"];
const WITH_A_HOST = ["dashboard", ...BROWSERS, "browsers pair"];
const RUNS = ["run form", "reliability form --runs 2", "eval --offline --runs 1", "ask Well?"];

export async function commands({ scratch, browser, rounds, only }: Setting) {
  const [table, model] = [new Table(), await startAssistantModel()];
  const claude = { ANTHROPIC_API_KEY: "scripted", ANTHROPIC_BASE_URL: model.url };
  const env = { PATH: process.env.PATH, HOME: scratch, PILOTHOUSE_HOME: scratch, ...claude };
  const node = async (...args: string[]) => (await promisify(execFile)(process.execPath, args, { env })).stdout;
  const { token } = JSON.parse(await node(CLI, "pair", "Shim", "--json"));
  const { trace_path } = JSON.parse(await node(CLI, "run", "form", "--json", "--browser", browser));

  async function timeEach(column: string, lines: string[]) {
    for (const line of lines.filter((line) => !only || only.includes(line.split(" ")[0]))) {
      model.will({ text: "Yes." });
      const args = line.split(" ").map((word) => (word === "TRACE" ? trace_path : word));
      await table.time(line, column, () => node(CLI, ...args));
    }
  }
  async function listTools() {
    const client = new Client({ name: "bench", version: "1" });
    const shim = { command: process.execPath, args: [CLI, "mcp"], env: { ...env, PILOTHOUSE_TOKEN: token } };
    await table.time("mcp, to its tools", "a host", () =>
      client.connect(new StdioClientTransport(shim)).then(() => client.listTools()),
    );
    await client.close();
  }

  for (let round = 0; round < rounds; round++) {
    await table.time("node alone", "a host", () => node("-e", ""));
    const host = spawn(process.execPath, [CLI, "serve", "--port", "0", "--headless", "--browser", browser], { env });
    try {
      await table.time("serve, to /health", "a host", async () => {
        while (!(await findHost(scratch))) await sleep(5);
      });
      await listTools();
      await timeEach("a host", [...ANYWHERE, ...WITH_A_HOST]);
      await table.time("run form, to launch", "a host", () => node(CLI, "run", "form"));
      await timeEach("a host", RUNS);
    } finally {
      host.kill();
      await once(host, "exit");
    }
    await timeEach("none", [...ANYWHERE, ...RUNS]);
  }
  model.close();
  table.print({ times: 2, ms: 200 });
}
