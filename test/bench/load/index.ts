// The host under load, on loopback. It exits with 1 if a target is missed.
// npm run build && npx tsx test/bench/load/index.ts [crowd|churn|flood] [SHARE of the full size, such as 0.1] [--desktop]
// With --desktop, the host is the main process of the desktop app, which needs a display.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import Libsql from "libsql";
import { askHost } from "../../../main/clients/running-host";
import { processesOf } from "../../support/processes";
import { median, timed } from "../serve";
import { type Call, type Rig, startRig } from "./rig";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { desktop: { type: "boolean" } } });
const [only, share = "1"] = positionals;
const sized = (full: number) => Math.ceil(full * Number(share));
const range = (length: number) => Array.from({ length }, (_, index) => index);

function report(what: string, value: number, isMet = true) {
  console.log(`${isMet ? "ok    " : "MISSED"}  ${what}: ${Math.round(value * 10) / 10}`);
  if (!isMet) process.exitCode = 1;
}

async function rowsOf({ home, host }: Rig, table: string) {
  // Listing the log writes what still waits.
  await askHost(host, "log.list", { limit: 1 });
  const database = new Libsql(join(home, "pilothouse.db"));
  return Number(database.prepare(`SELECT count(*) FROM ${table}`).pluck().all()[0]);
}

/** 16 agents, half over HTTP and half on the bridge, work on 50 tabs at once. Each reply must be of its own tab. */
async function crowd(rig: Rig) {
  const total = sized(20_000);
  const agents = await Promise.all(range(16).map((n) => rig.pair(`Agent ${n}`, n % 2 ? "http" : "bridge")));
  const rss: number[] = [];
  let [sent, errors, crossed] = [0, 0, 0];

  async function work(call: Call, tab: number) {
    const group = `tab-${tab}-mark`;
    async function send(tool: string, args: object, expected = "") {
      if (sent >= total) return;
      if (++sent % Math.ceil(total / 100) === 0) rss.push((await rig.memory()).rss);
      const text = await call(tool, { group, ...args }).catch(
        (error) => void console.log(++errors, tool, error.message),
      );
      const marks = text?.match(/tab-\d+-mark/g) ?? [];
      if (text?.includes(expected) === false || marks.some((mark) => mark !== group))
        console.log(++crossed, tool, text?.slice(0, 80));
    }
    await send("open", { url: rig.url(group) }, group);
    // Of 25 calls, 10 read, 5 click, 6 type and 3 load a page. The last is a screenshot or a fourth load, in turns.
    for (let round = 1; sent < total; round++) {
      for (const part of ["a", "b"]) {
        const note = `${group} ${round}${part}`;
        await send("snapshot", {}, group);
        await send("fill", { fields: [{ selector: "#note", value: note }] });
        await send("type", { selector: "#note", text: " ok" });
        await send("press_key", { key: "!" });
        await send("click", { selector: "#urgent" });
        await send("click", { selector: "#save" }, `Saved ${note} ok!`);
        await send("snapshot", {}, `Saved ${note} ok!`);
        await send("get_text", {}, `Saved ${note} ok!`);
        await send("snapshot", { find: "Saved" }, `Saved ${note} ok!`);
        await send("query", { selector: "a" }, "A link");
        await send("navigate", { url: rig.url(`${group}?${round}${part}`) }, group);
      }
      await send("click", { selector: "#next" }, group);
      await send("reload", {}, group);
      if ((round + tab) % 2) await send("screenshot", {}, "Screenshot");
      else await send("back", {}, group);
    }
  }

  const ms = await timed(() => Promise.all(range(50).map((tab) => work(agents[tab % 16] as Call, tab))));
  const { peak } = await rig.memory();
  const growth = 100 * (median(rss.slice(-10)) / median(rss.slice(45, 55)) - 1);
  const rows = await rowsOf(rig, "log");
  report(`calls a second, over ${sent} calls`, (1000 * sent) / ms);
  report("errors", errors, errors === 0);
  report("replies of another tab, or without the expected text", crossed, crossed === 0);
  report("log rows", rows, rows === sent);
  report("peak RSS of the host, MB", peak, peak < 300);
  report("growth of the RSS over the second half, %", growth, growth < 10);
}

/** Opens and closes 1,000 groups, after enough others for the compiler and the bounded caches to have settled. */
async function churn(rig: Rig) {
  const call = await rig.pair("Churner", "http");
  let opened = 0;
  async function cycle(count: number) {
    const end = opened + count;
    const lane = async () => {
      while (opened < end) {
        const group = `group-${opened++}`;
        await call("open", { group, url: rig.url(group) });
        await call("close", { group });
      }
    };
    await Promise.all(range(4).map(lane));
    await sleep(3000);
    const files = readdirSync(rig.home, { recursive: true }).filter(
      (path) => !String(path).match(/^(profile|desktop)/),
    );
    const renderers = processesOf(rig.home).filter(({ type }) => type === "renderer").length;
    return { ...(await rig.memory(true)), files: files.length, renderers };
  }
  const before = await cycle(sized(120));
  const after = await cycle(sized(1000));
  const groups = (await askHost(rig.host, "groups.list", {})).length + (await rowsOf(rig, "groups"));
  report(`heap growth over ${sized(1000)} groups, MB`, after.heap - before.heap, after.heap - before.heap < 3);
  report("groups left, listed or saved", groups, groups === 0);
  report("new files", after.files - before.files, after.files === before.files);
  report("new page processes", after.renderers - before.renderers, after.renderers <= before.renderers);
}

/** One agent keeps 1,000 calls under way, while another takes snapshots. */
async function flood(rig: Rig) {
  const bystander = await rig.pair("Bystander", "http");
  await bystander("open", { group: "calm", url: rig.url("calm") });
  async function snapshots() {
    const times: number[] = [];
    for (const end = Date.now() + 5000; Date.now() < end; )
      times.push(await timed(() => bystander("snapshot", { group: "calm" })));
    return times;
  }
  report("a snapshot with no flood, ms", median(await snapshots()));
  for (const over of ["bridge", "http"] as const) {
    const { token } = await askHost(rig.host, "agents.pair", { name: "Flooder" });
    const flooder = fork("test/bench/load/flooder.ts", [over, String(rig.host.port), token, rig.url(over)]);
    await once(flooder, "message");
    const times = await snapshots();
    flooder.send("stop");
    const [refusals] = await once(flooder, "message");
    report(`${over}: a refusal (of ${refusals.length}), ms`, median(refusals), median(refusals) < 1000);
    report(`${over}: the other agent's snapshot, ms`, median(times), median(times) < 1000);
    report(`${over}: its slowest, ms`, Math.max(...times));
  }
  const { peak } = await rig.memory();
  report("peak RSS of the host, MB", peak, peak < 300);
}

async function main() {
  for (const [name, scene] of Object.entries({ crowd, churn, flood })) {
    if (only && only !== name) continue;
    console.log(name);
    const rig = await startRig(values.desktop ?? false);
    await scene(rig).finally(rig.close);
  }
  // The HTTP clients would go on dialling.
  process.exit();
}

void main();
