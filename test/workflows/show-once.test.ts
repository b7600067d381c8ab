// A person's input is played through a second connection to the browser, so that the page gets it as real input.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { Workflow } from "../../main/contract/workflows/workflow";
import { changedPhrase } from "../../main/engine/injected/record/changed-phrase";
import { scratchFolder, startTestHost, type TestHost } from "../support/host";
import { type RemoteBrowser, startRemoteBrowser } from "../support/remote-browser";
import { type Pages, planOf, runPlan, startPages } from "./support";

let app: TestHost;
let site: Pages;
let remote: RemoteBrowser;
let browser: Browser;
let target: string;

beforeAll(async () => {
  [app, site, remote] = await Promise.all([startTestHost(), startPages(), startRemoteBrowser()]);
  ({ id: target } = await app.dashboard.invoke("browsers.addRemote", { label: "Desk", address: remote.address }));
  browser = await chromium.connectOverCDP(remote.address);
  app.dashboard.subscribe("approvals.changed", (approvals) => {
    for (const { id } of approvals) app.dashboard.invoke("approvals.answer", { id, answer: "once" }).catch(() => {});
  });
});
afterEach(() => app.dashboard.invoke("recording.dismiss", {}));
afterAll(async () => {
  await browser?.close();
  await app?.close();
  await remote?.stop();
  site?.close();
});

const current = async () => (await app.dashboard.invoke("recording.get", {})).recording;
/** A script is quicker than a hand, and could overtake the look at the history that tells back from forward. */
const hasRecorded = (action: string) => expect.poll(async () => (await current())?.latest.at(-1)).toContain(action);
const types = ({ steps }: Workflow) => steps.map(({ type }) => type).join(" ");
const pageAt = (connection: Browser, url: string) =>
  connection
    .contexts()[0]
    ?.pages()
    .find((page) => page.url() === url);

async function record(path: string, html: string): Promise<Page> {
  const url = site.set(path, html);
  site.deeds.length = 0;
  await app.dashboard.invoke("recording.start", { url, target });
  const find = () => pageAt(browser, url);
  await expect.poll(find).toBeDefined();
  await find()?.waitForLoadState();
  await hasRecorded("opened");
  return find() as Page;
}

/** Playwright can lose a frame that returns from the back/forward cache, and a new connection finds it again. */
async function clickInFrame(url: string, text: string) {
  const connection = await chromium.connectOverCDP(remote.address);
  await pageAt(connection, url)?.frameLocator("iframe").getByText(text).click();
  await connection.close();
}

async function stop(params: string[] = []) {
  const { group } = await app.dashboard.invoke("recording.stop", {});
  return { ...(await app.dashboard.invoke("workflows.record", { group, params })), group, deeds: [...site.deeds] };
}

async function replay(workflow: Workflow, params = {}) {
  site.deeds.length = 0;
  const { status, reason } = await runPlan(app.dashboard, planOf(workflow, params));
  return { status, reason, deeds: [...site.deeds] };
}

test("a form becomes the same steps as an agent's, with no secret, and replays with other values", async () => {
  const page = await record(
    "/form",
    `<form onsubmit="did(new URLSearchParams(new FormData(this))).then(() => say('The berth is yours')); return false">
    <label>Boat <input name="boat" value="Old"></label> <label>Password <input name="key" type="password"></label>
    <label>Card number <input name="card"></label>
    <label>Dock <select name="dock"><option>North<option value="s">South</select></label>
    <label><input type="checkbox" name="power"> Power</label> <label>Note <textarea name="note"></textarea></label>
    <p>${'<input name="c" maxlength="1" size="1" aria-label="Digit" oninput="nextElementSibling?.focus()">'.repeat(4)}</p>
    <label>Crew <input name="crew"></label><button hidden></button></form>`,
  );
  const { keyboard } = page;
  await page.getByLabel("Boat").click();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("Pufx");
  await keyboard.press("Backspace");
  await keyboard.type("fin");
  for (const text of ["sea-anchor-77", "4242424242424242", "S"]) {
    await keyboard.press("Tab");
    await keyboard.type(text);
  }
  await page.getByText("Power").click();
  await page.getByLabel("Note").click();
  await keyboard.type("Late\nand wet");
  await keyboard.press("Tab");
  await keyboard.type("9173");
  await page.getByLabel("Crew").click();
  await keyboard.insertText("Zoë");
  await keyboard.press("Enter");
  await page.getByText("The berth is yours").waitFor();
  const { workflow, group, warnings } = await stop(["boat"]);
  expect(types(workflow)).toBe("goto type type type select type type type type press");
  expect(warnings).toEqual([]);
  expect(workflow.steps[1]?.args).toEqual({ locator: { role: "textbox", name: "Boat" }, text: "{{boat}}" });
  expect(workflow.verify).toContainEqual(expect.objectContaining({ value: "The berth is yours" }));
  const { items } = await app.dashboard.invoke("log.list", { group });
  const rows = await Promise.all(items.map(({ id }) => app.dashboard.invoke("log.get", { id })));
  const kept = JSON.stringify([workflow, rows.map(({ args, acted, result, seen }) => [args, acted, result, seen])]);
  expect(kept).not.toMatch(/sea-anchor|4242|"9173"/);

  const values = { boat: "Auk", password: "other-key-88", card_number: "5555555555554444", value: "2046" };
  expect(await replay(workflow, values)).toMatchObject({
    status: "verified",
    deeds: [
      "boat=Auk&key=other-key-88&card=5555555555554444&dock=s&power=on&note=Late%0Aand+wet&c=2&c=0&c=4&c=6&crew=Zo%C3%AB",
    ],
  });
});

test("a page cannot forge steps, and nothing is recorded in another tab or after Stop", async () => {
  const page = await record(
    "/forger",
    `<input aria-label="Name" id="who"><input type="checkbox" id="box" aria-label="Agree"><button id="b">Go</button>`,
  );
  await page.evaluate(`b.click(); box.click(); who.focus(); document.execCommand("insertText", false, "forged");
    b.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, composed: true }));
    who.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true })); history.pushState(0, "", "?moved");
    globalThis.pilothouseRecord?.('{"type":"released"}'); location.href = "/forger?again"`);
  await page.waitForURL(/again/);
  const other = await browser.contexts()[0]?.newPage();
  await other?.goto(`${site.origin}/forger?other`);
  await other?.getByRole("button").click();
  await other?.close();
  await page.getByLabel("Agree").click();
  const { workflow, group } = await stop();
  expect(workflow.steps.map(({ args }) => args)).toEqual([
    { url: `${site.origin}/forger` },
    { locator: { role: "checkbox", name: "Agree" }, text: "true" },
  ]);
  await page.getByRole("button").click();
  await app.dashboard.invoke("recording.dismiss", {});
  expect((await app.dashboard.invoke("log.list", { group })).items).toHaveLength(2);
});

test("the address bar, history, frames, dialogs and popups are recorded, and closing the tabs loses nothing", async () => {
  const framed = site
    .set("/framed", `<button onclick="did('framed')">Inside</button>`)
    .replace("127.0.0.1", "localhost");
  site.set("/popup", `<button onclick="did('popup').then(() => say('All aboard'))">Board</button>`);
  const page = await record(
    "/home",
    `<iframe src="${framed}"></iframe><button onclick="did(confirm('Sure?'))">Ask</button><a href="/popup" target="_blank">More</a>`,
  );
  await page.goto(site.set("/away", `<button onclick="history.back()">Return</button>`));
  await hasRecorded("went to");
  await page.goBack({ waitUntil: "commit" });
  await hasRecorded("went back");
  await page.goForward({ waitUntil: "commit" });
  await hasRecorded("went forward");
  await page.reload();
  await hasRecorded("reloaded");
  await page.getByText("Return").click();
  await page.getByText("Ask").waitFor();
  await clickInFrame(page.url(), "Inside");
  await expect.poll(() => site.deeds).toEqual(["framed"]);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByText("Ask").click();
  const [popup] = await Promise.all([page.waitForEvent("popup"), page.getByText("More").click()]);
  await expect.poll(async () => JSON.stringify(await app.dashboard.invoke("groups.list", {}))).toContain("/popup");
  await popup.getByText("Board").click();
  await popup.getByText("All aboard").waitFor();
  await popup.close();
  await page.close();
  await expect.poll(current).toMatchObject({ isStopped: true });
  const { workflow, deeds } = await stop();
  expect(types(workflow)).toBe("goto goto back forward reload click click click dialog click switch_tab click");
  const verify = [{ kind: "text_contains" as const, value: "All aboard" }];
  expect(await replay({ ...workflow, verify })).toMatchObject({ status: "verified", deeds });
});

test("double clicks, menus, twins, drags, uploads and editors replay as they were done", async () => {
  const file = join(scratchFolder(), "manifest.txt");
  writeFileSync(file, "rope");
  const page = await record(
    "/deck",
    `<style>li { position: relative; width: 99px } li ul { position: absolute; display: none; top: 100%; margin: 0; background: white } li:hover ul { display: block }</style>
    <ul><li><a href="#tools">Tools</a><ul><li><button onclick="did('polish')">Polish</button></ul></ul><br><br>
    <button ondblclick="did('knock')">Knock</button> <button onclick="did('first')">Ring</button> <button onclick="did('second')">Ring</button>
    <div id="crate" draggable="true">Crate</div><div id="hold" style="height: 60px"></div>
    <script>ondragover = () => false; ondrop = ({ target }) => { did(target.id); return false }</script>
    <canvas width="200" height="80" onpointerdown="this.x = event.offsetX" onpointerup="did(Math.round(event.offsetX - this.x))"></canvas>
    <button onclick="pick.click()">Attach</button><input type="file" id="pick" hidden onchange="files[0].text().then(did)">
    <div contenteditable aria-label="Log" id="log"><p>Calm sea today</p></div><p style="height: 40px">Nothing here</p>
    <button onclick="did(log.innerText).then(() => say('Noted in full'))">Note</button>`,
  );
  const done = (count: number) => expect.poll(() => site.deeds.length).toBe(count);
  await page.getByText("Tools").hover();
  await page.getByText("Polish").click();
  await page.getByText("Knock").dblclick();
  await page.getByText("Ring").last().click();
  await page.locator("#crate").dragTo(page.locator("#hold"));
  const canvas = page.locator("canvas");
  await canvas.dragTo(canvas, { sourcePosition: { x: 10, y: 10 }, targetPosition: { x: 90, y: 40 } });
  await done(5);
  await Promise.all([page.waitForEvent("filechooser"), page.getByText("Attach").click()]);
  // Playwright's own way makes up the events.
  const cdp = await page.context().newCDPSession(page);
  const { result } = await cdp.send("Runtime.evaluate", { expression: "pick" });
  await cdp.send("DOM.setFileInputFiles", { objectId: result.objectId, files: [file] });
  await done(6);
  await page.getByText("Calm sea").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" and fog");
  await page.getByRole("button", { name: "Note" }).click();
  await page.getByText("Noted in full").waitFor();
  const { workflow, deeds } = await stop();
  expect(types(workflow)).toBe("goto hover click double_click click drag drag upload type click");
  expect(deeds).toEqual([
    "polish",
    "knock",
    "second",
    "hold",
    "80",
    readFileSync(file, "utf8"),
    "Calm sea today and fog",
  ]);
  expect(await replay(workflow)).toMatchObject({ status: "verified", deeds });
});

test.each([
  ["a b c", "a b c d", { old: "", value: " d" }],
  ["one two three", "one 2 three", { old: "two", value: "2" }],
  ["go on, go on, stop", "go on, go up, stop", { old: "on, go on,", value: "on, go up," }],
  ["first last", "new first last", { old: "first", value: "new first" }],
  ["all of it", "other words", undefined],
])("the edit from %j to %j leaves the rest alone", (before, after, expected) => {
  expect(changedPhrase(before, after)).toEqual(expected);
});
