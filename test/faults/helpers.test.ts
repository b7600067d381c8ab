// The processes that run scripts and parse documents can die, and the host can die under them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Parser } from "../../main/documents/parser";
import type { FromScript } from "../../main/scripting/messages";
import { ScriptThreads } from "../../main/scripting/threads";

const SOON = { timeout: 20_000 };

function helpers(file: string, isWanted = (_pid: number, parent: number) => parent === process.pid) {
  return execFileSync("ps", ["-axww", "-o", "pid=,ppid=,args="], { encoding: "utf8", maxBuffer: 1e8 })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([pid, parent, ...args]) => args.at(-1)?.endsWith(file) && isWanted(Number(pid), Number(parent)))
    .map(([pid]) => Number(pid));
}

async function startScript(threads: ScriptThreads, code: string) {
  const thread = await threads.take();
  const ending = new Promise<FromScript>((resolve) =>
    thread.start({ code }, (message) => {
      if (message.type === "call") thread.answer(message, { heldMs: 0, data: { tabs: [] } });
      if (message.type === "end") resolve(message);
    }),
  );
  return { thread, ending };
}

test("scripts fail when their process is killed, the next one runs, and the process ends with its last thread", async () => {
  const threads = new ScriptThreads(resolve("dist"));
  onTestFinished(() => threads.close());
  const waiting = "await new Promise((resolve) => setTimeout(resolve, 60000))";
  const scripts = [await startScript(threads, waiting), await startScript(threads, waiting)];
  process.kill(helpers("script-process.cjs")[0], "SIGKILL");
  for (const { ending } of scripts)
    expect(await ending).toMatchObject({
      failure: { code: "script_error", message: expect.stringMatching(/broke down.*SIGKILL/) },
    });

  const { thread, ending } = await startScript(threads, "6 * 7");
  expect(await ending).toMatchObject({ value: "42" });
  expect(helpers("script-process.cjs")).toHaveLength(1);
  thread.terminate();
  await expect.poll(() => helpers("script-process.cjs"), SOON).toEqual([]);
});

test("a document fails when its process is killed, and the one behind it is read", async () => {
  const parser = new Parser(resolve("dist"));
  onTestFinished(() => parser.close());
  await parser.sheets(Buffer.from("a,b"));
  process.kill(helpers("document-process.cjs")[0], "SIGKILL");
  // Given before the host can have heard of the kill.
  const [first, second] = ["a,b", "c,d"].map((text) => parser.sheets(Buffer.from(text)));
  await expect(first).rejects.toThrow("the reader broke down");
  expect(JSON.stringify(await second)).toContain('"c","d"');
});

test("a script that never stops computing ends when its host is killed", async () => {
  const host = spawn(process.execPath, [
    "-e",
    `const helper = require("node:child_process").fork("dist/script-process.cjs", { execArgv: [], serialization: "advanced" });
    helper.send({ thread: 1, type: "start", code: "console.log(1); for (;;);" });
    helper.once("message", () => console.log(String(helper.pid)));`,
  ]);
  const helper = Number(String((await once(host.stdout, "data"))[0]));
  const running = () => helpers("script-process.cjs", (pid) => pid === helper);
  expect(running()).toEqual([helper]);
  host.kill("SIGKILL");
  await expect.poll(running, SOON).toEqual([]);
});
