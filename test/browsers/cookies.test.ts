import { expect, test } from "vitest";
import { startSite } from "../site/server";
import { startTestHost } from "../support/host";

test("clearing a cookie also clears a partitioned one", async ({ onTestFinished }) => {
  const [host, site] = await Promise.all([startTestHost(), startSite()]);
  onTestFinished(() => host.close().finally(site.close));
  const { call } = await host.pair("Baker", { toolGroups: ["control", "debug"], approval: "never" });
  const url = site.page("Signed in", { "set-cookie": "berth=nine; Partitioned; Secure; Path=/" });
  await call("open", { group: "g", url });
  expect(await call("cookies", { url })).toContain("berth=nine");
  await call("cookies", { op: "clear", url, name: "berth" });
  expect(await call("cookies", { url })).toBe("No cookies.");
});
