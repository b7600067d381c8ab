import { expect, test } from "vitest";
import { pairBrowser } from "../support/bridge";
import { firefoxPath } from "../support/browsers";
import { eventually } from "../support/extension-chromium";
import { startEverydayFirefox } from "../support/extension-firefox";
import { KEY, useScene } from "./scene";

const scene = useScene();

// WebDriver cannot reach into the sidebar, so its page is opened behind the person's tab.
test.skipIf(!firefoxPath)("Firefox's sidebar page works in the person's tab", async ({ onTestFinished }) => {
  await scene.configure({}, KEY);
  const { link, isConnected } = await pairBrowser(scene.app.dashboard);
  const { send, home, close } = await startEverydayFirefox(firefoxPath, link, false, true);
  onTestFinished(close);
  await eventually(isConnected, "the extension to connect");
  const [{ context }] = (await send("browsingContext.getTree", {})).contexts;
  const tab = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.navigate", { ...tab, url: scene.site.url("/controls"), wait: "complete" });
  await send("browsingContext.navigate", { context, url: `${home}/panel.html`, wait: "complete" });
  const evaluate = async (expression: string) =>
    (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result?.value;
  const shown = () => expect.poll(() => evaluate("document.body.innerText"));

  await shown().toMatch(/^Controls.*What can I do/s);
  const click: [string, object] = ["browser_click", { group: "127.0.0.1", selector: "button:first-of-type" }];
  const plan: [string, object] = ["site_write", { group: "127.0.0.1", path: "plan.md", content: "Ring", version: 0 }];
  scene.model.will({ call: plan }, { text: "Shall I?" }, { call: click }, { text: "It has rung." });
  const button = (name: string) =>
    `[...document.querySelectorAll("button:not([aria-disabled])")].find((it) => it.textContent === "${name}")`;
  const press = (name: string) => eventually(() => evaluate(`{ const it = ${button(name)}; it?.click(); !!it }`), name);
  await evaluate(`{ const field = document.querySelector("textarea");
    Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(field, "Ring the bell");
    field.dispatchEvent(new Event("input", { bubbles: true })); }`);
  await press("Send");
  await shown().toContain("The plan needs your approval");
  await press("Approve");
  await shown().toMatch(/licked “Ring”.*It has rung/s);
  expect(scene.model.last().said).toContain("Bell rung");
});
