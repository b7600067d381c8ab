import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { shownSheets } from "../../../main/documents/formats/shown-cells";
import { parseTrace } from "../../../main/workflows/documents";
import { startTestHost, type TestHost } from "../../support/host";
import { startRemoteBrowser } from "../../support/remote-browser";
import { planOf, runPlan, says, step } from "../support";
import { batchEnded, fileOf, type OrderSite, orderWorkflow, runRows, SOON, savePlan, startOrderSite } from "./support";

let app: TestHost;
let site: OrderSite;
let ask: TestHost["dashboard"]["invoke"];
beforeAll(async () => {
  [app, site] = await Promise.all([startTestHost(), startOrderSite()]);
  ask = app.dashboard.invoke;
});
beforeEach(() => site.reset());
afterAll(async () => {
  await app?.close();
  site?.close();
});

const names = (list: string, file?: string) => fileOf(`name\n${list.replaceAll(" ", "\n")}`, file);
const saveOrder = (name: string, params?: object, button?: string) =>
  savePlan(app.dashboard, orderWorkflow(site, name, params, button));

async function answer(given: "once" | "task" | "always" | "deny") {
  await expect.poll(() => ask("approvals.list", {}), SOON).toHaveLength(1);
  const [request] = await ask("approvals.list", {});
  await ask("approvals.answer", { id: request?.id ?? "", answer: given });
  return request;
}

test("each row reaches the site as written, the results stay text, and no secret is stored", async () => {
  const plan = await saveOrder("Plain", { name: {}, code: {}, pin: { secret: true } });
  const file = fileOf("\ufeffName;Code;PIN\r\n=1+1;007;hush-one-91\r\n;;\r\nBö;;hush-two-92\r\n");
  const { id, states } = await runRows(app.dashboard, { plan, file });
  expect([states, site.orders]).toEqual([
    ["verified", "verified"],
    [
      { name: "=1+1", code: "007", pin: "hush-one-91" },
      { name: "Bö", code: "", pin: "hush-two-92" },
    ],
  ]);
  const results = async (format: "csv" | "xlsx") =>
    Buffer.from((await ask("batches.results", { id, format })).base64, "base64");
  expect(String(await results("csv"))).toContain(
    "Row,Name,Code,PIN,Result,ticket,Reason,Run\r\n2,'=1+1,007,••••••,Verified,001,,",
  );
  const [sheet] = (await shownSheets(await results("xlsx"))) ?? [];
  expect(sheet?.rows[1]?.cells.slice(0, 6)).toEqual(["2", "=1+1", "007", "••••••", "Verified", "001"]);
  expect(await ask("notices.list", {})).toMatchObject([{ kind: "finished", batchId: id }]);
  const stored = readdirSync(app.home, { recursive: true, encoding: "utf8" }).filter((path) =>
    /^pilothouse\.db|^traces.*json$/.test(path),
  );
  expect(stored.length).toBeGreaterThan(3);
  for (const path of stored) expect(readFileSync(join(app.home, path), "latin1"), path).not.toContain("hush-");
});

test("a row whose value reached the site in an address may have been done, unless the site turned it down", async () => {
  const code = `await page.goto("${site.origin}/?name=" + params.name); await page.goto("${site.origin}/?status=404")`;
  const statesOf = async (name: string, only: object, values: string) => {
    const plan = await savePlan(app.dashboard, { name, params: { name: {} }, steps: [only] });
    return (await runRows(app.dashboard, { plan, file: names(values) })).states;
  };
  const visit = step("goto", { url: `${site.origin}/?status={{name}}` });
  expect(await statesOf("Visit", visit, "500 404 503")).toEqual(["unsure", "failed", "failed"]);
  expect(await statesOf("Visits", step("script", { code, params: { name: "{{name}}" } }), "Bo")).toEqual(["unsure"]);
});

test("no more rows start once their workflow is deleted", async () => {
  const plan = await saveOrder("Deleted");
  site.stalled.add("a");
  const { id } = await ask("batches.start", { plan, file: names("a b") });
  await expect.poll(site.names, SOON).toEqual(["a"]);
  await ask("workflows.delete", { key: plan.workflow_key ?? "" });
  site.release();
  expect((await batchEnded(app.dashboard, id)).states).toEqual(["verified", "waiting"]);
});

test("Stop leaves the row under way to be checked, and no way of going on repeats it", async () => {
  const plan = await saveOrder("Stopped", { name: {}, code: "" });
  site.stalled.add("b");
  const { id } = await ask("batches.start", { plan, file: names("a b c") });
  await expect.poll(site.names, SOON).toEqual(["a", "b"]);
  expect((await ask("batches.start", { plan, file: names("a b c") })).id).toBe(id);
  await ask("batches.stop", { id, now: true });
  expect(await batchEnded(app.dashboard, id)).toMatchObject({
    state: "stopped",
    states: ["verified", "unsure", "waiting"],
  });
  site.release();

  // Renamed, sorted otherwise, without one row that was run, and with a second order for another.
  expect((await runRows(app.dashboard, { plan, file: names("c a a", "fixed.csv") })).id).toBe(id);
  const last = await runRows(app.dashboard, { plan, file: names("a a b c", "fixed.csv") });
  expect([last.states, site.names()]).toEqual([
    ["verified", "verified", "unsure", "verified"],
    ["a", "b", "c", "a"],
  ]);
  const otherJob = { plan: { ...plan, params: { code: "April" } }, file: names("a", "fixed.csv") };
  await expect(ask("batches.start", otherJob)).rejects.toThrow("ran before, with other values for all rows");

  await ask("batches.resume", { id, only: [4] });
  expect((await batchEnded(app.dashboard, id)).counts.verified).toBe(4);
  await runRows(app.dashboard, { ...otherJob, again: true });
  await expect(ask("batches.resume", { id })).rejects.toThrow("run anew since");
  await runRows(app.dashboard, { plan, file: names("c", "next month.csv") });
  expect(site.names().slice(4)).toEqual(["b", "a", "c"]);
});

test("rows that did nothing are tried again, and ten failures stop the rest", async () => {
  const plan = await savePlan(app.dashboard, {
    name: "Down",
    params: { name: {} },
    steps: [step("goto", { url: site.origin })],
    verify: [says("Chandlery")],
  });
  site.isDown = true;
  const first = await runRows(app.dashboard, { plan, file: names("a b c d e f g h i j k") });
  expect(first).toMatchObject({ state: "stopped", counts: { failed: 10, waiting: 1 } });
  expect((await ask("notices.list", {}))[0]).toMatchObject({
    kind: "failed",
    text: expect.stringContaining("10 rows failed"),
  });
  site.isDown = false;
  expect((await runRows(app.dashboard, { plan, file: names("a k") })).states).toEqual(["verified", "verified"]);
});

test("Pause all holds the rows, and Stop all ends them", async () => {
  const plan = await saveOrder("Held");
  await ask("holds.set", { kind: "paused" });
  const { id, state } = await ask("batches.start", { plan, file: names("a b") });
  expect([state, await ask("workflows.running", {})]).toEqual(["held", []]);
  site.stalled.add("a");
  await ask("holds.lift", {});
  await expect.poll(site.names, SOON).toEqual(["a"]);
  await ask("holds.set", { kind: "stopped" });
  expect((await batchEnded(app.dashboard, id)).states).toEqual(["unsure", "waiting"]);
  await ask("holds.lift", {});
});

test("a weighty step is approved once, for that workflow alone and as it stands", async () => {
  const workflow = orderWorkflow(site, "Pay", undefined, "Pay now");
  let plan = await savePlan(app.dashboard, workflow);
  const refused = runRows(app.dashboard, { plan, file: names("a b") });
  await answer("deny");
  expect([(await refused).states, site.orders]).toEqual([["failed", "waiting"], []]);
  const forTheseRows = runRows(app.dashboard, { plan, file: names("a b"), atOnce: 2 });
  expect((await answer("task"))?.task).toBe("Allow paying and ordering on 127.0.0.1 for these rows");
  expect((await forTheseRows).counts.verified).toBe(2);

  const run = (each = plan) => runPlan(app.dashboard, { ...each, params: { name: "x" } });
  await Promise.all([run(), answer("always")]);
  plan = await savePlan(app.dashboard, { ...workflow, name: "Pay up" }, plan);
  expect((await run()).status).toBe("verified");
  expect(site.orders).toHaveLength(4);

  const agent = await app.pair("Agent", { toolGroups: ["page", "control", "workflow"] });
  const byAgent = agent.attempt("workflow_run", { workflow: "Pay up", params: [{ name: "name", value: "x" }] });
  await Promise.all([byAgent, answer("deny")]);
  await Promise.all([run(await savePlan(app.dashboard, workflow)), answer("deny")]);
  plan = await savePlan(app.dashboard, { ...workflow, name: "Pay up", verify: [says("you")] }, plan);
  expect(await ask("workflows.approvals", {})).toEqual([]);
  expect(site.orders).toHaveLength(4);
});

test("an approval given ahead does not reach a site that a row names", async () => {
  const steps = [step("goto", { url: "{{shop}}/?button=Pay now" }), step("click", { selector: "button" })];
  const plan = planOf({ params: { shop: site.origin }, steps, verify: [says("Thank you")] });
  expect(await ask("workflows.sites", { plan })).toEqual(["127.0.0.1"]);
  const file = fileOf(`shop\n${site.origin}\n${site.origin.replace("127.0.0.1", "localhost")}`);
  const [, request] = await Promise.all([runRows(app.dashboard, { plan, file, approves: true }), answer("deny")]);
  expect([request?.site, site.orders.length]).toEqual(["localhost", 1]);
});

test("a run, rows or a schedule that is refused leaves no approval", async () => {
  const before = await ask("workflows.approvals", {});
  const plan = await savePlan(app.dashboard, orderWorkflow(site, "Refused", { name: {} }, "Pay now"));
  const [named, approves] = [{ ...plan, params: { name: "Ada" } }, true];
  await expect(ask("workflows.start", { plan, approves })).rejects.toThrow("needs the parameter");
  await expect(ask("workflows.start", { plan: named, approves, target: "nowhere" })).rejects.toThrow("nowhere");
  await expect(ask("batches.start", { plan, approves, file: fileOf("name\nAda"), retry: [9] })).rejects.toThrow(
    "no row 9",
  );
  const schedule = { workflowKey: plan.workflow_key ?? "", params: named.params, when: "whenever", approves };
  await expect(ask("schedules.save", schedule)).rejects.toThrow("whenever");
  expect(await ask("workflows.approvals", {})).toEqual(before);
});

test("passwords are hidden in a column that the workflow does not declare as secret", async () => {
  const entering = (param: string, selector: string) => {
    const { steps, ...workflow } = orderWorkflow(site, param);
    const typed = step("type", { selector, text: `{{${param}}}` });
    return planOf({ ...workflow, params: { name: {}, [param]: {} }, steps: steps.toSpliced(2, 0, typed) });
  };
  const fileWith = (heading: string) => fileOf(`name,${heading}\nAda,first-key-1\nBob,second-key-2`, "keys.csv");
  for (const [param, selector] of [
    ["Kennwort", "#k"],
    ["extra", "[name=pin]"],
  ] as const) {
    const { first } = await ask("batches.preview", { plan: entering(param, selector), file: fileWith(param) });
    expect(first[0]?.cells).toEqual(["Ada", "••••••"]);
  }
  // Nothing but the browser tells what this one is.
  const request = { plan: entering("third", "input >> nth=2"), file: fileWith("third") };
  for (const _time of ["run", "shown again"]) {
    const { rows } = await runRows(app.dashboard, request);
    expect(rows.map(({ cells }) => cells.join())).toEqual(["Ada,••••••", "Bob,••••••"]);
  }
  expect(site.orders.map(({ pin }) => pin)).toEqual(["first-key-1", "second-key-2"]);
});

test("on a grid, rows run side by side in as many sessions as it gives", async ({ onTestFinished }) => {
  const browsers = await Promise.all([startRemoteBrowser(), startRemoteBrowser()]);
  const free = new Set(browsers.keys());
  const grid = createServer(({ method, url = "" }, response) => {
    if (method === "DELETE") free.add(Number(url.at(-1)));
    const [index] = method === "POST" ? free : [];
    if (index === undefined) return void response.writeHead(500).end("{}");
    free.delete(index);
    const capabilities = { "se:cdp": `ws://node.invalid/${index}` };
    response.end(JSON.stringify({ value: { sessionId: String(index), capabilities } }));
  }).on("upgrade", ({ url = "", headers }, socket) => {
    const { port, pathname } = new URL(browsers[Number(url.at(-1))]?.socketUrl ?? "");
    const browser = connect(Number(port), "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    browser.write(`GET ${pathname} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const end of [socket, browser]) end.on("error", () => end.destroy());
    socket.pipe(browser).pipe(socket);
  });
  await once(grid.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    await ask("browsers.remove", { id: "grid" });
    grid.close().closeAllConnections();
    await Promise.all(browsers.map((browser) => browser.stop()));
  });
  await ask("browsers.addRemote", { label: "Grid", address: `127.0.0.1:${(grid.address() as AddressInfo).port}` });

  site.stalled = new Set(["b", "c"]);
  const request = { plan: await saveOrder("Grid"), file: names("a b c d"), atOnce: 3, target: "grid" };
  const ended = runRows(app.dashboard, request);
  await expect.poll(() => site.names().sort(), SOON).toEqual(["a", "b", "c"]);
  for (const browser of browsers) expect((await browser.pageUrls()).join()).toContain(site.origin);
  expect(await ask("browsers.list", {})).toHaveLength(2);
  site.release();
  expect([(await ended).counts.verified, site.orders.length, free.size]).toEqual([4, 4, 1]);
});

test("an emptied parameter is refused before it can spoil a trace, and one that it spoiled earlier opens", async () => {
  const plan = planOf({ params: { word: "rope" }, steps: [step("wait_for", { text: "{{word}}" })] }, { word: " " });
  await expect(ask("workflows.start", { plan })).rejects.toThrow('"word" cannot be empty');

  const folder = "test/stored/format-1/data/traces";
  const stored = readFileSync(join(folder, readdirSync(folder).find((name) => name.endsWith(".json")) ?? ""), "utf8");
  const spoiled = stored.replace('"value": "The second page"', '"value": ""');
  expect(parseTrace(spoiled).verify).toMatchObject([{ value: "(empty)" }]);
});

test("of twenty runs that start together, sixteen do", async () => {
  await ask("holds.set", { kind: "paused" });
  const plan = planOf({ steps: [step("goto", { url: site.origin })] });
  const starts = await Promise.allSettled(Array.from({ length: 20 }, () => ask("workflows.start", { plan })));
  const started = starts.flatMap((start) => (start.status === "fulfilled" ? start.value : []));
  for (const run of started) await ask("workflows.cancel", run);
  await ask("holds.lift", {});
  expect(started).toHaveLength(16);
});
