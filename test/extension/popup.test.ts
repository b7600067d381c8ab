import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Site, startSite } from "../site/server";
import { pairBrowser } from "../support/bridge";
import { hasDisplay, offlineChromium } from "../support/browsers";
import { type EverydayChromium, eventually, startEverydayChromium } from "../support/extension-chromium";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";

describe.skipIf(!hasDisplay)("the popup", () => {
  let [site, host, browser, agent] = [] as unknown as [Site, TestHost, EverydayChromium, TestAgent];
  let pairing: Awaited<ReturnType<typeof pairBrowser>>;
  let popup: Awaited<ReturnType<typeof openPopup>>;

  /** Behind the person's tab, which is then the current one, as it is under the real popup. */
  async function openPopup() {
    const url = `${browser.home}/popup.html`;
    await browser.root.send("Target.createTarget", { url, background: true });
    const { session, evaluate, close } = await browser.attach(url);
    const text = () => evaluate("document.body?.innerText");
    const use = (find: string, act: string) =>
      eventually(() => evaluate(`{ const it = ${find}; if (it) { ${act} }; Boolean(it) }`), find);
    const byText = (tag: string, words: string) =>
      `[...document.querySelectorAll("${tag}")].find((it) => it.textContent === "${words}")`;
    return {
      evaluate,
      close,
      shows: (words: string) => expect.poll(text).toContain(words),
      press: (words: string) => use(byText("button:not([aria-disabled])", words), "it.click()"),
      choose: (words: string) =>
        use(
          byText("option", words),
          'it.selected = true; it.parentNode.dispatchEvent(new Event("change", { bubbles: true }))',
        ),
      async type(label: string, value: string) {
        await use(`${byText("label", label)}?.control`, "it.focus(); it.select()");
        await session.send("Input.insertText", { text: value });
      },
      async enter(label: string, value: string) {
        await this.type(label, value);
        await session.send("Input.dispatchKeyEvent", {
          type: "keyDown",
          key: "Enter",
          text: "\r",
          windowsVirtualKeyCode: 13,
        });
      },
    };
  }

  const strip = (): Promise<string[]> =>
    popup.evaluate(
      `chrome.tabGroups.query({}).then((groups) => groups.map(({ title, color }) => title + " " + color))`,
    );

  beforeAll(async () => {
    [site, host, browser] = await Promise.all([
      startSite(),
      startTestHost(),
      startEverydayChromium(offlineChromium, true),
    ]);
    agent = await host.pair("Scout", { approval: "never" });
    pairing = await pairBrowser(host.dashboard, []);
    await browser.root.send("Target.createTarget", {
      url: site.page(
        `<title>My cart</title><input aria-label="Coupon" value="half typed"><button onclick="say('Paid')">Pay</button>`,
      ),
    });
    popup = await openPopup();
  });
  afterAll(async () => {
    await Promise.all([host.close(), browser.close()]);
    site.close();
  });

  test("pairs by one link, and says what is wrong with another", async () => {
    await popup.shows("Not paired");
    await popup.enter("Pairing link", "https://example.com");
    await popup.shows("That is not a pairing link");
    await popup.enter("Pairing link", `${pairing.link}x`);
    await popup.shows("Refused");
    await popup.enter("Pairing link", ` Here it is: ${pairing.link} `);
    await popup.shows("Connected");
    await expect.poll(pairing.isConnected).toBe(true);
  });

  test("hands the current tab over as it is, and takes it back", async () => {
    await popup.shows("My cart");
    await popup.press("Hand over");
    await popup.shows("Scout can use it");
    const group = "127.0.0.1";
    expect(await agent.call("snapshot", { group })).toContain('"half typed"');
    expect(await agent.call("click", { group, selector: "button" })).toBe("Paid");
    await expect.poll(strip).toEqual([expect.stringMatching(/^127\.0\.0\.1 (?!grey)/)]);

    const waiting = agent.attempt("wait", { group, text: "never" });
    await popup.press("Take back");
    expect((await waiting).text).toMatch(/took .* back|^no_group/);
    expect((await agent.attempt("snapshot", { group })).text).toMatch(/^no_group/);
    await expect.poll(strip).toEqual([]);
    await popup.shows("My cart");
  });

  test("says that an agent can use the tab only while one can", async () => {
    await popup.press("Hand over");
    await popup.shows("Scout can use it");
    await popup.press("Disconnect");
    await popup.shows("No agent can use it until this browser connects");
    await popup.press("Connect");
    await popup.shows("Scout can use it");
    await agent.call("release", { group: "127.0.0.1" });
    await popup.shows("No agent has that now");
    await popup.press("Take back");
    await expect.poll(strip).toEqual([]);
  });

  test("keeps a name that was typed when it closes", async () => {
    await popup.type("Name for agents", "Kitchen");
    await popup.close();
    const labels = async () => (await host.dashboard.invoke("browsers.list", {})).map(({ label }) => label);
    await expect.poll(labels).toContain("Kitchen");
    popup = await openPopup();
    await popup.shows("Connected");
  });

  test("a tab that is dragged out of its group is taken back", async () => {
    await popup.press("Hand over");
    await expect.poll(strip).toHaveLength(1);
    await popup.evaluate("chrome.tabs.query({ active: true }).then(([{ id }]) => chrome.tabs.ungroup(id))");
    await expect.poll(() => agent.call("tabs")).not.toContain("My cart");
  });

  test("names the browser, chooses the executor, and lists what agents did", async () => {
    await host.dashboard.invoke("browsers.update", { id: pairing.id, grant: "everyone" });
    await popup.enter("Name for agents", "Study");
    await expect.poll(() => agent.call("targets")).toContain("Study");
    const group = "errand";
    const url = site.page(
      `<input aria-label="Code"><button onclick="say('trusted ' + event.isTrusted)">&lt;b&gt;Go</button>`,
    );
    await agent.call("open", { group, target: "Study", url });
    expect(await agent.call("click", { group, selector: "button" })).toBe("trusted true");
    await agent.call("type", { group, selector: "input", text: "hunter2000" });
    await agent.attempt("click", { group, selector: "#absent" });
    await agent.call("screenshot", { group });
    await popup.choose("Content script");
    await popup.shows("Simulated input");
    expect(await agent.call("click", { group, selector: "button" })).toContain("trusted false");

    for (const words of ["errand clicked <b>Go", "errand typed into Code", "not found"]) await popup.shows(words);
    expect(await popup.evaluate("document.body.innerHTML")).not.toContain("hunter2000");
    await expect.poll(() => popup.evaluate("document.querySelector('.screenshots img')?.naturalWidth")).toBe(480);
    await popup.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    expect(await popup.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))")).toEqual([]);
  });

  test("disconnects, connects again with its groups, and unpairs", async () => {
    await popup.press("Disconnect");
    await popup.shows("No agent can reach this browser");
    await expect.poll(pairing.isConnected).toBe(false);
    await popup.press("Connect");
    await expect.poll(pairing.isConnected).toBe(true);
    expect(await agent.call("snapshot", { group: "errand" })).toContain("trusted false");
    await popup.press("Unpair");
    await popup.shows("Unpair this browser?");
    await popup.press("Cancel");
    expect(await pairing.isConnected()).toBe(true);
    await popup.press("Unpair");
    await popup.press("Yes, unpair");
    await popup.shows("Not paired");
    await expect.poll(strip).toEqual([]);
  });
});
