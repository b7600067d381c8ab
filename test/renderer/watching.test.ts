import { readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { choose, expectAccessible, expectSentences, goToScreen, press } from "../support/dashboard";
import { MARKUP } from "../support/dashboard-shop";
import type { TestAgent } from "../support/host";
import { useStage } from "./stage";

const stage = useStage();
let cursor: TestAgent;
let codex: TestAgent;

beforeAll(async () => {
  cursor = await stage.app.pair("Cursor");
  codex = await stage.app.pair("Codex");
});

test("the log tells each action live, filters, and opens to arguments and result", async () => {
  const { page, shop } = stage;
  await goToScreen(page, "Action log");
  await page.getByText("No actions yet").waitFor();
  await cursor.call("open", { group: "order", url: shop.url("cart") });
  await cursor.call("click", { group: "order", selector: "#checkout" });
  await codex.attempt("click", { group: "order", selector: "#pay" });
  const refused = expect.stringMatching(/^Codex tried to click #pay/);
  await expectSentences(page).toEqual([
    refused,
    "Cursor clicked Checkout on shop.localhost",
    `Cursor opened ${shop.url("cart").replace("http://", "")}`,
  ]);

  await page.getByRole("listbox").press("ArrowDown");
  const details = page.getByRole("region", { name: "Action details" });
  await details.getByText(/^group_owned/).waitFor();
  await page.keyboard.press("ArrowDown");
  await details.getByText('"selector": "#checkout"').waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await details.waitFor({ state: "detached" });

  await page.getByLabel("Outcome").selectOption("Denied");
  await expectSentences(page).toEqual([refused]);
  await cursor.call("snapshot", { group: "order" });
  await codex.attempt("reload", { group: "order" });
  await expectSentences(page).toEqual([expect.stringMatching(/^Codex tried to reload the page/), refused]);
  await page.getByLabel("Agent", { exact: true }).selectOption("Cursor");
  await press(page, "Show all actions");
  await page.getByRole("searchbox").fill("CHECKOUT");
  await expectSentences(page).toEqual(["Cursor clicked Checkout on shop.localhost"]);
});

test("groups show their tabs and owner, and can be released, given away and closed", async () => {
  const { page, shop } = stage;
  await goToScreen(page, "Groups");
  await cursor.call("open", { group: "compare", url: shop.url("kettles") });
  await cursor.call("open", { group: "compare", url: shop.url("toasters") });
  const card = page.getByRole("region", { name: "Group compare" });
  await expect.poll(() => card.locator("li strong").allTextContents()).toEqual(["kettles", "toasters"]);
  await card.locator(".group-owner").getByText("Cursor").waitFor();
  await expectAccessible(page);

  await press(card, "Close tab kettles");
  await card.getByText("kettles", { exact: true }).waitFor({ state: "detached" });
  expect(await cursor.call("tabs", { group: "compare" })).not.toContain("kettles");

  await choose(card, "More for compare", "Release");
  await card.getByText("No owner").waitFor();
  await codex.call("snapshot", { group: "compare" });
  await card.locator(".group-owner").getByText("Codex").waitFor();
  await card.getByText("Codex looked at the page").waitFor();

  await choose(card, "More for compare", "Give to another agent");
  await page.getByLabel("New owner").selectOption("Cursor");
  await press(page, "Give group");
  await card.getByText("Waiting for Cursor").waitFor();
  expect((await codex.attempt("snapshot", { group: "compare" })).text).toMatch(/^group_owned/);

  await choose(card, "More for compare", "Close group");
  await press(card, "Close 1 tab");
  await card.waitFor({ state: "detached" });
  expect(await cursor.call("tabs")).not.toContain("toasters");
});

test("screenshots appear live, and can be viewed, saved and deleted", async () => {
  const { page, shop, app } = stage;
  await goToScreen(page, "Screenshots");
  await page.getByText("No screenshots yet").waitFor();
  for (const name of ["lamps", "rugs"]) {
    await cursor.call("open", { group: "gallery", url: shop.url(name) });
    await cursor.call("screenshot", { group: "gallery" });
  }
  await expect.poll(() => page.locator(".shot:has(img) strong").allTextContents()).toEqual(["rugs", "lamps"]);
  await expectAccessible(page);

  await page.getByRole("button", { name: /^rugs/ }).click();
  await page.getByAltText("Screenshot of rugs").waitFor();
  await page.keyboard.press("ArrowRight");
  const shown = await page.getByAltText("Screenshot of lamps").getAttribute("src");
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  expect(download.suggestedFilename()).toBe("screenshot-1.png");
  expect(`data:image/png;base64,${await readFile(await download.path(), "base64")}`).toBe(shown);

  await press(page, "Delete");
  await press(page.getByRole("dialog", { name: "Delete this screenshot?" }), "Delete");
  await page.getByAltText("Screenshot of rugs").waitFor();
  await press(page, "Close dialog");
  expect(await page.locator(".shot strong").allTextContents()).toEqual(["rugs"]);
  expect((await app.dashboard.invoke("screenshots.list", {})).items.map(({ title }) => title)).toEqual(["rugs"]);
});

test("what a page or an agent wrote stays text on every screen", async () => {
  const { page, shop, app } = stage;
  const agent = await app.pair(MARKUP);
  await agent.call("open", { group: MARKUP, url: shop.url("markup") });
  await agent.call("click", { group: MARKUP, selector: "#markup" });
  await agent.call("screenshot", { group: MARKUP });
  for (const screen of ["Groups", "Action log", "Screenshots", "Agents"]) {
    await goToScreen(page, screen);
    await page.locator(".screen-body").getByText(MARKUP).first().waitFor();
    expect(await page.locator("img[src=x]").count()).toBe(0);
  }
});
