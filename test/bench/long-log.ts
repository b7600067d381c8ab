// The action log at 100,000 entries of realistic size, in the desktop app.
// npm run build && npx tsx test/bench/long-log.ts
import { openStore } from "../../main/store/store";
import { startDesktopApp } from "./desktop-app";

const ENTRIES = 100_000;

async function fill(home: string) {
  const store = openStore(home);
  const common = { agentId: "a", agentName: "Cursor", tool: "browser_click", outcome: "ok", durationMs: 9 } as const;
  for (let number = 1; number <= ENTRIES; number++) {
    const result = "A line of the page. ".repeat(number % 100);
    const where = { group: "shop", site: "shop.example", target: `link "Item ${number}"` };
    store.log.add({ ...common, ...where, at: Date.now(), args: { ref: `e${number}` }, acted: [], result });
    if (number % 5000 === 0) store.log.flush();
  }
  await store.close();
}

async function time(name: string, work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  console.log(`${name.padEnd(44)} ${Math.round(performance.now() - start)} ms`);
}

/** Scrolls ten rows in each frame, and gives the time between frames. */
const SCROLL = `(async () => {
  const list = document.querySelector("[role=listbox]");
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 400; ) {
    list.scrollTop += 360;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b).map(Math.round);
})()`;

const EXPORT = `(async () => {
  let next;
  do ({ next } = await pilothouse.invoke("log.export", { format: "csv", before: next }));
  while (next);
})()`;

async function main() {
  const app = await startDesktopApp(fill);
  const { window } = app;
  const shows = (number: number) => window.getByText(`Item ${number}`, { exact: true }).waitFor();
  try {
    await time("open the log", () => window.keyboard.press("2").then(() => shows(ENTRIES)));
    const gaps = await window.evaluate(SCROLL);
    console.log(`${"frames while scrolling".padEnd(44)} median ${gaps[200]} ms, p95 ${gaps[380]} ms`);
    await time("search that reads every entry", () =>
      window.evaluate(`pilothouse.invoke("log.list", { search: "no such text" })`),
    );
    await time("export all as CSV", () => window.evaluate(EXPORT));
  } finally {
    await app.close();
  }
}

void main();
