// Tries an installed app: npx tsx build/smoke.ts /path/to/its/executable
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { appImageArgs } from "../main/clients/connectors/shim-command";
import { runScript } from "./run-script";
import { smokeTest } from "./smoke-test";

const CLI = `${process.platform === "darwin" ? "../Resources" : "resources"}/app.asar/dist/cli.cjs`;

runScript(async () => {
  assert(process.argv[2], "Name the app's executable.");
  const app = resolve(process.argv[2]);
  const cli = app.endsWith(".AppImage") ? appImageArgs(CLI) : [resolve(app, "..", CLI)];
  await smokeTest({ host: [app], cli: [app, ...cli] });
  console.log(`${app} starts, pairs an agent, runs scripts, and reads pages and documents.`);
});
