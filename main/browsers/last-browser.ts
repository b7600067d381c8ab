import { execFile } from "node:child_process";
import { readlink } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const PATIENCE_MS = 20_000;

/** Chromium names the process that has a profile in a link, except on Windows. */
async function commandOfHolder(profileDir: string): Promise<string> {
  const pid = (await readlink(join(profileDir, "SingletonLock"))).split("-").at(-1) ?? "";
  return (await promisify(execFile)("ps", ["-ww", "-o", "args=", "-p", pid])).stdout;
}

/** The browser of a host that has died takes a moment to quit, and would turn a new one away meanwhile. */
export async function outwaitLastBrowser(profileDir: string): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const command = await commandOfHolder(profileDir).catch(() => "");
    if (!command.includes("--remote-debugging-pipe")) return;
  }
}
