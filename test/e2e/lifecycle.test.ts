import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openStore } from "../../main/store/store";
import { connectAgent, scratchFolder, startTestHost } from "../support/host";
import { pairByCli, serveByCli } from "../support/host-cli";
import { type HostSite, startHostSite } from "../support/host-site";

let site: HostSite;
beforeAll(async () => {
  site = await startHostSite();
});
afterAll(() => site.close());

test("a login, the token and the log all last across SIGTERM and a restart", async ({ onTestFinished }) => {
  const home = scratchFolder();
  const first = await serveByCli(home);
  onTestFinished(async () => void (await first.stop()));
  const pairing = await pairByCli(home);
  const before = await connectAgent(pairing);
  await before.call("open", { group: "g", url: site.url("/welcome?user=ada") });
  await before.call("screenshot", { group: "g" });
  expect(await first.stop()).toBe(0);

  const store = openStore(home);
  expect(store.log.list({ limit: 10 }).items.map(({ tool }) => tool)).toEqual(["browser_screenshot", "browser_open"]);
  expect((await store.gallery.list({ limit: 10 })).items).toHaveLength(1);
  await store.close();

  const second = await serveByCli(home);
  onTestFinished(async () => void (await second.stop()));
  const after = await connectAgent({ ...pairing, mcpUrl: `http://127.0.0.1:${second.port}/mcp` });
  expect(await after.call("open", { group: "g", url: site.url("/whoami") })).toContain("Cookie: login=ada");
});

test("the person launches and closes the browser, and an agent's next call brings it back", async ({
  onTestFinished,
}) => {
  const { dashboard, pair, close } = await startTestHost();
  onTestFinished(close);
  const states: string[] = [];
  dashboard.subscribe("status.changed", ({ browser }) => states.at(-1) !== browser.state && states.push(browser.state));
  await dashboard.invoke("browser.launch", {});
  const { call } = await pair();
  await call("open", { group: "g" });
  await dashboard.invoke("browser.close", {});
  await expect((await pair("Other")).call("open", { group: "g" })).rejects.toThrow(/^group_owned/);
  expect(await call("navigate", { group: "g", url: site.url() })).toContain("Harbour office");
  expect(states).toEqual(["starting", "running", "stopped", "running"]);
});

test("a missing browser is explained to the agent and to the person", async ({ onTestFinished }) => {
  const browserPath = join(scratchFolder(), "no-such-browser");
  const { dashboard, pair, close } = await startTestHost({ browserPath });
  onTestFinished(close);
  await expect((await pair()).call("open", { group: "g" })).rejects.toThrow(/^browser_unavailable: .*no-such-browser/);
  await expect(dashboard.invoke("browser.launch", {})).rejects.toThrow(browserPath);
  expect((await dashboard.invoke("status.get", {})).browser).toEqual({
    state: "stopped",
    problem: expect.stringContaining(browserPath),
  });
});
