// Playwright is the specification: each script must give the same result in it and in browser_run.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DISTINCT_EXECUTORS, type Executor } from "../control/executors";
import { offlineChromium } from "../support/browsers";
import { IS_FULL_RUN } from "../support/full-run";
import { scratchFolder, type TestAgent } from "../support/host";
import { startScriptSite } from "./site";

let browser: Browser;
let site: Awaited<ReturnType<typeof startScriptSite>>;
const file = join(scratchFolder(), "papers.txt");

beforeAll(async () => {
  writeFileSync(file, "In order");
  [browser, site] = await Promise.all([chromium.launch({ executablePath: offlineChromium }), startScriptSite()]);
});
afterAll(() => Promise.all([browser.close(), site.close()]));

const SCRIPTS: Record<string, [path: string, body: string]> = {
  "texts, counts and attributes": [
    "/",
    `const items = page.getByRole("listitem");
    return [await page.title(), page.url(), await items.count(), await items.allInnerTexts(), await items.allTextContents(),
      await items.last().getAttribute("data-id"), await items.first().getAttribute("none"), await page.textContent("h1"),
      await page.innerText("h1"), await page.innerText("pre"), await page.innerText("tbody"), await items.nth(1).innerHTML(),
      await Promise.all((await items.all()).map((item) => item.locator("b").innerText())), await page.locator(".none").allInnerTexts()];`,
  ],
  "dates, numbers and order in a locale": [
    "/",
    `return [new Date(2027, 2, 5).toLocaleDateString("en-GB"), new Date(0).toLocaleString("de", { month: "long", timeZone: "UTC" }),
      (1234.5).toLocaleString("de-DE", { minimumFractionDigits: 2 }), NaN.toLocaleString("en"),
      ["b", "a10", "Ä", "a9"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }))];`,
  ],
  "filters and combinations": [
    "/",
    `const rows = page.locator("tr");
    await rows.filter({ hasText: /gull/i }).getByRole("button", { name: "hire" }).click();
    return [await out(), await rows.filter({ has: page.getByText("4", { exact: true }) }).count(),
      await page.locator("tr", { hasNotText: "Auk" }).count(), await rows.filter({ hasNot: page.locator("th") }).count(),
      await page.locator("h1").or(page.locator("pre")).count(), await page.getByRole("link").and(page.locator("[target]")).innerText(),
      await rows.locator(page.getByRole("cell").first()).allInnerTexts(), await page.locator("td:has-text('Auk') >> .. >> td").count()];`,
  ],
  "the older methods take the first match": [
    "/",
    `await page.click("text=Hire");
    const [first, all] = [await page.$("li"), await page.$$("li")];
    return [await out(), await first.innerText(), all.length, await page.$(".none"), await (await all[2].$("b")).textContent(),
      await (await page.waitForSelector("li")).getAttribute("data-id")];`,
  ],
  "a locator with two matches is refused": [
    "/",
    `return [await page.getByText("Hire").click().then(() => "clicked", () => "refused"), await out()];`,
  ],
  "a timeout can be caught": [
    "/",
    `const name = (error) => error.name;
    return [await page.locator(".none").click({ timeout: 100 }).catch(name), await page.locator("h1").waitFor({ state: "hidden", timeout: 100 }).catch(name),
      await page.locator(".none").innerText({ timeout: 100 }).catch(name), await page.waitForURL("**/none", { timeout: 100 }).catch(name)];`,
  ],
  "a form": [
    "/form",
    `await page.getByLabel("Name").fill("Bo"); await page.getByPlaceholder("berth").pressSequentially("B7");
    await page.getByLabel("Note").click(); await page.keyboard.type("one\\ntwo"); await page.keyboard.press("Backspace"); await page.keyboard.insertText("é");
    const size = page.getByLabel("Size");
    const chosen = [await size.selectOption("Large"), await size.selectOption({ index: 0 }), await size.selectOption({ label: "Medium" })];
    await page.getByLabel("Agree").check(); await page.check("[name=deck]");
    const states = [await page.isChecked("[name=agree]"), await size.inputValue(), await page.getByTestId("fixed").isEditable(), await page.getByText("Locked").isDisabled(),
      await page.locator(".none").isVisible(), await page.locator("h1").isHidden(), await size.locator("option").allTextContents()];
    await page.getByLabel("Name").press("Enter"); await page.waitForURL(/submit/);
    return [chosen, states, await page.getByRole("status").innerText()];`,
  ],
  "keys for a focused button, and the number pad": [
    "/controls",
    `await page.getByText("Bell").focus(); await page.keyboard.type(" ");
    const rung = await out();
    await page.getByLabel("Signal").press("NumpadAdd");
    const added = await out();
    await page.keyboard.press("NumpadEnter");
    return [rung, added, await out()];`,
  ],
  "focus, clear and shortcuts": [
    "/form",
    `await page.getByLabel("Name").focus(); await page.keyboard.press("ControlOrMeta+a"); await page.keyboard.type("Cy");
    const typed = await page.inputValue("[name=name]"); await page.getByLabel("Name").clear();
    await page.getByLabel("Agree").focus(); await page.keyboard.press("Space");
    return [typed, await page.inputValue("[name=name]"), await page.getByLabel("Agree").isChecked()];`,
  ],
  "navigation and history": [
    "/",
    `const [response] = await Promise.all([page.waitForNavigation(), page.getByText("Next page").click()]);
    const seen = [response.status(), page.url()]; await page.goBack(); seen.push(await page.title()); await page.goForward(); await page.reload();
    await page.waitForLoadState("networkidle"); await page.waitForURL((url) => url.pathname === "/second");
    const missing = await page.goto(origin + "/missing");
    return [seen, missing.status(), missing.ok()];`,
  ],
  "a navigation that comes late": [
    "/",
    `await page.getByText("Leave later").click(); await page.waitForNavigation(); return page.url();`,
  ],
  "an element that comes late": [
    "/controls",
    `await page.getByText("Summon").click(); await page.getByRole("button", { name: "Late" }).click(); return out();`,
  ],
  "a sleep for a timer": [
    "/timer",
    `await page.getByRole("button").click(); await page.waitForTimeout(2500); return out();`,
  ],
  "the pointer": [
    "/controls",
    `const seen = []; const then = async (action) => { await action; seen.push(await out()); };
    await then(page.getByText("Knock", { exact: true }).dblclick()); await then(page.hover("text=Lamp")); await then(page.getByText("Bell").click({ modifiers: ["Shift"] }));
    await page.keyboard.down("Shift"); await page.hover("text=Lamp"); await then(page.getByText("Bell").click()); await page.keyboard.up("Shift");
    await then(page.locator("#crate").dragTo(page.locator("#hold"))); await then(page.locator("#pad").click({ position: { x: 20, y: 30 } }));
    const box = await page.locator("#pad").boundingBox();
    await page.mouse.move(box.x + 10, box.y + 50); await page.mouse.down(); await page.mouse.move(box.x + 90, box.y + 50, { steps: 5 }); await then(page.mouse.up());
    await then(page.mouse.click(box.x + 5, box.y + 50));
    return [seen, box];`,
  ],
  dialogs: [
    "/controls",
    `const seen = [];
    page.once("dialog", (dialog) => { dialog.accept(); }); await page.getByText("Sail").click(); seen.push(await out());
    page.once("dialog", async (dialog) => { await dialog.dismiss(); }); await page.getByText("Sail").click(); seen.push(await out());
    page.on("dialog", (dialog) => { seen.push([dialog.type(), dialog.message(), dialog.defaultValue()]); return dialog.accept("Tern"); });
    await page.getByText("Christen").click(); seen.push(await out()); await page.getByText("Warn").click();
    return [seen, await out()];`,
  ],
  responses: [
    "/controls",
    `const coming = page.waitForResponse((it) => it.url().includes("/api") && it.request().method() === "POST");
    await page.getByText("Fetch").click(); const response = await coming;
    const [request] = await Promise.all([page.waitForRequest("**/api?n=*"), page.getByText("Fetch").click()]);
    return [response.status(), response.url(), request.method()];`,
  ],
  "popups and new pages": [
    "/",
    `const [popup] = await Promise.all([page.waitForEvent("popup"), page.getByText("New tab").click()]);
    await popup.waitForLoadState(); const seen = [popup.url(), await popup.innerText("h1"), await page.innerText("h1")];
    const other = await page.context().newPage(); await other.goto(origin + "/form");
    seen.push(page.context().pages().map((each) => each.url()), page.context().pages()[1] === popup); await popup.close();
    return [seen, popup.isClosed(), page.context().pages().length];`,
  ],
  "downloads and uploads": [
    "/",
    `const coming = page.waitForEvent("download"); await page.getByText("Report").click(); const download = await coming;
    const seen = [download.suggestedFilename(), await download.failure(), typeof (await download.path())];
    await page.goto(origin + "/controls"); await page.locator("#file").setInputFiles(file); await page.getByText("In order").waitFor(); await page.reload();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose").click()]);
    await chooser.setFiles(file); await page.getByText("In order").waitFor();
    return [seen, await out()];`,
  ],
  frames: [
    "/framed",
    `const frame = page.frameLocator("iframe"); await frame.getByText("Bell").click();
    const named = page.frame("inner"); const seen = [await frame.locator("#out").innerText()]; await named.press("[aria-label]", "x");
    return [seen, await named.innerText("#out"), page.frames().map((each) => [each.name(), each.url()]),
      await page.locator("iframe").contentFrame().locator("#pad").boundingBox()];`,
  ],
  evaluate: [
    "/",
    `await page.waitForFunction(() => document.title);
    return [await page.evaluate(({ n }) => document.title + n, { n: 1 }), await page.evaluate("1 + 2"), await page.$eval("li", (item, key) => item.dataset[key], "id"),
      await page.$$eval("b", (all) => all.map((it) => Number(it.textContent))), await page.locator("h1").evaluate(async (it) => it.tagName)];`,
  ],
  "frames and evaluate": [
    "/framed",
    `const inner = page.frame("inner"); const frame = page.frameLocator("iframe"); await inner.waitForFunction(() => typeof say === "function");
    await inner.evaluate((text) => say(text), "Within");
    return [await inner.evaluate("document.title"), await frame.locator("#out").evaluate((it) => it.textContent + window.name),
      await frame.locator("div").evaluateAll((all) => all.map((it) => it.id)), await inner.$$eval("h9", (all) => all.length + document.title),
      await page.locator("iframe").evaluate((it) => it.name + document.title)];`,
  ],
  "URL, its parameters and timers": [
    "/",
    `const url = new URL("../a b?x=1&x=2#top", page.url()); url.searchParams.set("x", "é &"); url.pathname += "/c";
    await new Promise((resolve) => setTimeout(resolve, 5));
    return [url, url.host, [...url.searchParams], String(new URLSearchParams({ a: 1, b: "c d" })), atob(btoa("tide"))];`,
  ],
};

async function inPlaywright(code: string) {
  const context = await browser.newContext();
  return new Function(`return ${code}`)()(await context.newPage()).finally(() => context.close());
}

/** The content executor answers no dialog and uploads no file. */
const NEEDS_DEBUGGER = /dialog|upload/;
const SAMPLE = /^(texts|a form|navigation and|frames|popups)/;

describe.each(DISTINCT_EXECUTORS)("%s", (name, start) => {
  let executor: Executor;
  let agent: TestAgent;
  beforeAll(async () => {
    executor = await start();
    agent = await executor.host.pair("Scripter", { toolGroups: ["page", "control", "debug"], approval: "never" });
  });
  afterAll(() => executor.close());

  const scripts = Object.entries(SCRIPTS)
    .filter(([title]) => name === "dedicated" || IS_FULL_RUN || SAMPLE.test(title))
    .filter(([title]) => !(/content|firefox/.test(name) && NEEDS_DEBUGGER.test(title)));

  test.each(scripts)("%s", async (group, [path, body]) => {
    const code = `async (page) => {
      const [origin, file] = ${JSON.stringify([site.origin, file])};
      const out = () => page.locator("#out").innerText();
      await page.goto(origin + "${path}");
      return { result: await (async () => { ${body} })() };
    }`;
    const [theirs, reply] = await Promise.all([
      inPlaywright(code),
      agent.call("run", { group, code, target: executor.target }),
    ]).finally(() => agent.attempt("close", { group }));
    expect(theirs.result).toBeDefined();
    expect(JSON.parse(reply.split("Output:\n")[1] ?? reply)).toEqual(JSON.parse(JSON.stringify(theirs)));
  });
});
