import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { STEP_TITLES } from "../../main/contract/workflows/wording";
import { useStage } from "../renderer/stage";
import { choose, expectAccessible, goToScreen, openDashboard, press } from "../support/dashboard";

const stage = useStage();

const sourceOf = (name: string) => `// For the harbour office
{
  "name": "${name}",
  "params": { "port": "Gull Island" },
  "steps": [
    // The timetable
    { "type": "goto", "args": { "url": "https://ferries.example/" } },
    { "type": "type", "args": { "locator": { "role": "textbox", "name": "To" }, "text": "{{port}}" } }, // Slow
    { "type": "click", "args": { "locator": { "role": "button", "name": "Find" } } } /* Last */
  ],
  "verify": [{ "kind": "text_contains", "value": "Sailings to {{port}}" }]
}`;

async function startEditing(page: Page, name: string) {
  await goToScreen(page, "Workflows");
  await page.getByRole("link", { name }).click();
  await press(page, "Edit");
  await page.getByLabel("Workflow's name").waitFor();
}

async function saved(name: string) {
  const entry = await stage.app.dashboard.invoke("workflows.save", { json: sourceOf(name) });
  await startEditing(stage.page, name);
  return { entry, read: async () => (await stage.app.dashboard.invoke("workflows.source", entry)).json };
}

const row = (page: Page, sentence: string) => page.getByRole("button", { name: sentence });
const save = (page: Page) => press(page, "Save").then(() => page.getByRole("form", { name: "Run this" }).waitFor());

test("steps are changed, moved, added and removed by keyboard, and the comments stay", async () => {
  const { page } = stage;
  const { read } = await saved("Ferry");
  await row(page, "Click the “Find” button").press("Alt+ArrowUp");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Search");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add a step" }).press("Enter");
  await page.getByRole("menuitem", { name: "Wait for something" }).press("Enter");
  await expect.poll(() => page.locator("textarea:focus").count()).toBe(1);
  await page.keyboard.press("Control+s");
  await page.getByRole("alert").getByText("Step 3: “Text” must not be empty.").waitFor();
  await page.keyboard.type("Ready");
  await page.keyboard.press("Escape");
  await expect.poll(() => page.locator(":focus").textContent()).toContain("Wait until “Ready” shows");
  await page.getByRole("button", { name: "Remove step 2" }).press("Enter");
  await press(page, "Undo");
  await page.getByRole("button", { name: "Remove step 1" }).press("Enter");
  await row(page, "Ask for “port”").click();
  await page.getByLabel("Name in steps").fill("harbour");
  await save(page);

  expect(await page.getByRole("region", { name: "Steps" }).getByRole("listitem").allTextContents()).toEqual([
    "1Click the “Search” button",
    "2Wait until “Ready” shows",
    "3Type harbour into the “To” field",
  ]);
  expect(await read()).toMatch(/harbour office.*The timetable.*Search.*Last.*\{\{harbour.*Slow.*to \{\{harbour/s);
});

test("what was typed outlasts Esc, Back, another screen and a reload, even when it is not JSON", async () => {
  const { page } = stage;
  const { read } = await saved("Tides");
  const [tab, json] = [page.getByRole("tab", { name: "JSON" }), page.getByLabel("The workflow as JSON")];
  await tab.click();
  await json.fill("{ half a thou");
  await page.keyboard.press("Escape");
  await page.goBack();
  await goToScreen(page, "Settings");
  await page.reload();
  await goToScreen(page, "Workflows");
  await press(page, "Go on editing");
  await page.getByText("Line 1 is not valid JSON").waitFor();
  await tab.click();
  expect(await json.inputValue()).toBe("{ half a thou");
  await press(page, "Discard");
  await press(page.getByRole("dialog"), "Discard");
  await press(page, "Edit");
  await tab.click();
  expect(await json.inputValue()).toBe(await read());
});

test("a second window's Save never undoes the first's", async ({ onTestFinished }) => {
  const { page, app } = stage;
  const { entry, read } = await saved("Berths");
  const other = await openDashboard(app.host.dashboardLink());
  onTestFinished(() => other.browser.close());
  await startEditing(other.page, "Berths");
  await press(page, "Remove step 3");
  await other.page.getByLabel("Workflow's name").fill("Moorings");
  await save(other.page);
  await page.getByRole("list", { name: "Changes" }).getByText("Moorings").waitFor();
  expect(await page.getByRole("button", { name: "Save", exact: true }).isDisabled()).toBe(true);
  await expectAccessible(page);
  await press(page, "Combine with mine");
  await save(page);
  expect(await read()).toContain("Moorings");
  expect(await read()).not.toContain("Find");

  await press(page, "Edit");
  await page.getByLabel("Workflow's name").fill("Quays");
  await app.dashboard.invoke("workflows.save", { json: sourceOf("Piers"), replace: { ...entry, version: 3 } });
  await page.getByText("they cannot be combined").waitFor();
  await press(page, "Save mine as a copy");
  await page.getByRole("form", { name: "Run this" }).waitFor();
  const ids = (await app.dashboard.invoke("workflows.list", {})).map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(["piers", "quays"]));
});

test("every kind of step can be added, and a script has an editor", async () => {
  const { page } = stage;
  await goToScreen(page, "Workflows");
  await press(page, "Write or import");
  for (const [index, title] of Object.values(STEP_TITLES).entries()) {
    await press(page, "Add a step");
    await page.getByRole("menuitem", { name: title, exact: true }).click();
    await page.getByRole("group", { name: `Step ${index + 3}`, exact: true }).waitFor();
  }
  await page.getByRole("textbox", { name: "Script" }).fill("return 1;");
  await row(page, "Run a script of 1 line").waitFor();
  await choose(page, "Add a rule", "A result has enough items");
  await page
    .getByRole("group", { name: /^Rule \d/ })
    .getByLabel("Name of the result")
    .fill("table");
  await row(page, "Table has at least 1 item").waitFor();
  expect(await page.getByRole("main").innerText()).not.toMatch(/Not understood|Invalid|expected string|undefined/);
});
