// Our share of the time to the assistant's first token, against a model that answers at once, and the time to cancel.
// With --opencode the times include OpenCode's own work.
// npm run build && npx tsx test/bench/first-token.ts [--opencode]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { askHost, findHost } from "../../main/clients/running-host";
import type { DashboardApi } from "../../main/contract/dashboard";
import { OPENCODE, openCodeEnvironment, startAssistantModel } from "../support/assistant-model";
import { startHostSite } from "../support/host-site";
import { median, timed } from "./serve";

const ROUNDS = 15;
const group = "bench";

async function main() {
  const home = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
  const [model, site] = await Promise.all([startAssistantModel(), startHostSite()]);
  const claude = { ANTHROPIC_API_KEY: "scripted", ANTHROPIC_BASE_URL: model.url };
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    PILOTHOUSE_HOME: home,
    ...claude,
    ...openCodeEnvironment(model.url),
  };
  const flags = ["serve", "--headless", "--port", "0"];
  const child = spawn(process.execPath, ["dist/cli.cjs", ...flags], { env });
  process.on("exit", () => child.kill());
  await once(child.stdout, "data");
  const host = await findHost(home);
  if (!host) throw new Error("The host did not start.");
  const ask: DashboardApi["invoke"] = (name, input) => askHost(host, name, input);

  let [id, after]: [string | undefined, number] = [undefined, 0];
  async function until(isMet: (progress: Awaited<ReturnType<typeof ask<"assistant.follow">>>) => boolean) {
    for (;;) {
      const progress = await ask("assistant.follow", { id: id ?? "", after });
      after = progress.revision;
      const failure = progress.changes.find(({ item }) => item.kind === "notice" && item.isFailure);
      if (failure) throw new Error(failure.item.text);
      if (isMet(progress)) return progress;
    }
  }
  async function say(text: string, isCancelled = false) {
    let isWorking = true;
    const firstToken = await timed(async () => {
      const sent = await ask("assistant.send", { id, text });
      id = sent.id;
      const { state } = await until(({ changes }) =>
        changes.some(({ index, item }) => index > sent.index && item.kind === "text"),
      );
      isWorking = state.isWorking;
    });
    if (isWorking && !isCancelled) await until(({ state }) => !state.isWorking);
    return firstToken;
  }
  async function time(name: string) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      model.will({ text: "Yes." });
      times.push(await say("Well?"));
    }
    console.log(`${name.padEnd(40)} first ${times[0]?.toFixed(1)} ms, median ${median(times).toFixed(1)} ms`);
  }

  try {
    if (process.argv.includes("--opencode")) {
      await ask("assistant.configure", { settings: { engine: "opencode", openCodeProgram: OPENCODE } });
    }
    // The model's own first answer is slow, and is not our share.
    const body = JSON.stringify({ model: "any", messages: [{ role: "user", content: "Hello" }] });
    await fetch(`${model.url}/v1/chat/completions`, { method: "POST", body }).then((response) => response.text());
    // As opening the screen does, with a moment to type.
    await ask("assistant.status", {});
    await sleep(2000);
    await time("No page");
    model.will({ call: ["browser_open", { group, url: site.url("/long") }] }, { text: "Open." });
    await say("Open it");
    await time("A long page, default context");
    model.will(...Array(40).fill({ call: ["browser_snapshot", { group }] }), { text: "Read." });
    await say("Read it forty times");
    await time("After 40 snapshots of 8 KB");

    model.will({ text: "On and on", end: "hang" });
    await say("Talk", true);
    const cancelled = await timed(async () => {
      await ask("assistant.cancel", { id: id ?? "" });
      while (model.last().isOpen || (await ask("assistant.status", {})).processes > 0) await sleep(1);
    });
    console.log(`${"Cancel, until no request and no process".padEnd(40)} ${cancelled.toFixed(1)} ms`);
  } finally {
    child.kill();
    await once(child, "exit");
    model.close();
    site.close();
    rmSync(home, { recursive: true });
  }
}

void main();
