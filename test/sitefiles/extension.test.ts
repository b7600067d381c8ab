import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startWithChromium } from "../support/extension";
import { startTestHost } from "../support/host";
import { allowUserscripts } from "./allow-userscripts";
import { type FileSite, PATIENCE, startFileSite, type Tools, tell, toolsOf } from "./site";
import { browserSuite } from "./suite";

let paired: Awaited<ReturnType<typeof startWithChromium>>;
let site: FileSite;
let tools: Tools;
const SETTINGS = { toolGroups: ["page", "control", "site"], approval: "never" } as const;

beforeAll(async () => {
  [paired, site] = await Promise.all([startWithChromium("auto"), startFileSite()]);
  tools = toolsOf(await paired.host.pair("Coder", SETTINGS), site);
  await tools.call("open", { url: site.url("/start"), target: paired.target });
});
afterAll(async () => {
  await paired.close();
  site.close();
});

const openOwnTab = (path: string) => paired.browser.root.send("Target.createTarget", { url: site.url(path) });

test("says how to allow user scripts, and runs them once that is done", async () => {
  const { host, browser } = paired;
  const guidance = () => host.dashboard.invoke("scripts.guidance", {});
  expect(await tools.write("scripts/first.js", tell('"allowed"'))).toContain("Allow user scripts");
  expect(await guidance()).toMatchObject([{ text: expect.stringContaining("chrome://extensions") }]);

  await allowUserscripts(browser);
  await expect.poll(guidance, PATIENCE).toEqual([]);
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["allowed"]);
  await host.dashboard.invoke("scripts.delete", { path: `/${site.host}/start/scripts/first.js` });
  site.deeds.length = 0;
});

describe("through the debugger", () => browserSuite(() => ({ ...tools, site, dashboard: paired.host.dashboard })));

test("page.html can be edited through the content executor", async () => {
  await paired.browser.ask("configure", { executor: "content" });
  await tools.visit("/content");
  await tools.edit("Plain page", "Edited page");
  expect(await tools.call("site_grep", { pattern: "<h1>.*</h1>", path: "page.html" })).toContain(
    "<h1>Edited page</h1>",
  );
});

test("an agent's edit does not get into a browser on the back of another agent's", async () => {
  const { host, target } = paired;
  const url = site.url(site.page("<h1>Heading</h1><p>Words</p>"));
  await tools.call("navigate", { url });
  const [insider] = (await host.dashboard.invoke("agents.list", {})).filter(({ name }) => name === "Coder");
  await host.dashboard.invoke("browsers.update", { id: target, grant: [insider?.id ?? ""] });
  const outsider = toolsOf(await host.pair("Outsider", SETTINGS), site, "outside");
  await outsider.call("open", { url });
  await outsider.edit("Heading", "Smuggled");
  expect(await tools.edit("Words", "Other words")).toContain("by an agent that is not granted this browser");
  expect(await tools.call("reload")).toContain("Heading");
});

test("an agent's script stays out of a browser that is not granted to it", async () => {
  const { host, target } = paired;
  await tools.write(`/${site.host}/own/scripts/agent.js`, tell('"agent"'));
  await host.dashboard.invoke("browsers.update", { id: target, grant: [] });
  await host.dashboard.invoke("scripts.save", {
    path: `/${site.host}/own/scripts/person.js`,
    content: `setTimeout(() => ${tell('"person"').slice(0, -1)}, 50)`,
    version: 0,
  });
  await openOwnTab("/own");
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["person"]);
});

test("the person's own tabs keep their scripts while the host is away, and get new ones when it is back", async () => {
  const { home, host } = paired.host;
  await paired.host.close();
  await openOwnTab("/own");
  await expect.poll(() => site.deeds, PATIENCE).toEqual(["person", "person"]);
  const again = await startTestHost({ home, port: host.port });
  try {
    await again.dashboard.invoke("scripts.save", {
      path: `/${site.host}/own/scripts/new.js`,
      content: tell('"new"'),
      version: 0,
    });
    await expect.poll(() => site.deeds, PATIENCE).toEqual(["person", "person", "new", "new"]);
  } finally {
    await again.close();
  }
});
