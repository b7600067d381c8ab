import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import { startTestHost } from "../support/host";
import { startRemoteBrowser } from "../support/remote-browser";

test("on a Mac, a click with Control is one with Command", async ({ onTestFinished }) => {
  const [host, remote] = await Promise.all([startTestHost(), startRemoteBrowser()]);
  onTestFinished(() => host.close().then(remote.stop));
  const { id: target } = await host.dashboard.invoke("browsers.addRemote", { label: "Mac", address: remote.address });
  const agent = await host.pair("Clicker");
  await agent.call("open", { group: "g", target });

  const bystander = await chromium.connectOverCDP(remote.address);
  onTestFinished(() => bystander.close());
  const pages = bystander.contexts()[0].pages();
  const held = "[event.ctrlKey && 'Control', event.metaKey && 'Command', event.shiftKey && 'Shift'].filter(Boolean)";
  for (const page of pages)
    await page.setContent(`<button onclick="keys.textContent = ${held}">Row</button><p id="keys">`);
  const click = () => agent.call("click", { group: "g", selector: "button", modifiers: ["Control", "Shift"] });
  expect(await click()).toContain("Control,Shift");

  for (const page of pages) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setUserAgentOverride", { userAgent: "Chrome", platform: "MacIntel" });
  }
  expect(await click()).toContain("Command,Shift");
});
