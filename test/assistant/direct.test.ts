import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { offlineChromium } from "../support/browsers";
import { scratchFolder, startTestHost } from "../support/host";
import { runCli } from "../support/host-cli";
import { KEY, useScene } from "./scene";
import { calls, engineSuite } from "./suite";

const scene = useScene();

test("without a key it says what is missing, and keeps no empty conversation", async () => {
  await expect(scene.ask("assistant.send", { text: "Hello" })).rejects.toThrow("needs a Claude key");
  expect(await scene.ask("assistant.list", {})).toEqual([]);
  await scene.configure({ engine: "claude" }, ` ${KEY}\n`);
  expect((await scene.ask("assistant.check", {})).checks).toEqual([
    { title: "The model calls tools", detail: expect.stringMatching(/^claude-sonnet-5-5\. /) },
  ]);
});

engineSuite(scene);

test("the key is sent and not stored in the clear, and the prompt is cached", () => {
  const { key, body } = scene.model.last();
  expect(key).toBe(KEY);
  expect(readFileSync(join(scene.app.home, "pilothouse.db"), "latin1")).not.toContain(KEY);
  const cached = '"cache_control":{"type":"ephemeral"}';
  expect(JSON.stringify(body.system)).toContain(cached);
  expect(JSON.stringify((body.messages as object[]).at(-1))).toContain(cached);
});

test("a call from an answer that lost its connection does not run", async () => {
  scene.model.will({ call: ["browser_open", { group: "dropped" }], end: "drop" });
  const { items, last } = await scene.turn({ text: "Open" });
  expect([calls(items), last.text]).toEqual([[], expect.stringMatching(/broke off|did not answer/)]);
});

test("an error inside a stream is told in the provider's words", async () => {
  const begun = { type: "message_start", message: { usage: { input_tokens: 1 } } };
  const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  scene.model.will({ events: [begun, overloaded], end: "early" });
  expect((await scene.turn({ text: "Hello" })).last.text).toBe("The model did not answer (Overloaded).");
});

test("a rejection's comment leads to another turn in plan mode, and a typed password is not kept", async () => {
  const group = "login";
  scene.model.will(
    { call: ["browser_open", { group, url: scene.site.url("/login") }] },
    { call: ["site_write", { group, path: "plan.md", content: "Sign in", version: 0 }] },
    { text: "Planned." },
  );
  const { id } = await scene.turn({ text: "Sign in" });
  const type: [string, object] = ["browser_type", { group, selector: "#secret", text: "hunter2-secret" }];
  scene.model.will({ call: ["browser_click", { group, selector: "button" }] }, { text: "Refused." });
  await scene.ask("assistant.review", { id, answer: { verdict: "reject", comment: "Not as root" } });
  expect(calls((await scene.ended(id)).items).at(-1)).toBe("browser_click failed");
  expect(scene.model.last().said).toContain("Not as root");

  scene.model.will({ call: type }, { text: "Typed." });
  const { items } = await scene.turn({ id, mode: "execute", text: "Type it" });
  expect(calls(items).at(-1)).toBe("browser_type ok");
  expect(JSON.stringify(items)).not.toContain("hunter2");
});

test("an OpenAI-compatible model gets pictures and not Claude's key, and its steps are bounded", async () => {
  await scene.configure({
    engine: "compatible",
    compatibleUrl: scene.model.url,
    compatibleModel: "local",
    mostSteps: 4,
  });
  const group = "local";
  scene.model.will(
    { call: ["browser_open", { group, url: scene.site.url("/second") }] },
    { call: ["browser_screenshot", { group }] },
    { call: ["made_up", {}] },
    ...Array(5).fill({ call: ["browser_tabs", {}] }),
  );
  const { items, last } = await scene.turn({ text: "Look" });
  expect(calls(items)).toEqual(["browser_open ok", "browser_screenshot ok", "made_up failed", "browser_tabs ok"]);
  expect(last.text).toContain("limit of 4 steps");
  expect(scene.model.last().said).toContain('"image_url"');
  expect(scene.model.last().key).not.toContain(KEY);
  // Another conversation's groups are not its own.
  expect(items.at(-2)?.text).not.toContain("login");
});

test("a model gets its answer back as it gave it, thoughts included, and broken arguments run nothing", async () => {
  const chunk = (delta: object) => ({ choices: [{ delta }] });
  const call = (index: number, args: string, more = {}) =>
    chunk({ tool_calls: [{ index, id: `x${index}`, function: { name: "browser_tabs", arguments: args }, ...more }] });
  const signed = { extra_content: { google: { thought_signature: "c2lnbmVk" } } };
  const thinking = [chunk({ reasoning_content: "Tabs " }), chunk({ reasoning_content: "first." })];
  scene.model.will(
    { events: [...thinking, call(0, "{}", signed), call(1, '{"group": ')] },
    { events: [chunk({ reasoning: "Not to be sent back." }), call(0, "{}")] },
    { text: "Listed." },
  );
  const { id, items } = await scene.turn({ text: "List" });
  expect(calls(items)).toEqual(["browser_tabs ok", "browser_tabs failed", "browser_tabs ok"]);
  const callId = expect.stringMatching(/^[a-z0-9]{9}$/);
  expect((scene.model.last().body.messages as object[]).slice(2, 5)).toMatchObject([
    { role: "assistant", reasoning_content: "Tabs first.", tool_calls: [{ id: callId, ...signed }, { id: callId }] },
    { role: "tool" },
    { role: "tool", content: expect.stringMatching(/^bad_argument: /) },
  ]);
  expect(scene.model.last().said).not.toContain("Not to be sent back");

  await scene.configure({ engine: "compatible", compatibleUrl: scene.model.url, compatibleModel: "another" });
  scene.model.will({ text: "Again." });
  await scene.turn({ id, text: "Again" });
  expect(scene.model.last().said).not.toMatch(/Tabs first|c2lnbmVk/);
});

test("a password is not kept in the reasoning that came before it was typed", async () => {
  const [group, text] = ["reasoned", "made-up-by-the-model"];
  const open = { name: "browser_open", arguments: JSON.stringify({ group, url: scene.site.url("/login") }) };
  const delta = { reasoning_content: `I will choose ${text}.`, tool_calls: [{ index: 0, id: "x", function: open }] };
  scene.model.will(
    { events: [{ choices: [{ delta }] }] },
    { call: ["browser_type", { group, selector: "#secret", text }] },
    { text: "Typed." },
  );
  const { items } = await scene.turn({ mode: "execute", text: "Sign up" });
  expect(calls(items)).toEqual(["browser_open ok", "browser_type ok"]);
  expect(JSON.stringify(items)).toContain("I will choose");
  expect(JSON.stringify(items)).not.toContain(text);
});

test("a script that fails after it has entered a password leaves its group, and not the password", async () => {
  const [group, text] = ["half-way", "told-in-the-message"];
  const code = `await page.goto("${scene.site.url("/login")}"); await page.fill("#secret", "${text}"); throw 1`;
  scene.model.will({ call: ["browser_run", { group, code }] }, { text: "It failed." });
  const { id } = await scene.turn({ mode: "execute", text: `Sign in with ${text}` });
  const stored = await scene.ask("assistant.follow", { id });
  expect(stored.state.groups).toEqual([group]);
  expect(JSON.stringify(stored)).not.toContain(text);
});

test("a card and an address's token reach the model, and not the stored conversation", async () => {
  const [group, card] = ["paying", "4242 4242 4242 4242"];
  const url = `${scene.site.url("/login")}?page=2&token=l1nk-t0ken`;
  scene.model.will(
    { call: ["browser_open", { group, url }] },
    { call: ["browser_type", { group, selector: "#secret", text: "737" }] },
    { call: ["browser_type", { group, selector: "#missing", text: "738" }] },
    { text: `I used ${card}.` },
  );
  const { id } = await scene.turn({ mode: "execute", text: `Use ${card}, CVC 737` });
  expect(scene.model.last().said).toMatch(/4242 4242.*l1nk-t0ken/s);
  await scene.restart();
  const { items, state } = await scene.read(id);
  expect(calls(items)).toEqual(["browser_open ok", "browser_type ok", "browser_type failed"]);
  expect(JSON.stringify([state.title, items])).not.toMatch(/4242 4242|\b73[78]\b|l1nk/);
  expect(JSON.stringify(items)).toContain("page=2&token=••••••");
});

test("getting ready sends the provider nothing", async () => {
  const before = scene.model.requests.length;
  for (const engine of ["compatible", "claude"] as const) {
    await scene.configure({ engine, compatibleUrl: scene.model.url, compatibleModel: "local" });
    await scene.ask("assistant.start", {});
  }
  expect(scene.model.requests).toHaveLength(before);
});

test("`pilothouse ask` plans with no host running, and then continues and acts", async () => {
  const [home, group] = [scratchFolder("ask"), "form"];
  const ask = (...args: string[]) =>
    runCli(home, ["ask", "--browser", offlineChromium, ...args], { ANTHROPIC_API_KEY: KEY });
  const open: [string, object] = ["browser_open", { group, url: scene.site.url("/form") }];
  const click: [string, object] = ["browser_click", { group, selector: "button" }];
  const plan: [string, object] = ["site_write", { group, path: "plan.md", content: "Press Send", version: 0 }];
  scene.model.will({ call: open }, { call: click }, { call: plan }, { text: "Planned.\u001b[2J" });
  expect(await ask("Send the form")).toEqual({
    code: 0,
    stdout: "Planned. [2J\n\nPress Send\n",
    stderr: expect.stringContaining("in plan mode"),
  });
  expect(scene.site.submissions).toEqual([]);

  scene.model.will({ call: open }, { call: click }, { text: "Sent." });
  expect(await ask("--continue", "--execute", "Go")).toMatchObject({ code: 0, stdout: "Sent.\n" });
  expect(scene.model.last().said).toContain("Send the form");
  expect(scene.site.submissions).toHaveLength(1);
});

test("`pilothouse ask` uses a running host with the environment's key, and fails as the model does", async () => {
  scene.model.will({ status: 401 });
  const { code, stderr } = await runCli(scene.app.home, ["ask", "Hello"], { ANTHROPIC_API_KEY: "sk-wrong" });
  expect([code, stderr, scene.model.last().key]).toEqual([
    1,
    expect.stringContaining("refused the API key"),
    "sk-wrong",
  ]);
  expect((await scene.ask("assistant.list", {}))[0]?.title).toBe("Hello");
});

test("the built command loads the engines that are another program, and says when that is missing", async () => {
  const home = scratchFolder("ask");
  const host = await startTestHost({ home });
  await host.dashboard.invoke("assistant.configure", {
    settings: { engine: "acp", acpCommand: "'no such agent' --acp" },
  });
  await host.close();
  expect(await runCli(home, ["ask", "Hello"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The program “no such agent” was not found. Install it"),
  });
});
