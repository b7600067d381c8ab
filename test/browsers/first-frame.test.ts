import { expect, onTestFinished, test } from "vitest";
import { startSite } from "../site/server";
import { hasDisplay } from "../support/browsers";
import { startWithChromium } from "../support/extension";

// Only a browser with a window and its ordinary flags drops them.
test.runIf(hasDisplay)("keys reach a new page whose first frame is late", async () => {
  const [{ agent, browser, target, close }, site] = await Promise.all([startWithChromium("cdp"), startSite()]);
  onTestFinished(() => close().finally(site.close));
  const { call } = agent;
  const group = "late";
  await call("open", { group, target, url: site.page("Drawn") });
  await call("screenshot", { group });
  const { processInfo } = await browser.root.send("SystemInfo.getProcessInfo");
  const painters = processInfo.filter(({ type }) => type === "GPU");
  expect(painters).toHaveLength(1);

  for (const html of ["<p>Words</p><input>", "<input>"]) {
    for (const { id } of painters) process.kill(id, "SIGSTOP");
    const resumed = new Promise((resolve) => setTimeout(resolve, 1000)).then(() => {
      for (const { id } of painters) process.kill(id, "SIGCONT");
    });
    await call("navigate", { group, url: site.page(html) });
    const reply = await call("type", { group, selector: "input", text: "1234" }).finally(() => resumed);
    expect(reply).toContain('"1234"');
  }
});
