import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { offlineChromium } from "../support/browsers";
import { scratchFolder, startTestHost } from "../support/host";
import { PATIENCE, startFileSite, tell } from "./site";

test("scripts run in the tabs that the person opens in the dedicated profile", async () => {
  // A debugging port lets the test open tabs behind the host's back, as a person does.
  const browserPath = join(scratchFolder(), "chromium");
  writeFileSync(browserPath, `#!/bin/sh\nexec '${offlineChromium}' --remote-debugging-port=0 "$@"\n`, { mode: 0o755 });
  const [site, { dashboard, home, close }] = await Promise.all([startFileSite(), startTestHost({ browserPath })]);
  onTestFinished(() => close().then(site.close));
  await dashboard.invoke("browser.launch", {});
  const port = () => readFileSync(join(home, "profile/DevToolsActivePort"), "utf8").split("\n")[0];
  await expect.poll(port, PATIENCE).toMatch(/\d/);
  const [profile] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
  const open = async (path: string) => (await profile.newPage()).goto(site.url(path));
  const path = `/${site.host}/own/[name]/scripts/a.js`;

  await open("/own/before");
  await dashboard.invoke("scripts.save", { path, content: tell("__routeParams.name"), version: 0 });
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["before"]);
  await open("/own/after");
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["before", "after"]);

  await dashboard.invoke("scripts.enable", { path, enabled: false });
  await open("/own/off");
  await dashboard.invoke("scripts.save", {
    path: `/${site.host}/last/scripts/b.js`,
    content: tell('"last"'),
    version: 0,
  });
  await open("/last");
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["before", "after", "last"]);
  expect(await dashboard.invoke("groups.list", {})).toEqual([]);
});
