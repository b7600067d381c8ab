// How time and memory grow from a 5,000-row table to a 50,000-row one.
// npm run build && npx tsx test/bench/long-table.ts
import { execFileSync } from "node:child_process";
import { startSite } from "../site/server";
import { median, serve, timed } from "./serve";

const row = (n: number) => `<tr><td>N${n}<td>Customer ${n % 500}<td>${n % 900}.50<td><button>Details</button>`;
const table = (rows: number) =>
  `<p id="said"></p><table onclick="say('Details ' + Math.random())">${Array.from({ length: rows }, (_, n) => row(n)).join("")}</table>`;

async function measure(url: string, rows: number) {
  const host = await serve("--headless");
  const hostMegabytes = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(host.pid)])) / 1024;
  try {
    await host.call("open");
    const before = hostMegabytes();
    const navigate = await timed(() => host.call("navigate", { url }));
    const find = () => host.call("snapshot", { find: `N${rows - 7} ` });
    const ref = /\[(e\d+)\] button/.exec(await find())?.[1];
    const thrice = async (work: () => Promise<unknown>) =>
      median([await timed(work), await timed(work), await timed(work)]);
    return {
      "navigate ms": navigate,
      "find ms": await thrice(find),
      "click ms": await thrice(() => host.call("click", { ref })),
      "page heap MB": Number(await host.call("eval", { code: "performance.memory.usedJSHeapSize" })) / 2 ** 20,
      "host growth MB": hostMegabytes() - before,
    };
  } finally {
    await host.close();
  }
}

async function main() {
  const site = await startSite();
  const results = {};
  for (const rows of [5000, 50_000]) {
    const figures = Object.entries(await measure(site.page(table(rows)), rows));
    results[`${rows} rows`] = Object.fromEntries(figures.map(([name, value]) => [name, Math.round(value)]));
  }
  console.table(results);
  site.close();
}

void main();
