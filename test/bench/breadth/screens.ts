// How long each screen of the dashboard takes to show much data.
import { chromium } from "playwright-core";
import { openStore } from "../../../main/store/store";
import { serveOddPages, tableOf } from "./odd-pages";
import { type Rig, type Setting, startRig } from "./rig";
import { Table } from "./table";

const range = (count: number) => [...Array(count).keys()];

const LONG_TASK = "Long haul";

async function fill(home: string) {
  const store = openStore(home);
  const entry = { agentId: "a", agentName: "Cursor", tool: "browser_click", outcome: "ok", durationMs: 9 } as const;
  for (const n of range(20_000)) store.log.add({ ...entry, at: Date.now(), args: {}, acted: [], result: `Line ${n}` });
  const about = { agentId: "a", agentName: "Cursor" };
  for (const n of range(5000)) store.tasks.begin({ ...about, group: `Errand ${n}`, startedAt: Date.now() });
  const taskId = store.tasks.begin({ ...about, group: LONG_TASK, startedAt: Date.now() });
  for (const n of range(10_000)) {
    const step = { taskId, step: n + 1, group: LONG_TASK, target: `button "Row ${n}"` };
    store.log.add({ ...entry, ...step, at: Date.now(), args: {}, acted: [], result: `Reply ${n}` });
  }
  for (const n of range(2000)) {
    store.siteFiles.save({ path: `/site${n >> 2}.test/p${n}/scripts/a.js`, content: "1", version: 0, author: "You" });
  }
  await store.close();
}

/** Goes to a screen, and gives the time until its last change was drawn. */
const show = (hash: string) => `new Promise((resolve) => {
  const start = performance.now();
  let drawn = start, timer;
  const observer = new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => {
    drawn = performance.now();
    clearTimeout(timer);
    timer = setTimeout(() => (observer.disconnect(), resolve(drawn - start)), 300);
  })));
  observer.observe(document.body, { subtree: true, childList: true });
  location.hash = ${JSON.stringify(hash)};
})`;

async function crowd({ ask, call }: Rig, origin: string) {
  const steps = range(30).map((n) => ({ type: "goto", args: { url: `${origin}/small/${n}` } }));
  for (const n of range(300)) {
    await ask("workflows.save", { json: JSON.stringify({ name: `Errand ${n}`, steps }) });
    if (n < 100) await ask("agents.pair", { name: `Agent ${n}` });
    if (n < 12) await call("open", { group: `Group ${n}`, url: `${origin}/small` });
    if (n < 60) await call("screenshot", { group: "Group 0" });
  }
}

export async function screens(setting: Setting) {
  const [table, site] = [new Table(), await serveOddPages()];
  const browser = await chromium.launch({ executablePath: setting.browser });
  for (const column of ["little", "much"]) {
    const rig = await startRig(setting, column === "much" ? fill : undefined);
    const page = await browser.newPage();
    try {
      if (column === "much") await crowd(rig, site.origin);
      const url = site.urlOf(tableOf(column === "much" ? 5000 : 10));
      const plan = await rig.ask("workflows.plan", { goal: "table", params: { url } });
      const { id } = await rig.ask("workflows.start", { plan, screenshots: true });
      await rig.ask("workflows.trace", { id });
      const link = await rig.ask("status.link", {});
      await table.time("first load", column, () => page.goto(link).then(() => page.waitForSelector("h1")));
      const hashes: string[] = await page.evaluate(`[...document.querySelectorAll("nav a")].map((link) => link.hash)`);
      const run = `${hashes.find((hash) => hash.includes("workflows"))}?run=`;
      await rig.call("open", { group: "Short haul", url });
      const [task] = (await rig.ask("tasks.list", { group: column === "much" ? LONG_TASK : "Short haul" })).items;
      const details: Record<string, unknown> = { [run]: id, "#/tasks?id=": task.id };
      for (const _ of range(setting.rounds)) {
        for (const hash of [...hashes.toReversed(), ...Object.keys(details)])
          table.note(hash, column, await page.evaluate(show(`${hash}${details[hash] ?? ""}`)));
      }
      const exportButton = page.getByRole("button", { name: "Export", exact: true });
      await table.time("export of a task", column, () =>
        Promise.all([page.waitForEvent("download"), exportButton.click()]),
      );
    } finally {
      await page.close();
      await rig.close();
    }
  }
  await browser.close();
  site.close();
  table.print({ times: 3, ms: 100 });
}
