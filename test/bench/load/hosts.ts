// The two entries, each with the probe inside and a channel to it.
import { fork, type StdioOptions, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { installedElectron } from "../../../build/electron-binary";
import { OFFLINE_FLAGS } from "../../support/global-setup";

const PROBE = resolve("test/bench/load/probe.cjs");
const stdio: StdioOptions = ["ignore", "ignore", "inherit", "ipc"];

interface Place {
  scratch: string;
  browser: string;
  env: NodeJS.ProcessEnv;
}

export function startServe({ browser, env }: Place) {
  const flags = ["serve", "--headless", "--port", "0", "--browser", browser];
  return fork("dist/cli.cjs", flags, { env, stdio, execArgv: ["--require", PROBE] });
}

/** With its window open, and its browser shown. */
export function startDesktop({ scratch, browser, env }: Place) {
  const electron = installedElectron();
  if (!electron) throw new Error("This needs Electron's binary: run `npx install-electron`.");
  const folder = join(scratch, "app");
  mkdirSync(folder);
  const main = [PROBE, resolve("dist/desktop.cjs")].map((path) => `require(${JSON.stringify(path)});`).join("\n");
  writeFileSync(join(folder, "main.cjs"), main);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "load", version: "1.0.0", main: "main.cjs" }));
  const flags = [...OFFLINE_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), "--log-level=3"];
  return spawn(electron, [...flags, folder, "--port=0", `--browser=${browser}`], { env, stdio });
}
