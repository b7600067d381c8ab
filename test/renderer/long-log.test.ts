import { expect, test } from "vitest";
import { openStore } from "../../main/store/store";
import { expectSentences, goToScreen, PATIENCE, press } from "../support/dashboard";
import { scratchFolder } from "../support/host";
import { useStage } from "./stage";

const ENTRIES = 100_000;
const sentence = (number: number) => `Cursor clicked Item ${number} on shop.example`;

const stage = useStage(async () => {
  const home = scratchFolder("data");
  const store = openStore(home);
  const common = { agentId: "gone", agentName: "Cursor", tool: "browser_click", site: "shop.example", durationMs: 9 };
  for (let number = 1; number <= ENTRIES; number++) {
    const target = `link "Item ${number}"`;
    store.log.add({ ...common, at: Date.now(), target, outcome: "ok", args: {}, acted: [], result: "" });
  }
  await store.close();
  return home;
});

test("a long log loads as it is scrolled, draws only what shows, and holds still under new entries", async () => {
  const { page, app } = stage;
  await goToScreen(page, "Action log");
  await expectSentences(page).toContain(sentence(ENTRIES));

  const list = page.getByRole("listbox");
  const scrollToRow = (row: number) =>
    list.evaluate((element, top) => {
      element.scrollTop = top;
      return element.scrollTop === top;
    }, row * 36);
  await expect.poll(() => scrollToRow(1000), PATIENCE).toBe(true);
  await expectSentences(page).toContain(sentence(ENTRIES - 1000));
  expect(await list.getByRole("option").count()).toBeLessThan(60);

  const row = list.getByText(sentence(ENTRIES - 1005));
  const before = await row.boundingBox();
  await (await app.pair("Codex")).call("tabs");
  await expect.poll(() => list.evaluate((element) => element.scrollTop), PATIENCE).toBe(1001 * 36);
  await expect.poll(() => row.boundingBox(), PATIENCE).toEqual(before);
  await press(page, "Newest");
  await expectSentences(page).toContain("Codex listed its tabs");
});

test("search reaches the oldest entry", async () => {
  await goToScreen(stage.page, "Action log");
  await stage.page.getByRole("searchbox").fill('"item 1"');
  await expectSentences(stage.page).toEqual([sentence(1)]);
});
