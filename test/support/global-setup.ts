import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { TestProject } from "vitest/node";
import { buildAll } from "../../build/bundles";
import { hasDisplay } from "../../build/display";
import { installedElectron } from "../../build/electron-binary";
import { findBrowser, firstProgram, onPath } from "../../main/browsers/find-browser";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
    offlineChromium: string;
    offlineFlags: string[];
    electronPath: string;
    hasDisplay: boolean;
  }
}

const OFFLINE_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2, EXCLUDE ::1, EXCLUDE localhost, EXCLUDE *.localhost",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  // Tests stay out of the person's keychain.
  "--password-store=basic",
  "--use-mock-keychain",
];

async function writeOfflineChromium(folder: string) {
  const browser = await findBrowser({ home: resolve("node_modules/.cache/pilothouse") });
  const words = [browser, ...OFFLINE_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
  const path = join(folder, "chromium");
  await writeFile(path, `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`, { mode: 0o755 });
  return path;
}

async function startXvfb() {
  const program = await firstProgram(onPath("Xvfb"));
  if (!program) return undefined;
  const xvfb = spawn(program, ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(xvfb.stdout, "data", { signal: AbortSignal.timeout(30_000) });
  process.env.DISPLAY = `:${String(display).trim()}`;
  return xvfb;
}

export default async function setup(project: TestProject) {
  await buildAll();
  const scratch = await mkdtemp(join(tmpdir(), "pilothouse-"));
  project.provide("scratch", scratch);
  project.provide("offlineChromium", await writeOfflineChromium(scratch));
  project.provide("offlineFlags", OFFLINE_FLAGS);
  project.provide("electronPath", installedElectron() ?? "");

  // Tests get a scratch HOME, where X would no longer find the key to the person's display.
  if (process.env.DISPLAY) process.env.XAUTHORITY ??= join(homedir(), ".Xauthority");
  const xvfb = hasDisplay() ? undefined : await startXvfb();
  project.provide("hasDisplay", hasDisplay());

  return async () => {
    xvfb?.kill();
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
}
