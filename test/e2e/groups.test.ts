import { afterAll, beforeAll, expect, test } from "vitest";
import type { Group } from "../../main/contract/dashboard/groups";
import { connectAgent, startTestHost, type TestAgent, type TestHost } from "../support/host";
import { type HostSite, startHostSite } from "../support/host-site";

let host: TestHost;
let site: HostSite;
let ada: TestAgent;
let ben: TestAgent;
beforeAll(async () => {
  [host, site] = await Promise.all([startTestHost(), startHostSite()]);
  [ada, ben] = await Promise.all([host.pair("Ada"), host.pair("Ben")]);
});
afterAll(async () => {
  await host.close();
  site.close();
});

const shown = async (name: string) =>
  (await host.dashboard.invoke("groups.list", {})).find((group) => group.name === name);

test("a group is its token's alone until it is released", async () => {
  const group = "research";
  await ada.call("open", { group, url: site.url() });
  for (const tool of ["open", "snapshot", "close", "tabs", "release", "activate"]) {
    await expect(ben.call(tool, { group }), tool).rejects.toThrow(/^group_owned/);
  }
  await ben.call("release");
  expect(await ben.call("tabs")).not.toContain(group);
  expect(await (await connectAgent(ada, "older")).call("get_text", { group })).toContain("Harbour office");

  await ada.call("release", { group });
  expect(await shown(group)).toMatchObject({ owner: undefined, tabs: [{ title: "Harbour" }] });
  expect(await ben.call("get_text", { group })).toContain("Harbour office");
  await expect(ada.call("get_text", { group })).rejects.toThrow(/^group_owned/);
});

test("another group's tab is out of reach by its id", async () => {
  await Promise.all([ada.call("open", { group: "ada's" }), ben.call("open", { group: "ben's" })]);
  const tabId = (await shown("ada's"))?.activeTabId;
  for (const tool of ["snapshot", "close"])
    await expect(ben.call(tool, { group: "ben's", tabId })).rejects.toThrow(/^no_tab/);
});

test("of two agents that open one name at once, one gets it", async () => {
  const results = await Promise.all([ada, ben].map(({ attempt }) => attempt("open", { group: "contested" })));
  expect(results.filter(({ isError }) => isError)).toMatchObject([{ text: expect.stringMatching(/^group_owned/) }]);
  expect((await shown("contested"))?.tabs).toHaveLength(1);
});

test("calls that are sent together run in order", async () => {
  const caller = { agentId: ada.agent.id, ownerId: ada.agent.id };
  const send = (tool: string, args: object) => host.host.invoke(caller, `browser_${tool}`, { group: "eager", ...args });
  const results = await Promise.all([
    send("open", { url: site.url("/form") }),
    ...["one ", "two ", "three"].map((text) => send("type", { selector: "[name=note]", text })),
    send("get_attribute", { selector: "[name=note]" }),
  ]);
  expect(results.at(-1)?.text).toContain('value: "one two three"');
});

test("a wait does not hold up the call that it waits for", async () => {
  const group = "patient";
  await ada.call("open", { group, url: site.url("/controls") });
  const waited = host.host.invoke({ agentId: ada.agent.id, ownerId: ada.agent.id }, "browser_wait", {
    group,
    text: "Bell rung",
  });
  await ada.call("click", { group, selector: "button:first-of-type" });
  expect(await waited).toMatchObject({ ok: true });
});

test("a call that outlasts its caller's patience fails, and frees the tab", async () => {
  const group = "hurried";
  await ada.call("open", { group, url: site.url() });
  const caller = { agentId: ada.agent.id, ownerId: ada.agent.id, patienceMs: 200 };
  expect((await host.host.invoke(caller, "browser_wait", { group, ms: 20_000 })).text).toMatch(/^timeout: /);
  expect(await ada.call("get_text", { group })).toContain("Harbour office");
});

test("the person can release and close a group, which stops its calls", async () => {
  const group = "watched";
  let latest: Group[] = [];
  host.dashboard.subscribe("groups.changed", (groups) => {
    latest = groups;
  });
  const announced = () => expect.poll(() => latest.find(({ name }) => name === group));
  await ada.call("open", { group, url: site.url() });
  await announced().toMatchObject({ owner: { name: "Ada" }, tabs: [{ title: "Harbour" }] });

  const waiting = host.host.invoke({ agentId: ada.agent.id, ownerId: ada.agent.id }, "browser_wait", {
    group,
    ms: 20_000,
  });
  await host.dashboard.invoke("groups.release", { group });
  expect((await waiting).text).toMatch(/^cancelled: the person released/);
  await announced().toMatchObject({ owner: undefined });

  await host.dashboard.invoke("groups.close", { group });
  await announced().toBeUndefined();
  await expect(ada.call("snapshot", { group })).rejects.toThrow(/^no_group/);
});

test("a revoked agent's tabs stay open, with no owner", async () => {
  const leaver = await host.pair("Leaver");
  await leaver.call("open", { group: "left", url: site.url() });
  await host.dashboard.invoke("agents.revoke", { id: leaver.agent.id });
  expect(await ben.call("get_text", { group: "left" })).toContain("Harbour office");
});
