// opencode-browser's adapters as guests, on the real dedicated profile.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { REVISION } from "../../main/contract/version";
import { connectGuest, openSocket, pairBrowser } from "../support/bridge";
import { refBefore, startTestHost, type TestHost } from "../support/host";
import { connectOverStdio } from "../support/host-cli";
import { type HostSite, startHostSite } from "../support/host-site";
import { startPages } from "../workflows/support";
import { exchanges, PAGE_OF_EXCHANGES, shapedLike } from "./exchanges";

let host: TestHost;
let site: HostSite;
beforeAll(async () => {
  [host, site] = await Promise.all([startTestHost(), startHostSite()]);
});
afterAll(async () => {
  await host.close();
  site.close();
});

const listed = async (group: string) =>
  (await host.dashboard.invoke("groups.list", {})).find(({ name }) => name === group);
const untilWaiting = (group: string) => expect.poll(async () => (await listed(group))?.isWaiting).toBe(true);

test("a guest gets protocol 1's shapes, and its calls are checked and logged", async () => {
  const pairing = await host.pair("Guest", { approval: "never" });
  const { ready, call, attempt, send, next } = await connectGuest(pairing);
  expect(ready).toMatchObject({ v: 1, type: "ready", server: "opencode-browser", protocol: 1, role: "agent" });
  const group = "shapes";
  const tab = { tabId: expect.any(Number), url: site.url("/form"), title: "Form" };
  expect(await call("open", { group, url: site.url("/form") })).toMatchObject(tab);
  const { snapshot } = await call("snapshot", { group });
  const fields = [{ ref: refBefore(snapshot, "Name"), value: "Ada" }];
  expect(await call("fill", { group, fields })).toMatchObject({ filled: 1 });
  expect(await call("tabs")).toMatchObject({ groups: [{ name: group, executor: "dedicated", tabs: [tab] }] });
  expect((await call("targets")).targets).toEqual([
    { id: "dedicated", label: "Pilothouse", browser: "chromium", groups: [group] },
  ]);
  expect(await call("screenshot", { group })).toMatchObject({ base64: expect.stringMatching(/^iVBORw0KGgo/) });
  // The group may stand on the frame alone.
  expect(await attempt("click", { selector: "button" }, { group })).toMatchObject({ ok: true, data: { ok: true } });
  expect(site.submissions).toEqual(["name=Ada&note=&size=s"]);

  const codeOf = async (...call: Parameters<typeof attempt>) => (await attempt(...call)).error?.code;
  expect(await codeOf("eval", { group, code: "1" })).toBe("denied");
  expect(await codeOf("snapshot", { group: "none" })).toBe("no_group");
  expect(await codeOf("open", { group: "new", target: "nowhere" })).toBe("unknown_target");
  expect(await codeOf("navigate", { group, url: "file:///etc/hostname" })).toBe("blocked_url");
  expect(await codeOf("wait", { group, ms: 20_000 }, { timeoutMs: 50 })).toBe("timeout");
  send({ type: "ping" });
  await next(({ type }) => type === "pong");
  const entries = () => host.dashboard.invoke("log.list", {}).then(({ items }) => items.map(({ tool }) => tool));
  await expect.poll(entries).toEqual(expect.arrayContaining(["browser_fill", "browser_eval"]));
});

test("every action of protocol 1 answers a guest with the fields that it expects", async ({ onTestFinished }) => {
  const pages = await startPages();
  onTestFinished(pages.close);
  const toolGroups = ["page", "control", "debug", "interactive"] as const;
  const { call, attempt } = await connectGuest(await host.pair("Thorough", { toolGroups, approval: "never" }));
  const [group, url] = ["every action", pages.set("/deck", PAGE_OF_EXCHANGES)];
  const tab = { tabId: 1, url, title: "Deck" };
  expect(await call("open", { group, url, focus: false })).toEqual(shapedLike(tab));
  const listing = { name: group, tabIds: [1], activeTabId: 1, createdAt: 1, tabs: [tab] };
  expect(await call("tabs", { group })).toEqual(shapedLike({ groups: [listing] }));

  const asking = attempt("request_feedback", { group, mode: "region", timeoutMs: 120_000 }, { timeoutMs: 300_000 });
  const questions = () => host.dashboard.invoke("feedback.list", {});
  await expect.poll(questions).toHaveLength(1);
  const answer = { kind: "region", rect: { x: 0, y: 0, width: 400, height: 200 } } as const;
  await host.dashboard.invoke("feedback.answer", { id: (await questions())[0]?.id ?? "", answer });
  expect((await asking).data).toEqual(shapedLike({ responded: true, annotations: [{ ...answer, refs: ["e1"] }] }));

  for (const [action, params, data] of exchanges({ url, tab })) {
    expect(await call(action, action === "cookies" ? params : { ...params, group }), action).toEqual(shapedLike(data));
  }
  expect(await call("release")).toMatchObject({ ok: true, report: "You hold no groups." });
});

test("two connections with one token are separate owners, and a dropped one's groups wait for that token", async () => {
  const [pairing, other] = [await host.pair("Twice"), await host.pair("Other")];
  const [first, second, stranger] = [
    await connectGuest(pairing),
    await connectGuest(pairing),
    await connectGuest(other),
  ];
  const group = "mine";
  await first.call("open", { group, url: site.url("/second") });
  for (const guest of [second, stranger]) {
    expect((await guest.attempt("get_text", { group })).error.code).toBe("group_owned");
    expect(await guest.call("tabs")).toEqual({ groups: [] });
    expect((await guest.call("targets")).targets[0].groups).not.toContain(group);
    await guest.call("release");
  }
  expect((await first.call("get_text", { group })).text).toContain("The second page");

  void first.attempt("wait", { group, ms: 20_000 }).catch(() => {});
  first.socket.terminate();
  await untilWaiting(group);
  expect((await stranger.attempt("get_text", { group })).error.code).toBe("group_owned");
  expect((await second.call("get_text", { group })).text).toContain("The second page");

  // The adapters tell the model that every group was released, whichever it named.
  await second.call("open", { group: "also mine" });
  await second.call("release", { group: "also mine" });
  expect((await stranger.call("get_text", { group })).text).toContain("The second page");
});

test("a killed stdio agent lets go of its tabs, and finds them again", async () => {
  const pairing = await host.pair("Stdio", { toolGroups: ["page", "control", "debug"] });
  const group = "piped";
  const killed = await connectOverStdio(host.home, pairing.token);
  await killed.call("open", { group, url: site.url("/second") });
  await killed.call("set_viewport", { group, width: 333, height: 444 });
  process.kill((killed.client.transport as unknown as { pid: number }).pid, "SIGKILL");
  await untilWaiting(group);
  await expect.poll(() => pairing.call("eval", { group, code: "innerWidth" })).not.toBe("333");
});

test("the person gives a group to another agent, which stops the first one's call", async () => {
  const [from, to] = [await host.pair("From"), await host.pair("To")];
  const group = "handed";
  const guest = await connectGuest(from);
  await guest.call("open", { group, url: site.url("/second") });
  const waiting = guest.attempt("wait", { group, ms: 20_000 });
  await guest.call("tabs");
  await host.dashboard.invoke("groups.assign", { group, agentId: to.agent.id });
  expect((await waiting).error.message).toContain("the person reassigned");
  expect((await guest.attempt("get_text", { group })).error.code).toBe("group_owned");
  expect(await to.call("tabs")).toContain(group);
  expect(await to.call("get_text", { group })).toContain("The second page");
});

test.each(["HTTP", "stdio"])("over %s, a call that waits for the person reports its progress", async (way) => {
  const pairing = await host.pair(`Asking over ${way}`, { approval: "always" });
  const { client } = way === "HTTP" ? pairing : await connectOverStdio(host.home, pairing.token);
  const heard: unknown[] = [];
  const call = { name: "browser_open", arguments: { group: way } };
  const opened = client.callTool(call, { onprogress: ({ message }) => heard.push(message) });
  await expect.poll(() => heard).toEqual([expect.stringContaining("person")]);
  const [approval] = await host.dashboard.invoke("approvals.list", {});
  await host.dashboard.invoke("approvals.answer", { id: approval?.id ?? "", answer: "once" });
  expect(JSON.stringify(await opened)).toContain("about:blank");
  await client.close();
});

test("each kind of token works in its own role alone, and a web page gets no socket", async () => {
  const [agent, browser] = [await host.pair("Roles"), await pairBrowser(host.dashboard)];
  const { bridgeUrl } = agent;
  for (const hello of [
    { token: agent.token, role: "extension" },
    { token: agent.token },
    { token: browser.token, role: "agent" },
    { token: "", role: "agent" },
  ]) {
    const wire = await openSocket(bridgeUrl);
    expect(await wire.hello(hello)).toMatchObject({ type: "rejected", reason: "bad_token" });
    await wire.closed;
  }
  const extension = await openSocket(bridgeUrl, { origin: "moz-extension://0b1c-4d" });
  await extension.hello({ token: browser.token, native: true, revision: REVISION });
  extension.send({ type: "command", id: "c1", action: "targets", group: "", params: {} });
  expect(await extension.next(({ id }) => id === "c1")).toMatchObject({ ok: false, error: { code: "denied" } });
  for (const origin of [site.url(""), "null", "chrome-extension://a.example.com"]) {
    await expect(openSocket(bridgeUrl, { origin })).rejects.toThrow("403");
  }

  const guest = await connectGuest(agent);
  await host.dashboard.invoke("agents.revoke", { id: agent.agent.id });
  await guest.closed;
});

test("Connect gives the adapters a token, and Disconnect brings back the one that they had", async () => {
  const first = await host.dashboard.invoke("adapters.connect", {});
  expect(first.path).toBe(`${process.env.XDG_STATE_HOME}/opencode-browser/bridge.json`);
  await host.dashboard.invoke("adapters.disconnect", {});
  const theirs = { port: 4517, token: "ab".repeat(24) };
  writeFileSync(first.path, JSON.stringify(theirs));

  const { agent } = await host.dashboard.invoke("adapters.connect", {});
  expect((await host.dashboard.invoke("adapters.connect", {})).agent).toEqual(agent);
  const { port, token } = JSON.parse(readFileSync(first.path, "utf8"));
  expect(statSync(first.path).mode & 0o777).toBe(0o600);
  const guest = await connectGuest({ bridgeUrl: `ws://127.0.0.1:${port}`, token });
  expect(guest.ready.type).toBe("ready");

  await host.dashboard.invoke("adapters.disconnect", {});
  await guest.closed;
  expect(JSON.parse(readFileSync(first.path, "utf8"))).toEqual(theirs);
});
