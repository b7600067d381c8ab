import { expect, test } from "vitest";
import { startWithChromium } from "../support/extension";
import { allowUserscripts } from "./allow-userscripts";
import { PATIENCE, startFileSite, tell } from "./site";

test("many scripts share few registrations, and a page runs only its own, in the order of their paths", async ({
  onTestFinished,
}) => {
  const [{ host, browser, close }, site] = await Promise.all([startWithChromium("auto"), startFileSite()]);
  onTestFinished(async () => {
    await close();
    site.close();
  });
  await allowUserscripts(browser);
  const own = ["[...rest]", "a/[...rest]", "a/b/[id]", "a/b/c"].map((route) => `/${site.host}/${route}`).sort();
  const others = Array.from({ length: 200 }, (_, n) => (n % 2 ? `/${site.host}/other/${n}` : `/site${n}.test/a/b/c`));
  await Promise.all(
    [...own, ...others].map((folder) => {
      const content = `(window.ran ??= []).push("${folder}"); if (ran.length === 1) setTimeout(() => { ${tell("ran.join()")} });`;
      return host.dashboard.invoke("scripts.save", { path: `${folder}/scripts/a.js`, content, version: 0 });
    }),
  );
  const sizes = (): Promise<number[]> =>
    browser.asExtension("chrome.userScripts.getScripts().then((all) => all.map(({ js }) => js.length - 1))");
  await expect.poll(async () => (await sizes()).reduce((sum, size) => sum + size, 0), PATIENCE).toBe(204);
  expect((await sizes()).length).toBeLessThan(70);
  await browser.root.send("Target.createTarget", { url: site.url("/a/b/c") });
  await expect.poll(() => site.deeds, PATIENCE).toEqual([own.join()]);
});
