// A click and a snapshot through the extension, against the same in the dedicated profile. Both have a window.
// npm run build && xvfb-run -a npx tsx test/bench/extension.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startHost } from "../../main/host";
import { startSite } from "../site/server";
import { pairBrowser } from "../support/bridge";
import { eventually, startEverydayChromium } from "../support/extension-chromium";
import { writeOfflineChromium } from "../support/global-setup";

const ROUNDS = 4;
const CALLS = 15;
const pageOf = (rows: number) =>
  `<button onclick="say('Count ' + ++window.count)">Add</button><script>window.count = 0</script>
  <table>${Array.from({ length: rows }, (_, row) => `<tr><td>Order ${row}<td><a href="/${row}">Open</a>`).join("")}</table>`;

async function main() {
  const home = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
  process.env.TMPDIR = home;
  const browserPath = await writeOfflineChromium(home);
  const site = await startSite();
  const host = await startHost({ home, port: 0, headless: false, browserPath, assetsDir: join(process.cwd(), "dist") });
  const everyday = await startEverydayChromium(browserPath, true);
  const client = new Client({ name: "bench", version: "1" });
  try {
    const { id, link, isConnected } = await pairBrowser(host.dashboard);
    await everyday.ask("pair", { link });
    await eventually(isConnected, "the extension to connect");
    const { mcpUrl, token } = await host.dashboard.invoke("agents.pair", { name: "Bench", approval: "never" });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }));
    async function call(tool: string, args: Record<string, unknown>) {
      const { content, isError } = await client.callTool({ name: `browser_${tool}`, arguments: args });
      if (isError) throw new Error(JSON.stringify(content));
      return JSON.stringify(content);
    }

    const table: Record<string, Record<string, string>> = {};
    for (const executor of ["cdp", "content"]) {
      await everyday.ask("configure", { executor });
      const groups = ["dedicated", executor];
      for (const group of groups)
        await call("open", { group, target: group === executor ? id : undefined, focus: true });
      for (const rows of [10, 500]) {
        const times = new Map<string, number[]>();
        // In turns, so that a busy moment of the machine falls on both.
        for (let round = 0; round < ROUNDS; round++) {
          for (const group of groups) {
            const time = async (tool: string, args: object) => {
              const start = performance.now();
              const reply = await call(tool, { group, ...args });
              times.set(group + tool, [...(times.get(group + tool) ?? []), performance.now() - start]);
              return reply;
            };
            const ref = /e\d+(?=\] button)/.exec(await time("navigate", { url: site.page(pageOf(rows)) }))?.[0];
            for (let count = 1; count <= CALLS; count++) {
              if (!(await time("click", { ref })).includes(`Count ${count}`)) throw new Error("A click was lost.");
              await time("snapshot", {});
            }
          }
        }
        for (const tool of ["click", "snapshot", "navigate"]) {
          const [own = 0, through = 0] = groups.map((group) => {
            const sorted = times.get(group + tool)?.toSorted((a, b) => a - b) ?? [];
            return sorted[sorted.length >> 1];
          });
          table[`${executor}: ${tool}, ${rows} rows`] = {
            "dedicated ms": own.toFixed(1),
            "extension ms": through.toFixed(1),
            ratio: (through / own).toFixed(2),
          };
        }
      }
      for (const group of groups) await call("close", { group });
    }
    console.table(table);
  } finally {
    await Promise.all([client.close(), everyday.close(), host.close()]);
    site.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

void main();
