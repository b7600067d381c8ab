import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { offlineChromium } from "./browsers";
import { scratchFolder } from "./host";

/** A Chromium that Pilothouse did not start, with a debugging port. */
export async function startRemoteBrowser() {
  const flags = ["--headless", "--remote-debugging-port=0", `--user-data-dir=${scratchFolder("remote")}`];
  const child = spawn(offlineChromium, [...flags, "--no-first-run", "--window-size=1280,860", "about:blank"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stderr })) {
    const socketUrl = /^DevTools listening on (\S+)/.exec(line)?.[1];
    if (!socketUrl) continue;
    child.stderr.resume();
    const address = `http://${new URL(socketUrl).host}`;
    return {
      socketUrl,
      address,
      async pageUrls() {
        const targets = (await (await fetch(`${address}/json/list`)).json()) as { type: string; url: string }[];
        return targets.filter(({ type }) => type === "page").map(({ url }) => url);
      },
      async stop() {
        child.kill();
        await exited;
      },
    };
  }
  throw new Error("Chromium opened no debugging port.");
}

export type RemoteBrowser = Awaited<ReturnType<typeof startRemoteBrowser>>;
