// The CPU that the desktop app uses while no agent works, as a share of one core. The goal is under 1%. Linux only.
// npm run build && npx tsx test/bench/idle.ts
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startDesktopApp } from "./desktop-app";

const SPAN_S = 30;
/** By then the thumbnails have slowed down, and the garbage of the start has been collected. */
const SETTLE_MS = 40_000;

/** CPU time in hundredths of a second, of the app's processes and of the browser that it launched. */
function ticksUnder(pid: number, isBrowser = false, sums = { app: 0, browser: 0 }) {
  const [utime, stime] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  const inBrowser = isBrowser || readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("--remote-debugging-pipe");
  sums[inBrowser ? "browser" : "app"] += Number(utime) + Number(stime);
  const processes = String(execFileSync("ps", ["-e", "-o", "pid=,ppid="])).matchAll(/(\d+) +(\d+)/g);
  for (const [, child, parent] of processes) if (Number(parent) === pid) ticksUnder(Number(child), inBrowser, sums);
  return sums;
}

async function main() {
  const app = await startDesktopApp();
  async function measure(state: string) {
    const before = ticksUnder(app.pid);
    await sleep(SPAN_S * 1000);
    const after = ticksUnder(app.pid);
    const share = (part: "app" | "browser") => `${((after[part] - before[part]) / SPAN_S).toFixed(2)}%`;
    console.log(`${state.padEnd(32)} app ${share("app")}, its browser ${share("browser")}`);
  }
  try {
    for (const group of ["one", "two"]) await app.call("open", { group, url: app.url });
    await app.window.getByAltText("Live view of two").waitFor();
    await sleep(SETTLE_MS);
    await measure("window open on two thumbnails");
    await app.window.close();
    await sleep(2000);
    await measure("in the tray");
  } finally {
    await app.close();
  }
}

void main();
