import { readFileSync, readlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { readScripts } from "../../main/browsers/injected-scripts";
import { DedicatedBrowser } from "../../main/browsers/profile/dedicated";
import { launchBrowser } from "../../main/browsers/profile/launch";
import { renderEffects } from "../../main/contract/actions/render-effects";
import { renderSnapshot, renderText } from "../../main/contract/actions/render-reading";
import { NO_LIMITS } from "../../main/contract/sites";
import { CdpBrowser } from "../../main/engine/cdp/cdp-browser";
import { Engine } from "../../main/engine/engine";
import { startSite } from "../site/server";
import { hasDisplay, offlineChromium } from "../support/browsers";
import { refBefore, scratchFolder } from "../support/host";

const site = await startSite();
afterAll(() => site.close());
const assetsDir = resolve("dist");
const WAIT = { timeout: 20_000 };

const callsOf =
  (executor) =>
  (name, params = {}) =>
    executor.run(name, { group: "work", ...params }, { signal: AbortSignal.timeout(50_000) });
const folders = (home) => ({ profileDir: join(home, "profile"), downloadsDir: join(home, "downloads") });

function profile(home = scratchFolder()) {
  const options = { assetsDir, headless: true, findExecutable: async () => offlineChromium, ownPorts: () => [] };
  const browser = new DedicatedBrowser({ ...folders(home), ...options });
  onTestFinished(() => browser.close());
  const pid = () =>
    Number(
      readlinkSync(join(home, "profile", "SingletonLock"))
        .split("-")
        .at(-1),
    );
  return { browser, home, pid, run: callsOf(browser) };
}

/** An engine whose browser the test can also reach as the person would, past the engine. */
async function sharedBrowser(headless) {
  const scripts = await readScripts(assetsDir);
  const options = { ...folders(scratchFolder()), executable: offlineChromium, headless };
  let current: { launched: Awaited<ReturnType<typeof launchBrowser>>; port: CdpBrowser } | undefined;
  const connect = async () => {
    if (current) return current.port;
    const launched = await launchBrowser(options);
    current = {
      launched,
      port: await CdpBrowser.attach(launched.root, { scripts, ownPorts: () => [], isHeaded: !headless }),
    };
    launched.root.onClose(() => {
      current = undefined;
    });
    return current.port;
  };
  onTestFinished(() => current?.launched.close());
  const root = () => current.launched.root;
  const pages = async () =>
    (await root().send("Target.getTargets", {})).targetInfos.filter(({ type }) => type === "page");
  const pageAt = async (url) => (await pages()).find((page) => page.url === url);
  const sessionAt = async (url) => {
    const { targetId } = await pageAt(url);
    return root().child((await root().send("Target.attachToTarget", { targetId, flatten: true })).sessionId);
  };
  const engine = new Engine({ connect, ownPorts: () => [] });
  return { engine, run: callsOf(engine), root, pages, pageAt, sessionAt, isRunning: () => current !== undefined };
}

const told = ({ effects }) => renderEffects(effects);

test("a login in a session cookie lasts across a restart, and old tabs do not come back unasked", async () => {
  const first = profile();
  const login = site.page("Signed in", { "set-cookie": "crew=skipper; HttpOnly; Path=/" });
  await first.run("open", { url: login });
  await first.browser.close();
  const loads = site.requests.length;
  const { cookies } = await profile(first.home).run("cookies", { url: site.url("/") });
  expect(cookies).toMatchObject([{ name: "crew", value: "skipper", session: true }]);
  expect(site.requests.slice(loads)).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "a download keeps its name in a browser that was started with no locale",
  async () => {
    for (const name of ["LANG", "LC_ALL", "LC_CTYPE"]) vi.stubEnv(name, undefined);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { run } = profile();
    await run("open", { url: site.page('<a download="März.csv" href="data:text/csv,a">Fees</a>') });
    expect(told(await run("click", { selector: "a" }))).toMatch(/Downloaded "März.csv" to .*März.csv/);
  },
);

test("a profile that is open elsewhere is explained, and that browser is left alone", async () => {
  const first = profile();
  await first.run("open", { url: site.page("Still mine") });
  await expect(profile(first.home).run("open")).rejects.toMatchObject({
    code: "browser_unavailable",
    message: expect.stringContaining("close that window"),
  });
  expect(renderText(await first.run("get_text"))).toBe("Still mine");
});

test("after the browser is killed, the next call reopens the group and says so", async () => {
  const { browser, run, pid } = profile();
  await run("open", { url: site.page("First tab") });
  const ref = refBefore(told(await run("open", { url: site.page("<button>Second tab</button>") })), "Second tab");
  process.kill(pid(), "SIGKILL");
  await vi.waitFor(() => expect(browser.running).toBe(false), WAIT);
  const snapshot = renderSnapshot(await run("snapshot"));
  expect(snapshot).toMatch(/The browser had closed.*2 tabs reopened[\s\S]*Second tab/);
  expect(refBefore(snapshot, "Second tab")).not.toBe(ref);
  await expect(run("click", { ref })).rejects.toMatchObject({ code: "stale_ref" });
});

test("tabs that are reopening are listed once, with their addresses, even if the browser goes again", async () => {
  const { browser, run, pid } = profile();
  const urls = [site.page("First tab"), `${site.page("Second tab")}?delay=1000`];
  for (const url of urls) await run("open", { url });
  const listed = new Set<string>();
  browser.onChange(() =>
    listed.add(
      String(
        browser
          .groups()[0]
          .tabs.map(({ url }) => url)
          .sort(),
      ),
    ),
  );
  const kill = async () => {
    process.kill(pid(), "SIGKILL");
    await vi.waitFor(() => expect(browser.running).toBe(false), WAIT);
  };
  await kill();

  const loads = site.requests.length;
  const interrupted = run("wait", { text: "never" }).catch((error) => error);
  await vi.waitFor(() => expect(site.requests.length).toBeGreaterThan(loads), WAIT);
  await kill();
  await interrupted;

  expect(renderSnapshot(await run("snapshot"))).toMatch(/2 tabs reopened[\s\S]*Second tab/);
  expect([...listed]).toEqual([String(urls.toSorted())]);
});

test.runIf(process.platform === "linux")(
  "it opens no debugging port, and gives up none of a profile's protections",
  async () => {
    const { browser, pid } = profile();
    await browser.launch();
    // The test's wrapper puts its own flags first.
    const [, ours] = readFileSync(`/proc/${pid()}/cmdline`, "utf8").split("--user-data-dir");
    expect(ours).toContain("--remote-debugging-pipe");
    expect(ours).not.toMatch(
      /debugging-port|password-store|mock-keychain|popup-blocking|HttpsUpgrades|Partitioning|component-update/,
    );
    expect(ours.includes("--no-sandbox")).toBe(process.getuid() === 0);
  },
);

test("a link that is opened with the middle button stays under the caller's site rules", async () => {
  const { browser, run } = profile();
  await run("open", {
    url: site.page(`<a href="${site.foreignUrl("/forbidden")}" onauxclick="event.stopPropagation()">Out</a>`),
  });
  const limits = { ...NO_LIMITS, sites: [{ site: "localhost", verdict: "block" }] };
  const options = { signal: AbortSignal.timeout(50_000), limits };
  const result = await browser.run("click", { group: "work", selector: "a", button: "middle" }, options);
  expect(told(result)).toContain("kept from loading");
  expect(site.requests.join()).not.toContain("forbidden");
});

test("a crashed tab is told from a hung one, harms no other, and recovers", async () => {
  const { run, sessionAt } = await sharedBrowser(true);
  const url = site.page(`<button onclick="say('Works')">Try</button>`);
  await run("open", { group: "other", url: site.page("Unharmed") });
  await run("open", { url });
  const waiting = run("wait", { text: "never" }).catch((error) => error);
  (await sessionAt(url)).tell("Page.crash");
  expect(await waiting).toMatchObject({ code: "tab_crashed" });
  await expect(run("snapshot")).rejects.toMatchObject({ code: "tab_crashed" });
  expect(renderText(await run("get_text", { group: "other" }))).toBe("Unharmed");
  const ref = refBefore(told(await run("reload")), "Try");
  expect(told(await run("click", { ref }))).toBe("Works");
});

describe.runIf(hasDisplay)("in a window", () => {
  test("an agent works behind the person's tab, until it asks for the front", async () => {
    const { run, sessionAt } = await sharedBrowser(false);
    const popup = site.page("Popup");
    const opened = await run("open", {
      url: site.page(
        `<input aria-label="Name"><button onclick="say('Pressed')">Go</button><a href="${popup}" target="_blank">Out</a>`,
      ),
    });
    const person = await sessionAt("about:blank");
    const inPersonsTab = async (expression) => (await person.send("Runtime.evaluate", { expression })).result.value;
    await inPersonsTab("hidings = 0; document.onvisibilitychange = () => hidings++");
    await run("type", { ref: refBefore(told(opened), "Name"), text: "Tern" });
    expect(told(await run("click", { ref: refBefore(told(opened), "Go") }))).toBe("Pressed");
    expect((await run("screenshot")).width).toBeGreaterThan(600);
    await run("reload");
    expect(await inPersonsTab("[hidings, document.visibilityState].join()")).toBe("0,visible");
    await run("click", { selector: "a" });
    await vi.waitFor(async () => expect(await inPersonsTab("document.visibilityState")).toBe("visible"), WAIT);
    await run("activate");
    await vi.waitFor(async () => expect(await inPersonsTab("document.visibilityState")).toBe("hidden"), WAIT);
  });

  test("a tab that the person closes stays closed, and a browser that they close comes back", async () => {
    const { engine, run, root, pages, pageAt, isRunning } = await sharedBrowser(false);
    const [kept, closed] = [site.page("Kept"), site.page("Closed")];
    await run("open", { url: kept });
    await run("open", { group: "other", url: closed });
    await root().send("Target.closeTarget", { targetId: (await pageAt(closed)).targetId });
    await vi.waitFor(() => expect(engine.groups().map(({ name }) => name)).toEqual(["work"]), WAIT);
    await expect(run("snapshot", { group: "other" })).rejects.toMatchObject({ code: "no_group" });
    for (const { targetId } of await pages()) root().tell("Target.closeTarget", { targetId });
    await vi.waitFor(() => expect(isRunning()).toBe(false), WAIT);
    expect(renderSnapshot(await run("snapshot"))).toMatch(/browser had closed[\s\S]*Kept/);
  });
});
