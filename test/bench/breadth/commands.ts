// Each command from its start to its end, with a host running and with none.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { askHost, findHost } from "../../../main/clients/running-host";
import { startAssistantModel } from "../../support/assistant-model";
import { times } from "./odd-pages";
import { CLI, type Setting } from "./rig";
import { Table } from "./table";

const APPS = ["apps", "apps connect cursor", "apps disconnect cursor"];
const ANYWHERE = ["--version", "pair Bench", ...APPS, "doctor", "examples list", "plan form", "replay TRACE"];
const BROWSERS = ["browsers", "browsers add Spare", "browsers grant spare nobody", "browsers remove spare"];
const WITH_A_HOST = ["dashboard", ...BROWSERS, "browsers pair"];
const RUNS = ["run form", "reliability form --runs 2", "eval --offline --runs 1", "ask Well?"];
const CALLS = ["call", "call browser_targets", "call browser_open", 'call browser_run {"code":"1"}'];
const EACH = ["run greet --again --each 1.csv", "run greet --again --each 20.csv"];
const GREET = {
  name: "Greet",
  params: { name: {} },
  steps: [
    { type: "goto", args: { url: "{{pages}}/berth-form.html" } },
    { type: "type", args: { selector: "input >> nth=0", text: "{{name}}" } },
  ],
  verify: [{ kind: "text_contains", value: "berth" }],
};

export async function commands({ scratch, browser, rounds, only }: Setting) {
  const [table, model] = [new Table(), await startAssistantModel()];
  const claude = { ANTHROPIC_API_KEY: "scripted", ANTHROPIC_BASE_URL: model.url };
  const env = { PATH: process.env.PATH, HOME: scratch, PILOTHOUSE_HOME: scratch, ...claude };
  const node = async (...args: string[]) => (await promisify(execFile)(process.execPath, args, { env })).stdout;
  for (const count of [1, 20])
    writeFileSync(join(scratch, `${count}.csv`), `name\n${times(count, (n) => `Person ${n}\n`)}`);
  const { token } = JSON.parse(await node(CLI, "pair", "Shim", "--json"));
  Object.assign(env, { PILOTHOUSE_TOKEN: token });
  const { trace_path } = JSON.parse(await node(CLI, "run", "form", "--json", "--browser", browser));

  async function timeEach(column: string, lines: string[]) {
    for (const line of lines.filter((line) => !only || only.includes(line.split(" ")[0]))) {
      model.will({ text: "Yes." });
      const args = line
        .split(" ")
        .map((word) => (word === "TRACE" ? trace_path : word.endsWith(".csv") ? join(scratch, word) : word));
      await table.time(line, column, () => node(CLI, ...args));
    }
  }
  async function listTools() {
    const client = new Client({ name: "bench", version: "1" });
    const shim = { command: process.execPath, args: [CLI, "mcp"], env };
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
      if (round === 0) await askHost(await findHost(scratch), "workflows.save", { json: JSON.stringify(GREET) });
      await timeEach("a host", [...RUNS, ...CALLS, ...EACH]);
    } finally {
      host.kill();
      await once(host, "exit");
    }
    await timeEach("none", [...ANYWHERE, ...RUNS, ...EACH]);
  }
  model.close();
  table.print({ times: 2, ms: 200 });
}
