// The host under load, on loopback. It exits with 1 if a target is missed.
// npm run build && npx tsx test/bench/load/index.ts [crowd|churn|flood] [SHARE of the full size, such as 0.1] [--desktop]
// With --desktop, the host is the main process of the desktop app, which needs a display.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { askHost } from "../../../main/clients/running-host";
import { processesOf } from "../../support/processes";
import { median, timed } from "../serve";
import { crowd } from "./crowd";
import { range, report } from "./report";
import { type Rig, startRig } from "./rig";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { desktop: { type: "boolean" } } });
const [only, share = "1"] = positionals;
const sized = (full: number) => Math.ceil(full * Number(share));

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
    // Each task keeps its pictures, so only a file that no picture names is left behind.
    const pictures = await rig.count("(SELECT DISTINCT file FROM pictures)");
    return { ...(await rig.memory(true)), files: files.length - pictures, renderers };
  }
  const before = await cycle(sized(120));
  const after = await cycle(sized(1000));
  const groups = (await askHost(rig.host, "groups.list", {})).length + (await rig.count("groups"));
  report(`heap growth over ${sized(1000)} groups, MB`, after.heap - before.heap, after.heap - before.heap < 3);
  report("groups left, listed or saved", groups, groups === 0);
  report("new files, besides the pictures of tasks", after.files - before.files, after.files === before.files);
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
  for (const [name, scene] of Object.entries({ crowd: (rig: Rig) => crowd(rig, sized(20_000)), churn, flood })) {
    if (only && only !== name) continue;
    console.log(name);
    const rig = await startRig(values.desktop ?? false);
    await scene(rig).finally(rig.close);
  }
  // The HTTP clients would go on dialling.
  process.exit();
}

void main();
