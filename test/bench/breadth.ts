// Every tool through every interface on odd pages, each command's start, and each screen with much data, in ms.
// npm run build && npx tsx test/bench/breadth.ts [tools|ways|start|screens] [--kinds=deep,form] [--rounds=3] [--browser=PATH]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { askHost, findHost } from "../../main/clients/running-host";
import { connectGuest } from "../support/bridge";
import { KINDS, serveOddPages } from "./odd-pages";
import { timeScreens } from "./screens";
import { median, serve, timed } from "./serve";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kinds: { type: "string" }, rounds: { type: "string", default: "3" }, browser: { type: "string" } },
});
const FLAGS = ["--headless", ...(values.browser ? ["--browser", values.browser] : [])];
const CLI = "dist/cli.cjs";
const scratch = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
const upload = join(scratch, "manifest.txt");

type Way = (tool: string, args: object) => Promise<string>;

async function connectWays(env: NodeJS.ProcessEnv) {
  const pairing = [CLI, "pair", "Ways", "--json", "--approval", "never", "--tools", "page,control,debug,site,workflow"];
  const paired = JSON.parse(String(execFileSync(process.execPath, pairing, { env })));
  const requestInit = { headers: { authorization: `Bearer ${paired.token}` } };
  const shim = { command: process.execPath, args: [CLI, "mcp"], env: { ...env, PILOTHOUSE_TOKEN: paired.token } };
  const [http, stdio] = [0, 1].map(() => new Client({ name: "bench", version: "1" }));
  await http.connect(new StreamableHTTPClientTransport(new URL(paired.mcpUrl), { requestInit }));
  await stdio.connect(new StdioClientTransport(shim));
  const guest = await connectGuest(paired, { native: true, sharesGroups: true });
  const over = (client: Client) => async (name: string, args: object) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  async function bridge(name: string, args: object) {
    guest.frames.length = 0;
    return (await guest.call(name, args)).text;
  }
  const ways: Record<string, Way> = { http: over(http), stdio: over(stdio), bridge };
  return { ways, close: () => Promise.all([http.close(), stdio.close(), guest.socket.close()]) };
}

/** Every tool but the one that waits for a person. */
async function visit(way: Way, url: string, note: (tool: string, ms: number) => void) {
  const folder = `/${new URL(url).host}`;
  async function bare(tool: string, args: object = {}) {
    const start = performance.now();
    const text = await way(tool.replace(/ .*/, "").replace(/^(?!site_|workflow_)/, "browser_"), args);
    note(tool, performance.now() - start);
    return text;
  }
  const call = (tool: string, args: object = {}) => bare(tool, { group: "odd", ...args });
  await call("open", { url: `${url}/first` });
  await call("navigate", { url });
  for (const tool of ["back", "forward", "reload", "activate", "snapshot", "get_text", "get_html"]) await call(tool);
  await call("snapshot find", { find: "Ready" });
  await call("snapshot full", { full: true });
  await call("get_attribute", { selector: "#go" });
  await call("query", { selector: "button, a, input" });
  for (const tool of ["hover", "click", "double_click"]) await call(tool, { selector: "#go" });
  await call("drag", { fromSelector: "#crate", selector: "#hold" });
  await call("fill", { fields: [{ selector: "#name", value: "Ada" }] });
  await call("type", { selector: "#name", text: " Lovelace" });
  await call("press_key", { key: "Backspace" });
  await call("select", { selector: "#size", value: "Large" });
  await call("upload", { selector: "#file", paths: [upload] });
  await call("wait", { text: "Stowed" });
  await call("click dialog", { selector: "#ask" });
  await call("handle_dialog");
  await call("scroll", { to: "top" });
  await call("eval", { code: "count" });
  for (const tool of ["screenshot", "console", "network", "tabs", "site_ls", "site_todo"]) await call(tool);
  await call("site_glob", { pattern: "**/*.js" });
  await call("site_read", { path: "page.html" });
  const version = Number(/version (\d+)/.exec(await call("site_grep", { pattern: "Draft", path: "page.html" }))?.[1]);
  await call("site_edit", { path: "page.html", old: "Draft", new: "Final", version });
  await call("site_write", { path: `${folder}/elsewhere/scripts/${Date.now()}.js`, content: "1", version: 0 });
  await call("site_run", { code: "count" });
  await call("set_viewport", { width: 1000, height: 700 });
  for (const tool of ["targets", "cookies", "workflow_list"]) await bare(tool);
  await call("release");
  await call("close");
}

/** A column for each kind of page. The rounds take turns with the interfaces. */
async function tools() {
  writeFileSync(upload, "Twelve crates");
  const [host, site] = await Promise.all([serve(...FLAGS), serveOddPages()]);
  const { ways, close } = await connectWays(host.env);
  const times: Record<string, { tool: string; ms: number }[]> = {};
  const kinds = values.kinds?.split(",") ?? Object.keys(KINDS);
  try {
    await host.call("open");
    for (const kind of kinds) {
      for (let round = 0; round < Number(values.rounds); round++) {
        const [name, way] = Object.entries(ways)[round % 3];
        await visit(way, `${site.origin}/${kind}/${round}`, (tool, ms) => {
          for (const column of [kind, name]) times[column] = [...(times[column] ?? []), { tool, ms }];
        });
      }
    }
  } finally {
    const columns = [...kinds, ...Object.keys(ways)].filter((column) => times[column]);
    console.log("".padEnd(14) + columns.map((column) => column.padStart(8)).join(""));
    for (const name of new Set(times[kinds[0]]?.map(({ tool }) => tool))) {
      const cells = columns.map((column) => median(times[column].flatMap(({ tool, ms }) => (tool === name ? ms : []))));
      console.log(name.padEnd(14) + cells.map((ms) => ms.toFixed(0).padStart(8)).join(""));
    }
    await close();
    await host.close();
    site.close();
  }
}

/** What the interfaces themselves cost. The shim and its MCP client together add stdio less bridge. */
async function ways() {
  const host = await serve(...FLAGS);
  const { ways, close } = await connectWays(host.env);
  const times: Record<string, number[]> = { http: [], stdio: [], bridge: [] };
  for (let round = 0; round < 500; round++) {
    for (const [name, way] of Object.entries(ways)) times[name].push(await timed(() => way("browser_targets", {})));
  }
  for (const [name, each] of Object.entries(times)) console.log(name.padEnd(14), median(each).toFixed(2));
  for (const [name, way] of Object.entries(ways)) {
    const run = () => way("workflow_run", { workflow: "form" });
    await run();
    const [{ summary }] = (await askHost(await findHost(host.home), "workflows.history", { limit: 1 })).items;
    const [running, reading] = [await timed(run), await timed(() => way("workflow_result", { run: summary.id }))];
    console.log(name.padEnd(14), `workflow_run ${running.toFixed(0)}, workflow_result ${reading.toFixed(0)}`);
  }
  await close();
  await host.close();
}

async function start() {
  const env = { ...process.env, HOME: scratch, PILOTHOUSE_HOME: scratch };
  const commands = [["--version"], ["pair", "Bench"], ["examples", "list"], ["plan", "form"], ["dashboard"]];
  const times: Record<string, number[]> = {};
  async function note(name: string, work: () => Promise<unknown>) {
    times[name] = [...(times[name] ?? []), await timed(work)];
  }
  const run = async (...args: string[]) => String(execFileSync(process.execPath, args, { env }));
  for (let round = 0; round < 5; round++) {
    await note("node alone", () => run("-e", ""));
    const host = spawn(process.execPath, [CLI, "serve", "--port", "0", ...FLAGS], { env });
    await note("serve, to /health", async () => {
      while (!(await findHost(scratch))) await sleep(5);
    });
    for (const command of commands) await note(command[0], () => run(CLI, ...command));
    const { token } = JSON.parse(await run(CLI, "pair", "Shim", "--json"));
    const client = new Client({ name: "bench", version: "1" });
    const shim = { command: process.execPath, args: [CLI, "mcp"], env: { ...env, PILOTHOUSE_TOKEN: token } };
    await note("mcp, to its tools", () =>
      client.connect(new StdioClientTransport(shim)).then(() => client.listTools()),
    );
    await client.close();
    host.kill();
    await once(host, "exit");
  }
  for (const [name, each] of Object.entries(times)) console.log(name.padEnd(20), median(each).toFixed(0));
}

async function main() {
  const parts = { tools, ways, start, screens: () => timeScreens(FLAGS, values.browser) };
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]();
}

main().finally(() => rmSync(scratch, { recursive: true }));
