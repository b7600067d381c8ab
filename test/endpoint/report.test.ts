import { mkdirSync, writeFileSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { VERSION } from "../../main/contract/version";
import { copy, expectAccessible, goToScreen, openDashboard } from "../support/dashboard";
import { startTestHost } from "../support/host";
import { startHostSite } from "../support/host-site";
import { startRemoteBrowser } from "../support/remote-browser";

// All that is private here has "zq" in it, which no word of the report has.
test("the report tells how things stand, and nothing that is private", async () => {
  const home = join(homedir(), "zq-user", "data");
  const [app, site, remote] = await Promise.all([startTestHost({ home }), startHostSite(), startRemoteBrowser()]);
  const { browser, page, faults } = await openDashboard(app.host.dashboardLink());
  onTestFinished(async () => {
    await Promise.all([browser.close(), app.close()]);
    await remote.stop();
    site.close();
  });
  const ask = (name, input) => app.dashboard.invoke(name, input);
  mkdirSync(join(homedir(), ".cursor"));
  writeFileSync(join(homedir(), ".cursor/mcp.json"), '{ "zq-key": zq-broken');
  await ask("secrets.save", { name: "zq_secret", site: "zq.example.test", value: "zq-value-123", username: "zq-me" });
  const settings = { engine: "compatible", compatibleUrl: "http://127.0.0.1:1/zq", compatibleModel: "zq-model" };
  await ask("assistant.configure", { settings, key: "sk-zq-key" });
  await ask("browsers.addProfile", { label: "zq profile" });
  const address = `${remote.socketUrl.replace("//", "//zq-login:zq-password@")}?token=zq-token`;
  await ask("browsers.addRemote", { label: "zq remote", address });
  const extension = await ask("browsers.pair", {});
  await ask("workflows.save", {
    json: JSON.stringify({ name: "zq flow", steps: [{ type: "goto", args: { url: site.url() } }] }),
  });

  const agent = await app.pair("zq agent");
  const group = "zq group";
  expect(await agent.call("open", { group, url: site.url("/welcome?user=zq&secret=zq-page-text") })).toContain(
    "zq-page-text",
  );
  for (const selector of ["#zq-one", "#zq-two"]) await agent.attempt("click", { group, selector, button: "zq" });
  await agent.attempt("navigate", { group, url: "file:///zq" });
  for (const name of ["zq_tool", "browser_zq"])
    await app.host.invoke({ agentId: agent.agent.id, ownerId: "zq" }, name, { zq: 1 });
  await ask("holds.set", { group, kind: "paused" });

  await goToScreen(page, "Settings");
  await page.getByText("Pilothouse was started as a command.").waitFor();
  const report = await copy(page, "a report");
  expect(await page.getByRole("dialog", { name: "The report is copied" }).locator("pre").textContent()).toBe(report);
  await expectAccessible(page);

  expect(report).not.toMatch(/zq|pht_|127\.0\.0\.1|[/\\@]/i);
  for (const text of [agent.token, extension.token, hostname(), "Welcome"]) expect(report).not.toContain(text);
  expect(report).toMatch(/- browser: fine, Chrom\w+ \d+\.\d+\.\d+\.\d+\n/);
  for (const line of [
    `Pilothouse: ${VERSION}, as command`,
    `System: ${process.platform} `,
    "Updates: no-feed, command",
    "app:cursor: failed (unreadable)",
    "profile: running, groups: 1",
    "profile: stopped, groups: 0",
    "- remote: ",
    "Agents: 1 (approval always 0, smart 1, never 0)",
    "Holds: on all none, on groups 1",
    "Workflows: 1, schedules: 0",
    "Secrets: 1",
    "Assistant's engine: compatible",
    "bad_argument in browser_click (failed): 2",
    "blocked_url in browser_navigate (denied): 1",
    "unknown_tool in an unknown tool (failed): 2",
  ]) {
    expect(report).toContain(line);
  }
  expect(faults).toEqual([]);
});
