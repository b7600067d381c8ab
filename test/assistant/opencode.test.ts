import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { OPENCODE } from "../support/assistant-model";
import { scratchFolder } from "../support/host";
import { PATIENT, useScene } from "./scene";
import { calls, engineSuite } from "./suite";

const scene = useScene();

/** The agents that this test's host has started. */
function agents() {
  const lines = String(execFileSync("ps", ["-A", "-ww", "-o", "ppid=,pid=,args="])).split("\n");
  return lines.flatMap((line) => {
    const [, parent, pid, port] = /^\s*(\d+)\s+(\d+) .*opencode\S* acp.* --port (\d+)/.exec(line) ?? [];
    return Number(parent) === process.pid ? { pid: Number(pid), port } : [];
  });
}

test("a check names the remedy for a missing program, and otherwise lists what OpenCode has", async () => {
  await scene.configure({ engine: "opencode", openCodeProgram: "no-such-opencode" });
  expect((await scene.ask("assistant.check", {})).checks).toMatchObject([
    { remedy: expect.stringContaining("Install OpenCode") },
  ]);

  await scene.configure({ engine: "opencode", openCodeProgram: OPENCODE, openCodeModel: "scripted/model" });
  const { checks, lists } = await scene.ask("assistant.check", {});
  expect(checks).toEqual([
    { title: "Installed", detail: expect.stringMatching(/^OpenCode \d/) },
    { title: "Signed in", detail: expect.stringContaining("scripted") },
    { title: "Browser tools", detail: expect.stringMatching(/^\d\d tools listed/) },
  ]);
  expect(lists).toMatchObject({ Models: ["scripted/model"], "MCP servers": ["assistant (connected)"] });
  expect(lists.Agents).toContain("build");
  expect(agents()).toEqual([]);
});

test("it can be started ahead, and its port needs a password", async () => {
  await scene.ask("assistant.start", {});
  expect((await fetch(`http://127.0.0.1:${agents()[0]?.port}/config`)).status).toBe(401);
});

const talk = engineSuite(scene);

test("a crash withdraws its request, gives a clear message and loses no history", async () => {
  const group = "crash";
  scene.model.will(
    { call: ["browser_open", { group, url: scene.site.url() }] },
    { call: ["site_run", { group, code: "1" }] },
  );
  await scene.ask("assistant.send", { ...talk, mode: "execute", text: "Before the crash" });
  await scene.approval();
  expect(agents()).toHaveLength(1);
  for (const { pid } of agents()) process.kill(pid, "SIGKILL");
  expect((await scene.ended(talk.id)).last.text).toMatch(/^OpenCode ended unexpectedly/);
  expect(await scene.ask("approvals.list", {})).toEqual([]);

  scene.model.will({ text: "After the crash" });
  expect((await scene.turn({ ...talk, text: "Go on" })).last.text).toBe("After the crash");
  expect(scene.model.last().said).toContain("Before the crash");
  await scene.ask("assistant.stop", {});
  expect(agents()).toEqual([]);
});

test("another ACP agent is only a command, and is told what went before", async () => {
  await scene.configure({ engine: "acp", acpCommand: `"${OPENCODE}" acp` });
  scene.model.will({ call: ["browser_tabs", {}] }, { text: "By command." });
  const { items, last } = await scene.turn({ ...talk, text: "List the tabs" });
  expect([calls(items).at(-1), last.text]).toEqual(["browser_tabs ok", "By command."]);
  expect(scene.model.last().said).toContain("Here is my plan.");
  expect(scene.model.last().tools).not.toContain("bash");
});

test("it attaches to a running `opencode serve`, without that one's shell", async ({ onTestFinished }) => {
  const env = { ...process.env, OPENCODE_SERVER_PASSWORD: "open sesame" };
  const server = spawn(OPENCODE, ["serve", "--port", "0"], { env, cwd: scratchFolder() });
  onTestFinished(async () => void (server.kill("SIGKILL") && (await once(server, "exit"))));
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output, PATIENT).toMatch(/http:\S+\n/);
  const settings = { engine: "opencode", openCodeUrl: /http:\S+/.exec(output)?.[0] } as const;
  await scene.configure(settings, "a wrong word");
  expect((await scene.ask("assistant.check", {})).checks).toMatchObject([{ detail: "OpenCode refused the password." }]);

  await scene.configure(settings, "open sesame");
  scene.model.will({ call: ["browser_tabs", {}] }, { text: "Attached." }, { text: "More", end: "hang" });
  const { id, items, last } = await scene.turn({ text: "List the tabs" });
  expect([calls(items), last.text]).toEqual([["browser_tabs ok"], "Attached."]);
  expect(scene.model.last().tools.filter((name) => !name.startsWith(`ph${id.slice(0, 8)}_`))).toEqual([]);

  await scene.ask("assistant.send", { id, text: "And more" });
  await expect.poll(async () => (await scene.read(id)).last.text, PATIENT).toBe("More");
  expect(scene.model.last().said).toContain("Attached.");
  await scene.ask("assistant.cancel", { id });
  await expect.poll(() => scene.model.last().isOpen, PATIENT).toBe(false);
  expect((await scene.ask("assistant.check", {})).lists.Conversations).toContain("List the tabs");
});
