// A form sent once for each row of a file, and the memory of `serve` along the way.
// npm run build && npx tsx test/bench/rows.ts [ROWS] [AT_ONCE]
import { askHost } from "../../main/clients/running-host";
import type { DashboardApi } from "../../main/contract/dashboard";
import { isUnderWay, rowsEnded } from "../../main/contract/dashboard/batches";
import { fileOf, orderWorkflow, savePlan, startOrderSite } from "../workflows/unattended/support";
import { startRig } from "./load/rig";

const [ROWS, AT_ONCE] = [Number(process.argv[2] ?? 500), Number(process.argv[3] ?? 1)];
const SAMPLES = 10;

async function main() {
  const [rig, site] = await Promise.all([startRig(false), startOrderSite()]);
  const dashboard = { invoke: (name, input) => askHost(rig.host, name, input) } as DashboardApi;
  try {
    const params = { name: {}, code: {}, pin: { secret: true } };
    const plan = await savePlan(dashboard, orderWorkflow(site, "Order", params));
    const lines = Array.from({ length: ROWS }, (_, row) => `Person ${row},00${row},hush-${row}-pin`);
    const file = fileOf(["name,code,pin", ...lines].join("\n"));
    const start = performance.now();
    let batch = await dashboard.invoke("batches.start", { plan, file, atOnce: AT_ONCE });
    for (let sample = 1; sample <= SAMPLES; sample++) {
      while (isUnderWay(batch) && rowsEnded(batch) < (ROWS * sample) / SAMPLES)
        ({ batch } = await dashboard.invoke("batches.follow", batch));
      const [{ rss }, { heap }] = [await rig.memory(), await rig.memory(true)];
      const seconds = ((performance.now() - start) / 1000).toFixed(0);
      console.log(`${rowsEnded(batch)} rows, ${seconds} s: heap ${heap.toFixed(1)} MB, resident ${rss.toFixed(0)} MB`);
    }
    const received = new Set(site.names()).size;
    console.log(`${batch.counts.verified} verified; the site got ${site.orders.length} orders, ${received} different`);
    if ([batch.counts.verified, site.orders.length, received].some((count) => count !== ROWS)) process.exitCode = 1;
  } finally {
    site.close();
    await rig.close();
  }
}

void main();
