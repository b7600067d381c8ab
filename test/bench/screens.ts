// How long each screen of the dashboard takes to show much data.
import { chromium } from "playwright-core";
import { findBrowser } from "../../main/browsers/find-browser";
import { askHost, findHost } from "../../main/clients/running-host";
import { openStore } from "../../main/store/store";
import { serveOddPages } from "./odd-pages";
import { median, serveWith } from "./serve";

const range = (count: number) => [...Array(count).keys()];

async function fill(home: string) {
  const store = openStore(home);
  const entry = { agentId: "a", agentName: "Cursor", tool: "browser_click", outcome: "ok", durationMs: 9 } as const;
  for (const n of range(20_000)) store.log.add({ ...entry, at: Date.now(), args: {}, acted: [], result: `Line ${n}` });
  for (const n of range(2000)) {
    store.siteFiles.save({ path: `/site${n >> 2}.test/p${n}/scripts/a.js`, content: "1", version: 0, author: "You" });
  }
  await store.close();
}

/** Goes to a screen, and gives the time until its last change was drawn, and its number of elements. */
const show = (hash: string) => `new Promise((resolve) => {
  const start = performance.now();
  let drawn = start, timer;
  const observer = new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => {
    drawn = performance.now();
    clearTimeout(timer);
    timer = setTimeout(() => (observer.disconnect(), resolve([drawn - start, document.querySelectorAll("*").length])), 500);
  })));
  observer.observe(document.body, { subtree: true, childList: true });
  location.hash = ${JSON.stringify(hash)};
})`;

export async function timeScreens(flags: string[], executablePath?: string) {
  const [host, site] = await Promise.all([serveWith({ flags, fill }), serveOddPages()]);
  const browser = await chromium.launch({ executablePath: executablePath ?? (await findBrowser({ home: host.home })) });
  try {
    const running = await findHost(host.home);
    const steps = range(30).map((n) => ({ type: "goto", args: { url: `${site.origin}/small/${n}` } }));
    for (const n of range(300)) {
      await askHost(running, "workflows.save", { json: JSON.stringify({ name: `Errand ${n}`, steps }) });
      if (n < 100) await askHost(running, "agents.pair", { name: `Agent ${n}` });
      if (n < 12) await host.call("open", { group: `Group ${n}`, url: `${site.origin}/small` });
      if (n < 60) await host.call("screenshot", { group: "Group 0" });
    }
    const page = await browser.newPage();
    await page.goto(await askHost(running, "status.link", {}));
    await page.getByRole("heading", { level: 1 }).waitFor();
    const hashes: string[] = await page.evaluate(`[...document.querySelectorAll("nav a")].map((link) => link.hash)`);
    const seen = Object.fromEntries(hashes.map((hash) => [hash, [] as number[][]]));
    for (const _ of range(3)) for (const hash of hashes.toReversed()) seen[hash].push(await page.evaluate(show(hash)));
    for (const [hash, each] of Object.entries(seen)) {
      console.log(hash.padEnd(20), `${median(each.map(([ms]) => ms)).toFixed(0)}, ${each[0][1]} elements`);
    }
  } finally {
    await browser.close();
    await host.close();
    site.close();
  }
}
