import { afterAll, beforeAll, expect, test } from "vitest";
import { refBefore, startTestHost, type TestAgent, type TestHost } from "../support/host";
import { type Pages, planOf, runPlan, startPages, step } from "./support";

let app: TestHost;
let site: Pages;
let agent: TestAgent;
const toolGroups = ["page" as const, "control" as const, "workflow" as const];

beforeAll(async () => {
  [app, site] = await Promise.all([startTestHost(), startPages()]);
  agent = await app.pair("Saver", { approval: "never", toolGroups });
  site.set(
    "/crates",
    `<label>Dock <input id="dock"></label><label>Password <input type="password" id="key"></label><ul></ul>
    <button onclick="did('seal ' + dock.value + ' ' + key.value).then(() => say('The hold is sealed'))">Seal</button>
    <script>for (const name of new URLSearchParams(location.search).get("of").split(","))
      Object.assign(document.querySelector("ul").appendChild(document.createElement("li")), { textContent: name })
        .append(Object.assign(document.createElement("button"), { textContent: "Stow", onclick: () => did(name) }));</script>`,
  );
});
afterAll(async () => {
  await app?.close();
  site?.close();
});

const saved = async (id: string) => (await app.dashboard.invoke("workflows.list", {})).find((entry) => entry.id === id);
const pairs = (params: object) => Object.entries(params).map(([name, value]) => ({ name, value }));
const visit = (of: string) => `await page.goto("${site.origin}/crates?of=${of}");`;
const SEAL = `await page.getByRole("button", { name: "Seal" }).click();`;

async function replay(workflow: string, params = {}, by = agent) {
  site.deeds.length = 0;
  const { text } = await by.attempt("workflow_run", { workflow, params: pairs(params) });
  return { text, deeds: [...site.deeds] };
}

test("a script is saved with its loop, takes values as data, and keeps no password", async () => {
  await agent.call("run", { group: "loop", code: `${visit("tea")} return page.ariaSnapshot()` });
  const code = `${visit("tea")} // the key is sea-anchor-77
    for (const button of await page.getByRole("button", { name: "Stow" }).all()) await button.click();
    await page.getByLabel("Dock").fill("North");
    await page.getByLabel("Password").fill("sea-anchor-77");
    const mine = ["never-typed"];
    if (await page.getByLabel("PIN").isVisible()) await page.getByLabel("PIN").fill(mine[0]);
    ${SEAL} return "{{ done }}";`;
  await agent.call("run", { group: "loop", code });
  const params = pairs({ crates: "tea", dock: "North", absent: "nowhere" });
  const reply = await agent.call("workflow_save", { name: "Stow all", params });
  expect(reply).toMatch(/^Saved stow-all: 1 step \(1 script\)/);
  expect(reply).toMatch(/verified if.*The hold is sealed/);
  expect(reply).toContain("Left out 1 script that changed nothing.");
  expect(reply).toContain("absent is not a param");
  const { workflow } = (await saved("stow-all")) ?? {};
  expect(JSON.stringify(workflow)).not.toMatch(/sea-anchor|never-typed/);
  expect(Object.keys(workflow?.params ?? {}).sort()).toEqual(["crates", "dock", "password", "secret"]);

  const dock = '"); throw 1; //`$&';
  const run = await replay("stow-all", { crates: "rope,a&b,salt", dock, password: "other-key-88", secret: "unused" });
  expect(run.deeds).toEqual(["rope", "a&b", "salt", `seal ${dock} other-key-88`]);
  expect(run.text).toMatch(/^VERIFIED.*\{\{ done \}\}/s);
});

test("a script that works its password out is kept as steps", async () => {
  const group = "worked-out";
  const code = `${visit("tea")} await page.fill("#key", [..."99-tenrub"].reverse().join("")); ${SEAL}`;
  await agent.call("run", { group, code });
  expect(await agent.call("workflow_save", { group, name: "Worked out" })).toContain("may work out a password");
  expect(JSON.stringify(await saved("worked-out"))).not.toMatch(/tenrub|burnet/);
  expect((await replay("worked-out", { password: "other-key-99" })).deeds).toEqual(["seal  other-key-99"]);
});

test("what a failed script did is kept as steps, refs become locators, and a broken replay fails", async () => {
  const group = "mended";
  const page = await agent.call("open", { group, url: `${site.origin}/crates?of=tea` });
  const failing = `await page.getByLabel("Dock").fill("East"); throw new Error("oops")`;
  expect((await agent.attempt("run", { group, code: failing })).isError).toBe(true);
  await agent.call("run", { group, code: `await page.locator("${refBefore(page, "Seal")}").click()` });
  const reply = await agent.call("workflow_save", { group, name: "Mended", params: pairs({ dock: "East" }) });
  expect(reply).toContain("A script failed partway, so the 1 action that it took became single steps.");
  const { workflow } = (await saved("mended")) ?? {};
  expect(workflow?.steps.map(({ type }) => type)).toEqual(["goto", "type", "script"]);
  expect(await replay("mended", { dock: "West" })).toMatchObject({
    text: expect.stringMatching(/^VERIFIED/),
    deeds: ["seal West "],
  });

  const plan = await app.dashboard.invoke("workflows.plan", { goal: "mended" });
  plan.workflow.steps.push({ type: "script", args: { code: "expect(1).toBe(2)" } });
  expect(await runPlan(app.dashboard, plan)).toMatchObject({
    status: "failed",
    reason: expect.stringMatching(/step 4.*does not hold/),
  });
});

test("a script that reads is verified by what it returns, and the dashboard keeps it too", async () => {
  const code = `${visit("tea,rope")} return (await page.locator("li").allInnerTexts()).map((text) => ({ text }))`;
  await agent.call("run", { group: "reading", code });
  const draft = () => app.dashboard.invoke("workflows.record", { group: "reading" });
  await expect.poll(async () => (await draft()).entries.length).toBe(2);
  const { workflow } = await draft();
  expect(workflow.steps).toEqual([{ type: "script", args: { code } }]);
  expect(workflow.verify).toContainEqual({ kind: "artifact_exists", value: "result" });
  const trace = await runPlan(app.dashboard, { goal: "", task_id: "reading", planner: "file", workflow, params: {} });
  expect(trace).toMatchObject({ status: "verified", artifacts: { extracts: { result: { columns: ["text"] } } } });
});

test("the item that a loop ended on is in no rule, and a reading that finds nothing is not verified", async () => {
  const list = (...names: string[]) =>
    site.set(
      "/fines",
      names.map((name) => `<li>${name} <button onclick="say('Fine settled for ${name}')">Settle</button>`).join(""),
    );
  const code = `await page.goto("${list("Dune", "Emma")}");
    for (const button of await page.getByRole("button").all()) await button.click();`;
  await agent.call("run", { group: "fines", code });
  await agent.call("workflow_save", { group: "fines", name: "Fines" });
  list("Kim");
  expect((await replay("fines")).text).toMatch(/^VERIFIED.*"Fine settled for"/s);

  const steps = [step("script", { code: "return { price: null, name: '' }" })];
  const verify = [{ kind: "artifact_exists", value: "result" }];
  expect((await runPlan(app.dashboard, planOf({ steps, verify }))).reason).toContain("result is empty");
});

test("a value that is only a part of what a script typed is followed into the rules", async () => {
  const url = site.set(
    "/note",
    `<input aria-label="Note"><button onclick="say('Noted: ' + previousSibling.value)">Keep</button>`,
  );
  const code = `await page.goto("${url}"); await page.getByLabel("Note").fill("Sail by Friday"); await page.getByText("Keep").click();`;
  await agent.call("run", { group: "part", code });
  await agent.call("workflow_save", { group: "part", name: "Part", params: pairs({ day: "Friday" }) });
  expect((await replay("part", { day: "Monday" })).text).toMatch(/^VERIFIED.*Sail by Monday/s);
});

test("single calls are saved too, and a secret gets the name that the agent gave it", async () => {
  const group = "single";
  await agent.call("open", { group, url: `${site.origin}/crates?of=tea` });
  const fields = [
    { selector: "#dock", value: "Quay" },
    { selector: "#key", value: "bowline-31" },
  ];
  await agent.call("fill", { group, fields });
  await agent.call("click", { group, selector: "text=Seal" });
  await agent.call("workflow_save", { group, name: "Single", params: pairs({ compass: "Quay", key: "bowline-31" }) });
  expect(JSON.stringify(await saved("single"))).not.toContain("bowline");
  expect((await replay("single", { compass: "Pier", key: "reef-knot-5" })).deeds).toEqual(["seal Pier reef-knot-5"]);
});

test("a named value follows into a checkbox, and one that no step takes is no parameter", async () => {
  const group = "boxes";
  const url = site.set(
    "/boxes",
    `<label><input type="checkbox" id="rush"> Rush</label><label><input type="checkbox" id="gift"> Gift wrap</label>
    <button onclick="did([rush.checked, gift.checked].join()).then(() => say('The order is noted'))">Note</button>`,
  );
  await agent.call("open", { group, url });
  await agent.call("fill", { group, fields: [{ selector: "#rush", value: "true" }] });
  for (const selector of ["#gift", "button"]) await agent.call("click", { group, selector });
  const params = pairs({ rush: "true", gift: "yes", colour: "teal" });
  expect(await agent.call("workflow_save", { group, name: "Boxes", params })).toContain("colour is not a param");
  expect((await replay("boxes", { rush: "no" })).deeds).toEqual(["false,true"]);
  expect((await replay("boxes", { gift: "FALSE" })).deeds).toEqual(["true,false"]);
});

test("a script's rows keep their columns beside a cell that spans several", async () => {
  const url = site.set(
    "/spans",
    "<table><tr><td rowspan=2>Ann<td>1<td rowspan=2>x<td>2<tr><td>3<td>4<tr><td>Bob<td>5<td>y<td>6</table>",
  );
  const code = `await page.goto("${url}"); return (await page.locator("table").rows()).join("|")`;
  expect(await agent.call("run", { group: "spans", code })).toContain("Ann,1,x,2|,3,,4|Bob,5,y,6");
});

test("an agent's workflow is its own, and gives it no rights", async () => {
  const other = await app.pair("Other", { approval: "never", toolGroups });
  await other.call("run", { group: "own", code: `${visit("tea")} ${SEAL}` });
  await other.call("workflow_save", { group: "own", name: "Own" });
  expect(await other.call("workflow_save", { group: "own", name: "own" })).toContain("in place of your earlier one");
  await agent.call("run", { group: "rival", code: `${visit("tea")} ${SEAL}` });
  expect((await agent.attempt("workflow_save", { group: "rival", name: "Own" })).text).toContain("already called");
  expect((await agent.attempt("workflow_save", { group: "own", name: "Taken" })).text).toContain("no action here");
  expect((await replay("own")).text).toContain("No workflow fits");

  await app.dashboard.invoke("agents.update", {
    id: other.agent.id,
    siteRules: [{ site: "127.0.0.1", verdict: "block" }],
  });
  const run = async () => runPlan(app.dashboard, await app.dashboard.invoke("workflows.plan", { goal: "own" }));
  expect(await run()).toMatchObject({ status: "failed", reason: expect.stringMatching(/blocked/) });

  const { key = "", version = 0, workflow } = (await saved("own")) ?? {};
  await app.dashboard.invoke("workflows.save", { json: JSON.stringify(workflow), replace: { key, version } });
  expect(await run()).toMatchObject({ status: "verified" });
  expect((await other.attempt("workflow_save", { group: "own", name: "Own" })).text).toContain("already called");
});

test("an agent that may run a site's workflows is told of them once, by a script's reply too", async () => {
  const steps = [{ type: "goto", args: { url: `${site.origin}/crates?of={{of}}` } }];
  await app.dashboard.invoke("workflows.save", {
    json: JSON.stringify({ name: "A visit", params: { of: "" }, steps }),
  });
  const [opener, scripter, plain] = await Promise.all([
    app.pair("Opener", { toolGroups }),
    app.pair("Scripter", { toolGroups }),
    app.pair("Plain"),
  ]);
  const url = `${site.origin}/crates?of=tea`;
  const hint = /^\(workflow_run can do these saved jobs on this site: a-visit\(of\)/;
  expect(await opener.call("open", { group: "opener", url })).toMatch(hint);
  expect(await opener.call("navigate", { url })).not.toContain("workflow_run");
  expect(await scripter.call("run", { group: "scripter", code: `${visit("tea")} return 1` })).toMatch(hint);
  expect(await plain.call("open", { group: "plain", url })).not.toContain("workflow_run");
});
