// The host's side towards an extension, against scripted ones. The real extension has tests of its own.
import { afterAll, beforeAll, expect, test } from "vitest";
import { REVISION } from "../../main/contract/version";
import { connectGuest, openSocket, pairBrowser } from "../support/bridge";
import { startTestHost, type TestHost } from "../support/host";
import { exchanges } from "./exchanges";
import { originalExtension } from "./original-extension";

let host: TestHost;
beforeAll(async () => {
  host = await startTestHost();
});
afterAll(() => host.close());

const PAGE = "https://shop.example/";
const never = () => new Promise(() => {});
const groupNames = async () => (await host.dashboard.invoke("groups.list", {})).map(({ name }) => name);

async function connectOriginal(grant?: string[]) {
  const pairing = await pairBrowser(host.dashboard, grant);
  const extension = originalExtension(pairing, `install-${pairing.id}`);
  const wire = await extension.connect();
  await expect.poll(pairing.isConnected).toBe(true);
  return { ...extension, wire, pairing, target: pairing.id };
}

test("the everyday browser is closed to an agent until granted, and again once the grant is taken", async () => {
  const { target, groups, script, wire } = await connectOriginal([]);
  const { agent, call, attempt } = await host.pair("Ungranted", {
    toolGroups: ["page", "control", "debug"],
    approval: "never",
  });
  groups.set("left over", [{ tabId: 1, url: PAGE, title: "Mail" }]);
  wire.send({ type: "event", name: "tab_created" });
  await expect.poll(groupNames).toContain("left over");
  expect(await call("targets")).not.toContain(target);
  for (const [tool, args] of [
    ["open", { group: "new", target }],
    ["get_text", { group: "left over" }],
    ["open", { group: "left over" }],
    ["cookies", { target }],
  ] as const) {
    expect((await attempt(tool, args)).text).toMatch(/^denied: .*not granted/);
  }
  expect(wire.frames.filter(({ action }) => action && action !== "tabs")).toEqual([]);

  await host.dashboard.invoke("browsers.update", { id: target, grant: [agent.id] });
  expect(await call("get_text", { group: "left over" })).toBe(`Text of ${PAGE}`);
  script.click = never;
  const inFlight = attempt("click", { group: "left over", ref: "e1" });
  const { id } = await wire.next(({ action }) => action === "click");
  await host.dashboard.invoke("browsers.update", { id: target, grant: [] });
  expect((await inFlight).text).toMatch(/^denied: the person took the browser/);
  await wire.next((frame) => frame.type === "cancel" && frame.id === id);
  expect((await attempt("get_text", { group: "left over" })).text).toMatch(/^denied/);
});

test("the host keeps the limits that opencode-browser's extension lacks", async () => {
  const { target, groups, script, wire } = await connectOriginal();
  expect(wire.ready).toMatchObject({ role: "extension", clientId: `install-${target}` });
  expect(wire.ready).not.toHaveProperty("executor");
  const { call, attempt } = await host.pair("Limited", { approval: "never" });
  const failure = async (tool: string, args: object) => (await attempt(tool, { group: "g", ...args })).text;
  const ownUrl = `http://localhost:${host.host.port}/health`;
  for (const url of ["file:///etc/hostname", "chrome://settings", "javascript:1", ownUrl]) {
    expect(await failure("open", { url, target })).toMatch(/^blocked_url/);
  }
  expect(wire.commands("open")).toEqual([]);

  await call("open", { group: "g", url: "shop.example", target: `install-${target}` });
  expect(wire.commands("open")).toEqual([
    { v: 1, type: "command", id: expect.any(String), action: "open", group: "g", params: expect.anything() },
  ]);
  expect(groups.get("g")?.[0]?.url).toBe(PAGE);
  script.click = () => Object.assign(groups.get("g")?.[0] ?? {}, { url: ownUrl }) && { ok: true };
  expect(await failure("click", { ref: "e1" })).toMatch(/^blocked_url/);
  expect(await failure("get_text", {})).toMatch(/^blocked_url/);
  await call("navigate", { group: "g", url: PAGE });

  script.fill = () => ({ filled: 1 });
  const fields = ["e1", "e2"].map((ref) => ({ ref, value: "x" }));
  expect(await failure("fill", { fields })).toMatch(/^not_found: only 1 of 2/);
  expect(await failure("wait", { text: "Done" })).toMatch(/^unsupported/);
  script.hover = () => Promise.reject(new Error("element not found"));
  expect(await failure("hover", { ref: "e9" })).toMatch(/^failed: element not found \(it may have been done/);
  script.snapshot = () => "nonsense";
  expect(await failure("snapshot", {})).toMatch(/^internal: .*malformed/);
  script.get_text = () => ({ text: "é".repeat(20_000) });
  expect(await call("get_text", { group: "g" })).toMatch(/^é{3950}\n\[16050 of 20000 characters left out/);
  expect(await call("get_text", { group: "g", full: true })).toMatch(/^é{20000}\n\[The page may have more/);
  script.snapshot = () => ({ snapshot: "e200\tbutton", refs: 200 });
  expect(await call("snapshot", { group: "g", full: true })).toMatch(/may have more.*200 elements/);
  script.snapshot = () => ({ snapshot: "e199\tbutton", refs: 199 });
  expect(await call("snapshot", { group: "g", full: true })).not.toContain("may have more");
});

test("every action reaches opencode-browser's extension in its own words, and its answer comes back whole", async () => {
  const { target, script, wire } = await connectOriginal();
  const pairing = await host.pair("Relayed", { toolGroups: ["page", "control", "debug", "site"], approval: "never" });
  const { call } = await connectGuest(pairing);
  const group = "relayed";
  const tab = await call("open", { group, url: PAGE, target });
  for (const [action, params, data] of exchanges({ url: PAGE, tab })) {
    script[action] = () => data;
    const where = action === "cookies" ? { target } : { group };
    expect(await call(action, { ...params, ...where }), action).toEqual(data);
    expect(wire.commands(action).at(-1).params, action).toMatchObject(params);
  }
  expect((await pairing.attempt("open", { group: "files", url: PAGE, target })).isError).toBe(false);
  expect((await pairing.attempt("site_ls", { group: "files" })).text).toMatch(/^unsupported: .*Pilothouse's extension/);
});

test("a press that opencode-browser's extension cannot describe waits for the person", async () => {
  const { target, wire } = await connectOriginal();
  const { call, attempt } = await host.pair("Unseen");
  const group = "unseen";
  await call("open", { group, url: PAGE, target });
  const approvals = () => host.dashboard.invoke("approvals.list", {});
  const clicks = () => wire.frames.filter(({ action }) => action === "click").length;
  for (const answer of ["deny", "task"] as const) {
    const click = attempt("click", { group, selector: "#go" });
    await expect.poll(approvals).toMatchObject([{ weight: "unseen", details: ["selector: #go"] }]);
    expect(clicks()).toBe(0);
    await host.dashboard.invoke("approvals.answer", { id: (await approvals())[0]?.id ?? "", answer });
    await click;
  }
  await call("click", { group, selector: "#next" });
  expect(clicks()).toBe(2);
});

test("its release, which lets go of every tab, waits for the last agent", async () => {
  const { target, wire } = await connectOriginal();
  const [first, second] = [await host.pair("First"), await host.pair("Second")];
  const releases = () => wire.frames.filter(({ type }) => type === "release").length;
  await first.call("open", { group: "one", target });
  await second.call("open", { group: "two", target });
  await first.call("release");
  await second.call("get_text", { group: "two" });
  expect(releases()).toBe(0);
  await second.call("release");
  await expect.poll(releases).toBe(1);
});

test("a result counts only from the browser that was asked, and a lost call is not sent again", async () => {
  const [asked, other] = [await connectOriginal(), await connectOriginal()];
  const pairing = await host.pair("Asker", { approval: "never" });
  const [guest, rival] = [await connectGuest(pairing), await connectGuest(await host.pair("Rival"))];
  await guest.call("open", { group: "asked", target: asked.target, url: PAGE });
  asked.script.click = never;
  const click = guest.attempt("click", { group: "asked", ref: "e1" });
  const { id } = await asked.wire.next(({ action }) => action === "click");
  for (const forger of [other.wire, rival]) {
    forger.send({ type: "result", id, ok: true, data: { ok: true } });
    forger.send({ type: "ping" });
    await forger.next(({ type }) => type === "pong");
  }
  asked.wire.socket.terminate();
  expect((await click).error.code).toBe("executor_gone");

  // The group keeps its owner, whose next call waits for the extension.
  expect((await rival.attempt("open", { group: "asked" })).error.code).toBe("group_owned");
  const text = guest.call("get_text", { group: "asked" });
  const again = await asked.connect();
  expect(await text).toEqual({ text: `Text of ${PAGE}` });
  expect(again.commands("click")).toEqual([]);

  await asked.connect();
  await again.closed;
  expect(await guest.call("get_text", { group: "asked" })).toEqual({ text: `Text of ${PAGE}` });
});

test("a name that an agent once held shows it nothing of another browser's group", async () => {
  const [granted, closed] = [await connectOriginal(), await connectOriginal([])];
  const { call, attempt } = await host.pair("Earlier holder");
  await call("open", { group: "bank", target: granted.target });
  granted.groups.delete("bank");
  closed.groups.set("bank", [{ tabId: 2, url: PAGE, title: "Statement" }]);
  for (const { wire } of [granted, closed]) wire.send({ type: "event", name: "tab_closed" });
  const holder = async () =>
    (await host.dashboard.invoke("groups.list", {})).find(({ name }) => name === "bank")?.target;
  await expect.poll(holder).toBe(closed.target);
  expect(await call("tabs")).toMatch(/^You have no groups/);
  expect((await attempt("get_text", { group: "bank" })).text).toMatch(/^denied/);
});

test("groups in an extension keep their tabs and owners when the host restarts", async ({ onTestFinished }) => {
  const first = await startTestHost();
  onTestFinished(first.close);
  const [owner, other, pairing] = [
    await first.pair("Owner"),
    await first.pair("Other"),
    await pairBrowser(first.dashboard),
  ];
  const extension = originalExtension(pairing);
  await extension.connect();
  await expect.poll(pairing.isConnected).toBe(true);
  await owner.call("open", { group: "kept", target: pairing.id, url: PAGE });
  await first.close();

  const second = await startTestHost({ home: first.home });
  onTestFinished(second.close);
  const bridgeUrl = `ws://127.0.0.1:${second.host.port}`;
  const stranger = await connectGuest({ ...other, bridgeUrl });
  expect((await stranger.attempt("open", { group: "kept" })).error.code).toBe("group_owned");
  const text = (await connectGuest({ ...owner, bridgeUrl })).call("get_text", { group: "kept" });
  const wire = await extension.connect(bridgeUrl);
  expect(await text).toEqual({ text: `Text of ${PAGE}` });
  expect(wire.commands("open")).toEqual([]);
});

test("a hold on a released group waits for its extension to come back", async ({ onTestFinished }) => {
  const first = await startTestHost();
  onTestFinished(first.close);
  const [{ call }, pairing] = [await first.pair(), await pairBrowser(first.dashboard)];
  await originalExtension(pairing).connect();
  await expect.poll(pairing.isConnected).toBe(true);
  await call("open", { group: "held", target: pairing.id, url: PAGE });
  await call("release");
  await first.dashboard.invoke("holds.set", { group: "held", kind: "stopped" });
  await first.close();

  const second = await startTestHost({ home: first.home });
  onTestFinished(second.close);
  // Any change among the browsers has the holds of closed groups dropped.
  await pairBrowser(second.dashboard);
  expect((await second.dashboard.invoke("holds.get", {})).groups).toEqual([{ group: "held", kind: "stopped" }]);
});

test("a link serves one browser, until that is given a new one or removed", async () => {
  const { pairing, target, wire } = await connectOriginal();
  expect((await originalExtension(pairing, "another install").connect()).ready.type).toBe("rejected");
  const renewed = await host.dashboard.invoke("browsers.pair", { id: target });
  await wire.closed;
  expect((await originalExtension(pairing, `install-${target}`).connect()).ready.type).toBe("rejected");
  const again = await originalExtension(renewed, "reinstalled").connect();
  expect(again.ready.type).toBe("ready");
  await host.dashboard.invoke("browsers.remove", { id: target });
  await again.closed;
});

test("a tab that the person hands over gives the agent that group, and no more of the browser", async () => {
  const pairing = await pairBrowser(host.dashboard, []);
  const [chosen, other] = [await host.pair("Chosen"), await host.pair("Not chosen")];
  const wire = await openSocket(pairing.bridgeUrl);
  await wire.hello({
    token: pairing.token,
    native: true,
    revision: REVISION,
    id: "ours",
    label: "My Chrome",
    browser: "chrome",
  });
  const list = (...groups: object[]) => wire.send({ type: "event", name: "groups", data: { groups } });
  const request = async (name: string, params = {}) => {
    wire.send({ type: "request", id: name, name, params });
    return (await wire.next(({ id, type }) => id === name && type === "result")).data;
  };
  list({ name: "Inbox", tabIds: [1], createdAt: 1, tabs: [{ tabId: 1, url: PAGE, title: "" }] });
  expect(await request("agents")).toContainEqual({ id: chosen.agent.id, name: "Chosen" });
  const { group } = await request("hand_over", { agentId: chosen.agent.id, name: "Inbox" });
  expect(group).toBe("Inbox 2");
  expect((await other.attempt("open", { group })).text).toMatch(/^group_owned/);
  list({ name: group, tabIds: [7], activeTabId: 7, createdAt: 1, tabs: [{ tabId: 7, url: PAGE, title: "" }] });
  expect(await request("owners")).toEqual({ [group]: "Chosen" });
  expect((await chosen.attempt("open", { group: "more", target: "my chrome" })).text).toMatch(/^denied/);

  const click = chosen.attempt("click", { group, ref: "e1" });
  await wire.next(({ action }) => action === "click");
  list();
  await request("take_back", { group, tabId: 7 });
  expect((await click).text).toMatch(/^cancelled: the person took the tab back/);
  expect((await chosen.attempt("snapshot", { group })).text).toMatch(/^no_group/);
});
