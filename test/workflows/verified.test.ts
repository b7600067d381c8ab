// A run is verified only if the site took what it sent, and one that is not says what it did.
import { afterAll, beforeAll, expect, test } from "vitest";
import { cellsOf, Table } from "../../main/contract/workflows/trace";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";
import { draftAfter } from "./draft-after";
import { type Pages, planOf, runPlan, says, startPages, step } from "./support";

let app: TestHost;
let site: Pages;
let agent: TestAgent;

beforeAll(async () => {
  const pages = { "/fine": "<h1>Harbour</h1>", "/login": "<h1>Harbour</h1><input type=password>" };
  [app, site] = await Promise.all([startTestHost(), startPages(pages)]);
  agent = await app.pair("Test agent", { approval: "never" });
});
afterAll(async () => {
  await app?.close();
  site?.close();
});

const visit = (html: string) => step("goto", { url: site.set("/page", html) });
const button = (script: string) => `<h1>Harbour</h1><button onclick="${script}">Go</button>`;
const post = (path: string) => `fetch('${path}', { method: 'POST' })`;
const GO = step("click", { selector: "button" });
const run = (workflow: object) => runPlan(app.dashboard, planOf(workflow));

function record(group: string) {
  return draftAfter("close", agent, app.dashboard, { group });
}

test.each([
  [button("window.open('/missing')"), /missing answered with HTTP 404 \(the step may have been done\)/],
  [button("fetch('/missing')"), /its request to \S+missing was answered with HTTP 404/],
  [button("x = new XMLHttpRequest(); x.open('PUT', '/missing'); x.send()"), /HTTP 404/],
  [`<form method="post" action="/missing" target="f">${button("")}</form><iframe name="f"></iframe>`, /HTTP 404/],
  [`<form><input required aria-label="Town">${button("")}</form>`, /the form was not sent: .*Town[^(]*$/],
  [`<input id="town" aria-label="Town">${button("town.ariaInvalid = true")}`, /marked the field "Town" as invalid/],
  [button("alert('That is out of stock')"), /"That is out of stock", which reads as a refusal/],
  [button("location = '/login'"), /The site asks to sign in/],
])("a run fails though its rule holds, on %s", async (html, reason) => {
  expect(await run({ steps: [visit(html), GO], verify: [says("Harbour")] })).toMatchObject({
    status: "failed",
    reason: expect.stringMatching(reason),
  });
});

test.each([
  ["a request that it allows", post("/missing"), { allow: ["/missing"] }],
  ["a measurement", post("/analytics/hit"), {}],
  ["another site's file", "fetch(location.origin.replace('127.0.0.1', 'localhost') + '/missing')", {}],
  ["a refusal that it expects", "say('No such parcel')", { expected: "No such parcel" }],
])("a step passes over %s", async (_what, script, options) => {
  const trace = await run({ steps: [visit(button(script)), { ...GO, ...options }], verify: [says("Harbour")] });
  expect([trace.reason, trace.status]).toEqual([undefined, "verified"]);
});

test("a reading that one step allows may fail at another, but a write to that address may not", async () => {
  const statusAfter = async (script: string) => {
    const steps = [{ ...visit(button(script)), allow: ["GET /missing"] }, GO];
    return (await run({ steps, verify: [says("Harbour")] })).status;
  };
  expect([await statusAfter("fetch('/missing')"), await statusAfter(post("/missing"))]).toEqual(["verified", "failed"]);
});

test.each([
  ["/missing/8?n=3", "POST /missing/* 404", "verified"],
  ["/missing/8/pay", "POST /missing/* 404", "failed"],
  ["/broken", "POST /broken 404", "failed"],
])("a write to %s under the recorded allowance %s is %s", async (path, allowed, status) => {
  const steps = [visit(button(post(path))), { ...GO, allow: [allowed] }];
  expect((await run({ steps, verify: [says("Harbour")] })).status).toBe(status);
});

test("a script is broken off at its first failed request", async () => {
  site.deeds.length = 0;
  const code = "for (const turn of [1, 2, 3]) await page.click('button')";
  const steps = [visit(button(`did('sent').then(() => ${post("/missing")})`)), step("script", { code })];
  expect((await run({ steps, verify: [says("Harbour")] })).reason).toContain("HTTP 404");
  expect(site.deeds).toEqual(["sent"]);
});

test("an address alone proves nothing, nor does a recorded rule that held before", async () => {
  const moved = [visit(button("location = '/fine'")), GO];
  expect(await run({ steps: moved, verify: [{ kind: "url_contains", value: "/fine" }] })).toMatchObject({
    status: "unverified",
    reason: expect.stringContaining("only the address"),
  });
  const verify = [{ ...says("Harbour"), exact: true }];
  expect((await run({ steps: [visit(button("")), GO], verify })).status).toBe("unverified");
  expect((await run({ steps: [visit(button("say('Harbour')")), GO], verify })).status).toBe("verified");
});

test("a run that fails after it has sent something says so, and one that fails before does not", async () => {
  const missing = step("click", { selector: "#none" }, { timeout_ms: 100 });
  const page = visit(`<input>${button("did('sent')")}`);
  const typed = step("type", { selector: "input", text: "2" });
  expect((await run({ steps: [page, typed, GO, missing] })).explanation).toMatch(/were done, including step 3 /);
  expect((await run({ steps: [page, typed, missing] })).explanation).not.toContain("were done");
});

test("a recording leaves out a form that was kept back, allows what failed beside it, and sets its ticks", async () => {
  const group = "noisy";
  const send = `${post("/missing/7")}; did(town.value + gift.checked).then(() => say('Details kept')); return false`;
  const form = (tick: string) =>
    site.set(
      "/noisy",
      `<div onclick="town.disabled = false"><p>Open <b>Delivery</b></div><form onsubmit="${send}">
      <table><tr><th>Town<td><input id="town" required value="${tick && "Bergen"}"></table>
      <label><input type="checkbox" id="gift" ${tick}> Gift</label><button>Go</button></form>`,
    );
  await agent.call("open", { group, url: form("") });
  for (const selector of ["b >> nth=0", "#gift", "button"]) await agent.call("click", { group, selector });
  await agent.call("type", { group, selector: "#town", text: "Kiel" });
  await agent.call("click", { group, selector: "button" });
  const { workflow, warnings } = await record(group);
  expect(warnings).toEqual([expect.stringContaining("did not send the form"), expect.stringContaining("HTTP 404")]);
  expect(workflow.steps.at(-1)?.allow).toEqual(["POST /missing/* 404"]);
  form("checked");
  site.deeds.length = 0;
  expect([(await run(workflow)).reason, site.deeds]).toEqual([undefined, ["Kieltrue"]]);
});

test("a press that met a server's error is not replayed beside its second try, and is never allowed", async () => {
  const group = "twice";
  const order = (to: string) => `${post(to)}.then(() => say('Order taken'))`;
  const url = site.set("/twice", button(`window.tried ? ${order("/did")} : tried = ${post("/broken")}`));
  await agent.call("open", { group, url });
  for (const _try of [1, 2]) await agent.call("click", { group, selector: "button" });
  const { workflow, entries } = await record(group);
  expect(workflow.steps.map(({ type, allow }) => [type, allow])).toEqual([
    ["goto", undefined],
    ["click", undefined],
  ]);
  const first = await app.dashboard.invoke("workflows.record", { group, to: entries[1]?.id });
  expect([first.workflow.steps[1]?.allow, first.warnings]).toEqual([
    undefined,
    [expect.stringContaining("happens fails")],
  ]);
});

test("a recording that ended on a refusal is warned of, and never verified", async () => {
  const group = "refused";
  site.set("/parcel", "<h1>Parcel tracking</h1><p>No such parcel");
  await agent.call("open", { group, url: site.set("/track", button("location = '/parcel'")) });
  await agent.call("click", { group, selector: "button" });
  const { workflow, warnings } = await record(group);
  expect(warnings).toEqual([expect.stringContaining("A run in which that happens fails")]);
  expect((await run(workflow)).status).toBe("failed");
});

test("a table's cells are what a person reads in them", async () => {
  const html = `<table><tr><th><div><button aria-label="Sort">Order ▲</button></div><th class="noprint">Note<th>Count<th>Day<th>Paid
    <tr><td class="reference">A17<sup class="reference">[1]</sup><td><button>Open</button> <span hidden>no</span>
    <td><input id="count" value="1"> <select><option>kg<option selected>t</select><td><input type="date" value="2027-03-05">
    <td><input type="checkbox" checked>
    <tr><td><span class="reference">B2</span><td><input type="password" value="hush"><td>-1,300.00<td><td>
    <img alt="Overdue" width="16" height="16"></table><script>count.value = 4</script>`;
  const { artifacts } = await run({ steps: [visit(html), step("extract", { target: "table" })] });
  expect(cellsOf(Table.parse(artifacts.extracts.table))).toEqual([
    ["Order", "Note", "Count", "Day", "Paid"],
    ["A17", "Open", "4 t", "2027-03-05", "yes"],
    ["B2", expect.not.stringContaining("hush"), "-1,300.00", "", "Overdue"],
  ]);
});
