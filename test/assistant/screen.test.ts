import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { expectAccessible, goToScreen, openDashboard, press } from "../support/dashboard";
import { KEY, useScene } from "./scene";
import { SCRIPT } from "./suite";

const scene = useScene();
const group = "harbour";
let dashboard: Awaited<ReturnType<typeof openDashboard>>;

beforeAll(async () => {
  dashboard = await openDashboard(scene.app.host.dashboardLink());
});
afterEach(() => expect(dashboard.faults.splice(0)).toEqual([]));
afterAll(() => dashboard.browser.close());

async function say(text: string) {
  await dashboard.page.getByRole("textbox", { name: "Message" }).fill(text);
  await dashboard.page.keyboard.press("Enter");
}

test("a new user sets it up, edits the plan, allows the script and saves the work", async () => {
  const { page } = dashboard;
  await goToScreen(page, "Assistant");
  await press(page, "Set up");
  await page.getByLabel("API key", { exact: true }).fill(KEY);
  await press(page, "Save and check");
  await page.getByRole("img", { name: "Passed" }).waitFor();
  await expectAccessible(page);
  await press(page, "Save");

  const todos = [
    { text: "Rename the heading", status: "in_progress" },
    { text: "Reload and check", status: "pending" },
  ];
  scene.model.will(
    { text: "I will look at the page first.", call: ["browser_open", { group, url: scene.site.url() }] },
    { call: ["site_todo", { group, todos }] },
    {
      call: [
        "site_write",
        { group, path: "plan.md", content: "1. Save `title.js`\n2. **Reload** to check", version: 0 },
      ],
    },
    { text: "Here is my plan." },
    { call: ["site_write", { group, path: "scripts/title.js", content: SCRIPT, version: 0 }] },
    { call: ["browser_reload", { group }] },
    { text: "It is renamed." },
  );
  await say("Call the harbour office “Harbour master” from now on");
  await page.getByRole("region", { name: "Plan" }).waitFor();
  await page.getByText("0 of 2 done").waitFor();
  await expectAccessible(page);
  await press(page, "Edit");
  await page.getByRole("textbox", { name: "Plan" }).fill("1. Save it quietly");
  await goToScreen(page, "Agents");
  await goToScreen(page, "Assistant");
  await page.getByRole("region", { name: "Plan" }).getByText("Save it quietly").waitFor();
  await page.reload();
  await page.getByRole("region", { name: "Plan" }).getByText("Save it quietly").waitFor();
  await page.getByText("wrote the plan").waitFor();
  await press(page, "Approve");
  await press(page, "Allow once");
  await page.getByText("It is renamed.").waitFor();
  expect(scene.model.last().said).toContain("Save it quietly");
  expect(await page.getByRole("combobox", { name: "Mode" }).inputValue()).toBe("execute");
  await page.getByText("reloaded the page").click();
  await page.locator("pre", { hasText: "Harbour master" }).waitFor();
  await page.getByText("7K tokens in (90% cached), 140 out").waitFor();

  await press(page, "Context");
  await page.getByRole("switch", { name: "The page's contents" }).click();
  await page.locator("pre", { hasText: "pageContents" }).waitFor();
  await expectAccessible(page);
  await press(page, "Done");
  await press(page, "Save as workflow");
  await page.getByRole("dialog").getByText("127.0.0.1").first().waitFor({ state: "attached" });
  await press(page, "Cancel");
});

test("streamed Markdown brings no HTML, picture or script link, and Stop ends it", async () => {
  const { page } = dashboard;
  const picture = scene.site.url("/submit");
  const text = `**Bold** <img src="${picture}"> ![leak](${picture}) [run](javascript:alert(1)) <b>raw</b>\n\n| a |\n|-|\n| 1 |`;
  scene.model.will({ text, end: "hang" });
  await press(page, "New");
  await say("Show me");
  const log = page.getByRole("log");
  await log.getByRole("cell", { name: "1" }).waitFor();
  expect(await log.locator("strong").allTextContents()).toEqual(["Bold"]);
  expect(await log.locator("img, b, a").count()).toBe(0);
  await press(page, "Stop");
  await log.getByText("Stopped.").waitFor();
  expect(scene.site.submissions).toEqual([]);
  await page.getByRole("button", { name: /^Call the harbour/ }).click();
  await log.getByText("It is renamed.").waitFor();
});

test("the box shows the host's mode, New forgets the place, and a deleted conversation closes", async () => {
  const { page } = dashboard;
  const [mode, where] = ["Mode", "Where"].map((name) => page.getByRole("combobox", { name }));
  await press(page, "New");
  await where.selectOption(group);
  await mode.selectOption("execute");
  scene.model.will({ call: ["browser_click", { group, ref: "e9999" }] }, { status: 401 });
  await say("Order it");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  expect(await page.locator(".chat-sentence").allTextContents()).toEqual([
    "tried to click an element · this group was never shown the element",
  ]);
  const [{ id }] = await scene.ask("assistant.list", {});
  await mode.selectOption("plan");
  await expect.poll(() => mode.inputValue()).toBe("plan");
  await goToScreen(page, "Agents");
  await goToScreen(page, "Assistant");
  scene.model.will(
    { call: ["browser_click", { group, selector: "#next" }] },
    { call: ["site_write", { group, path: "plan.md", content: "Order one", version: 2 }] },
    { text: "Shall I?" },
  );
  await press(page, "Try again");
  await page.getByRole("region", { name: "Plan" }).waitFor();
  await page.getByText("in plan mode you may only").waitFor();
  expect(await mode.inputValue()).toBe("plan");

  await scene.ask("assistant.delete", { id });
  await page.getByText("What can I do for you?").waitFor();
  expect(await page.getByRole("button", { name: "Approve" }).count()).toBe(0);
  expect([await mode.inputValue(), await where.inputValue()]).toEqual(["plan", ""]);
});

test("an unsent message outlives a reload, outside the browser's storage, and names the files that it lost", async () => {
  const { page } = dashboard;
  const box = page.getByRole("textbox", { name: "Message" });
  await box.fill("My password is half-typed-7");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "dues.csv", mimeType: "text/csv", buffer: Buffer.from("a") });
  const window = await page.evaluate(() => sessionStorage.getItem("pilothouse.window") ?? "");
  const held = async () => JSON.stringify(await scene.app.dashboard.invoke("assistant.unsent", { window }));
  await expect.poll(held).toContain("dues.csv");
  await page.reload();
  await page.getByText(/No longer attached.*dues\.csv/).waitFor();
  expect(await box.inputValue()).toBe("My password is half-typed-7");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("half-typed");
  await box.fill("");
});

test("a paired agent's plan is rejected with a comment, and then approved", async () => {
  const { page } = dashboard;
  const agent = await scene.app.pair("Scout", { toolGroups: ["page", "control", "site"], planMode: true });
  const click = async () => (await agent.attempt("click", { group: "scout", selector: "button" })).text;
  await agent.call("open", { group: "scout", url: scene.site.url("/controls") });
  await agent.call("site_write", { group: "scout", path: "plan.md", content: "Ring twice", version: 0 });
  await press(page, "Review the plan");
  await press(page, "Reject…");
  await page.getByLabel("What should change?").fill("Once is enough");
  await press(page, "Reject the plan");
  await expect.poll(click).toContain("Once is enough");
  await page.getByText("has written a plan").waitFor({ state: "detached" });

  await agent.call("site_write", { group: "scout", path: "plan.md", content: "Ring once", version: 1 });
  await press(page, "Review the plan");
  await press(page, "Edit");
  await page.getByRole("textbox", { name: "Plan" }).fill("Ring softly");
  await press(page, "Later");
  await press(page, "Review the plan");
  await press(page, "Approve");
  await expect.poll(click).not.toContain("plan mode");
  expect(await agent.call("site_read", { group: "scout", path: "plan.md" })).toContain("Ring softly");
});
