// How much an open dashboard slows an agent that never stops to think. The goal is under 15%.
// npm run build && npx tsx test/bench/watching.ts
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { startDesktopApp } from "./desktop-app";
import { median } from "./serve";

const ROUNDS = 5;
const ROUND_MS = 3000;
const group = "bench";

const VIEWS: Record<string, (window: Page) => Promise<unknown>> = {
  thumbnail: (window) => window.getByAltText(`Live view of ${group}`).waitFor(),
  "large live view": async (window) => {
    await window.getByRole("button", { name: `Watch ${group}` }).click();
    await window.getByRole("dialog").getByRole("img").waitFor();
  },
  "action log": async (window) => {
    await window.keyboard.press("Escape");
    await window.getByRole("link", { name: "Action log" }).click();
    await window.getByRole("listbox").waitFor();
  },
  "window closed": (window) => window.close(),
};

async function main() {
  const app = await startDesktopApp();
  let tasks = 0;
  async function msPerTask() {
    const [start, before] = [performance.now(), tasks];
    while (performance.now() - start < ROUND_MS) {
      await app.call("navigate", { group, url: `${app.url}?${++tasks}` });
      await app.call("snapshot", { group });
      await app.call("fill", { group, fields: [{ selector: "#name", value: `Passenger ${tasks}` }] });
      await app.call("click", { group, selector: "#bicycle" });
      await app.call("click", { group, selector: "#book" });
    }
    return (performance.now() - start) / (tasks - before);
  }

  try {
    await app.call("open", { group, url: app.url });
    await msPerTask();
    const rounds: Record<string, number[]> = {};
    for (let round = 0; round < ROUNDS; round++) {
      const window = round === 0 ? app.window : await app.reopenWindow();
      for (const [view, show] of Object.entries(VIEWS)) {
        await show(window);
        await sleep(700);
        rounds[view] = [...(rounds[view] ?? []), await msPerTask()];
      }
    }
    for (const [view, times] of Object.entries(rounds)) {
      const slower = (median(times) / median(rounds["window closed"]) - 1) * 100;
      console.log(`${view.padEnd(16)} ${median(times).toFixed(0)} ms for five calls, ${slower.toFixed(1)}% slower`);
    }
  } finally {
    await app.close();
  }
}

void main();
