// What must hold for every engine.
import { expect, test } from "vitest";
import type { Item } from "../../main/contract/assistant";
import { PATIENT, type Scene } from "./scene";

export const SCRIPT = 'document.querySelector("h1").textContent = "Harbour master";';
export const calls = (items: Item[]) =>
  items.flatMap((item) => (item.kind === "tool" ? `${item.name} ${item.state}` : []));

/** Returns the one conversation that the tests carry on. */
export function engineSuite(scene: Scene) {
  const talk = { id: "" };
  const group = "harbour";
  const write = (path: string, content: string): [string, object] => [
    "site_write",
    { group, path, content, version: 0 },
  ];
  const saved = async () => (await scene.ask("scripts.list", {})).map(({ name }) => name);

  test("in plan mode it reads and plans, and a write is refused without a question", async () => {
    scene.model.will(
      { text: "Let me look.", call: ["browser_open", { group, url: scene.site.url() }] },
      { call: write("scripts/early.js", SCRIPT) },
      { call: ["site_todo", { group, todos: [{ text: "Rename the heading", status: "pending" }] }] },
      { call: write("plan.md", "1. Save a script") },
      { text: "Here is my plan." },
    );
    const { id, state, items, last } = await scene.turn({ text: "Rename the heading for good" });
    talk.id = id;
    expect(last).toEqual({ kind: "text", text: "Here is my plan." });
    expect(items[1]?.text).toBe("Let me look.");
    expect(calls(items)).toEqual(["browser_open ok", "site_write failed", "site_todo ok", "site_write ok"]);
    expect(scene.model.last().said).toContain("denied: in plan mode");
    expect(await saved()).toEqual(["plan.md"]);
    expect(state).toMatchObject({ plan: { text: "1. Save a script" }, todos: [{ text: "Rename the heading" }] });
    expect(state.tokens).toEqual({ input: 5000, output: 100, cached: 4500 });
    expect(scene.model.last().tools.filter((name) => !/(browser|site|workflow)_/.test(name))).toEqual([]);
  });

  test("an edited plan is approved, and leads to a userscript that survives a reload", async () => {
    scene.model.will(
      { call: write("scripts/title.js", SCRIPT) },
      { call: ["browser_reload", { group }] },
      { text: "Done." },
    );
    await scene.ask("assistant.review", { ...talk, answer: { verdict: "approve", text: "1. Save title.js" } });
    const approval = await scene.approval();
    expect(approval).toMatchObject({ agentName: "Assistant", summary: "save the script title.js" });
    expect(scene.model.last().said).toContain("1. Save title.js");
    await scene.ask("approvals.answer", { id: approval.id, answer: "once" });
    const { items, state } = await scene.ended(talk.id);
    expect(items.at(-2)).toMatchObject({ name: "browser_reload", text: expect.stringContaining("Harbour master") });
    expect([state.mode, state.plan]).toEqual(["execute", undefined]);
  });

  test("a denied tool never runs", async () => {
    scene.model.will(
      { call: ["site_run", { group, code: 'fetch("/submit", { method: "POST" })' }] },
      { text: "As you wish." },
    );
    await scene.ask("assistant.send", { ...talk, mode: "execute", text: "Submit" });
    await scene.ask("approvals.answer", { id: (await scene.approval()).id, answer: "deny" });
    await scene.ended(talk.id);
    expect(scene.model.last().said).toContain("the person refused");
    expect(scene.site.submissions).toEqual([]);
  });

  test("cancel stops a tool, and leaves no process", async () => {
    scene.model.will({ call: ["browser_wait", { group, ms: 25_000 }] }, { text: "Too late." });
    await scene.ask("assistant.send", { ...talk, text: "Wait" });
    await expect.poll(async () => calls((await scene.read(talk.id)).items), PATIENT).toContain("browser_wait running");
    await scene.ask("assistant.cancel", talk);
    const { items } = await scene.read(talk.id);
    expect(items.slice(-2)).toMatchObject([{ text: expect.stringMatching(/^cancelled/) }, { text: "Stopped." }]);
    await expect.poll(async () => (await scene.ask("assistant.status", {})).processes, PATIENT).toBe(0);
  });

  test("it resumes after a restart, and cancel stops the model", async () => {
    const { items: before } = await scene.read(talk.id);
    await scene.restart();
    expect((await scene.read(talk.id)).items).toEqual(before);
    scene.model.will({ text: "Thinking aloud", end: "hang" });
    await scene.ask("assistant.send", { ...talk, text: "Where were we?" });
    await expect.poll(async () => (await scene.read(talk.id)).last.text, PATIENT).toBe("Thinking aloud");
    for (const earlier of ["Rename the heading for good", "Here is my plan.", "title.js is now version 1"]) {
      expect(scene.model.last().said).toContain(earlier);
    }
    await scene.ask("assistant.cancel", talk);
    await expect.poll(() => scene.model.last().isOpen, PATIENT).toBe(false);
  });

  test.for([
    ["a wrong key", [{ status: 401 }], /refused .*key/],
    ["a lasting 429", Array(9).fill({ status: 429 }), /too many requests.*Try again in a while/],
    ["a cut stream", [{ text: "Half a sent", end: "early" }], /broke off/],
  ] as const)("%s gives a clear message", async ([name, answers, message]) => {
    scene.model.will(...answers);
    const { last } = await scene.turn({ ...talk, text: `Now ${name}` });
    expect(last).toEqual({ kind: "notice", isFailure: true, text: expect.stringMatching(message) });
  });

  test("a passing 429 is retried, and no failure has lost any history", async () => {
    scene.model.will({ status: 429 }, { text: "Back again." });
    const { items, last } = await scene.turn({ ...talk, text: "Go on" });
    expect(last.text).toBe("Back again.");
    expect(items).toContainEqual({ kind: "text", text: "Half a sent" });
    for (const earlier of ["Here is my plan.", "Now a wrong key", "Now a lasting 429", "Now a cut stream"]) {
      expect(scene.model.last().said).toContain(earlier);
    }
  });
  return talk;
}
