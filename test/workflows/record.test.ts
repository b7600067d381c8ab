import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { RecordRequest } from "../../main/contract/dashboard/workflows";
import type { Workflow } from "../../main/contract/workflows/workflow";
import { refBefore, startTestHost, type TestAgent, type TestHost } from "../support/host";
import { draftAfter } from "./draft-after";
import { type Pages, planOf, runPlan, startPages } from "./support";

let app: TestHost;
let site: Pages;
let agent: TestAgent;

beforeAll(async () => {
  [app, site] = await Promise.all([startTestHost(), startPages()]);
  // The pages refund and book, which the person approves in replays.
  agent = await app.pair("Test agent", { approval: "never" });
  app.dashboard.subscribe("approvals.changed", (approvals) => {
    const payment = approvals.find(({ weight }) => weight === "pay");
    if (payment) app.dashboard.invoke("approvals.answer", { id: payment.id, answer: "always" }).catch(() => {});
  });
});
afterAll(async () => {
  await app?.close();
  site?.close();
});

function record(group: string, request: Partial<RecordRequest> = {}) {
  return draftAfter("release", agent, app.dashboard, { group, ...request });
}

/** `timeout_ms` keeps a replay that is meant to fail from waiting. */
async function replay(workflow: Workflow, params = {}, timeout_ms?: number) {
  site.deeds.length = 0;
  const steps = workflow.steps.map((step, index) => (index > 0 && timeout_ms ? { ...step, timeout_ms } : step));
  const { status, reason, tracePath } = await runPlan(app.dashboard, planOf({ ...workflow, steps }, params));
  return { status, reason, tracePath, deeds: [...site.deeds] };
}

const says = (value: string) => ({ kind: "text_contains", value, exact: true });
const refund = (name: string) => `onclick="did('${name}').then((number) => say('Refund sent, receipt ' + number))"`;
const refAfter = (text: string, name: string, control: string) => refBefore(text.slice(text.indexOf(name)), control);

test.each([
  [
    "rows",
    (name: string, n: number) =>
      `<table class="t${n}"><tr><td>${name}<td>${n} min ago<td><button id="b${n}" ${refund(name)}>Refund</button></table>`,
  ],
  [
    "cards",
    (name: string, n: number) =>
      `<div class="c${n}"><h3>${name}</h3><button id="b${n}" ${refund(name)}>Refund</button></div>`,
  ],
])("among %s, a replay finds its own after ids, classes and order change, and never another", async (kind, item) => {
  const show = (...names: string[]) => site.set(`/${kind}`, names.map(item).join(""));
  for (const by of ["ref", "selector"]) {
    const group = `${kind} by ${by}`;
    const page = await agent.call("open", { group, url: show("Ann Lee", "Ann", "Bo") });
    await agent.call("click", {
      group,
      ...(by === "ref" ? { ref: refAfter(page.replace("Ann Lee", ""), "Ann", "Refund") } : { selector: "#b1" }),
    });
    const { workflow } = await record(group);
    expect(workflow.verify).toEqual([says("Refund sent, receipt")]);

    show("Bo", "Cy", "Ann Lee", "Ann");
    expect(await replay(workflow)).toMatchObject({ status: "verified", deeds: ["Ann"] });
    // The same locator, less the selector that could lead it astray.
    if (by === "ref") continue;
    show("Bo", "Ann Lee");
    expect(await replay(workflow, {}, 200)).toMatchObject({
      reason: expect.stringMatching(/not_found: the page has no “Refund” button in the row “Ann/),
      deeds: [],
    });
    show("Ann", "Ann");
    expect(await replay(workflow, {}, 200)).toMatchObject({
      reason: expect.stringContaining("ambiguous: 2 elements"),
      deeds: [],
    });
  }
});

test("typed values become parameters, and a password always does", async () => {
  // A group may be called what a password is by chance.
  const group = "recorded-hush";
  const form = (label: string) =>
    site.set(
      "/login",
      `<form onsubmit="did([...new FormData(this).values()].join()).then(() => say('Welcome, ' + user.value)); return false">
      <label>${label} <input id="user" name="u"></label><label>Password <input name="p" type="password"></label>
      <label>Deck <select name="d"><option>Upper<option>Lower</select></label>
      <label><input type="checkbox" name="c"> Stay</label><button>Sign in</button></form>`,
    );
  const page = await agent.call("open", { group, url: form("User name") });
  const values = { "User name": "skipper", Password: "recorded-hush", Deck: "Lower", Stay: "true" };
  await agent.call("fill", {
    group,
    fields: Object.entries(values).map(([name, value]) => ({ ref: refBefore(page, name), value })),
  });
  await agent.attempt("click", { group, ref: "e9999" });
  await agent.call("snapshot", { group });
  await agent.call("click", { group, ref: refBefore(page, "Sign in") });

  const draft = await record(group, { params: ["user_name"] });
  expect(JSON.stringify(draft).replace(`"name":"${group}"`, "")).not.toContain("hush");
  expect(draft.offered.map(({ name }) => name)).toEqual(["user_name", "password", "deck"]);
  expect(draft.workflow).toMatchObject({
    params: { user_name: { default: "skipper" }, password: { secret: true } },
    steps: [{ type: "goto" }, { type: "fill" }, { type: "click" }],
    verify: [says("Welcome, {{user_name}}")],
  });
  await expect(replay(draft.workflow)).rejects.toThrow('needs the parameter "password"');
  form("User Name: *");
  expect(await replay(draft.workflow, { user_name: "mate", password: "other-hush" })).toMatchObject({
    status: "verified",
    deeds: ["mate,other-hush,Lower,on"],
  });
});

test("a phrase that was replaced or selected is so again", async () => {
  const group = "phrases";
  const notes = (text: string) =>
    site.set(
      "/notes",
      `<textarea id="notes" aria-label="Notes">${text}</textarea>
      <button onclick="did(notes.value).then(() => say('Notes kept'))">Keep</button>`,
    );
  const page = await agent.call("open", { group, url: notes("Leaves at six, back at ten") });
  const ref = refBefore(page, "Notes");
  await agent.call("fill", { group, fields: [{ ref, old: "six", value: "seven" }] });
  await agent.call("fill", { group, fields: [{ ref, old: ", back at ten" }] });
  await agent.call("press_key", { group, key: "Backspace" });
  await agent.call("click", { group, ref: refBefore(page, "Keep") });
  const { workflow } = await record(group);
  notes("Ferry two: leaves at six, back at ten");
  expect(await replay(workflow)).toMatchObject({ status: "verified", deeds: ["Ferry two: leaves at seven"] });
});

test("a replay follows links of one name, a popup, a frame and a dialog", async () => {
  const group = "journey";
  site.set(
    "/frame",
    `<button onclick="confirm('Sure?') && did('confirmed').then(() => say('Booking made'))">Book</button>`,
  );
  site.set("/trip/b", `<h1>Trip B</h1><iframe src="/frame"></iframe>`);
  const trips = (...names: string[]) =>
    site.set(
      "/trips",
      names.map((name) => `<p>Trip ${name} <a target="_blank" href="/trip/${name}">Details</a>`).join(""),
    );
  const page = await agent.call("open", { group, url: trips("a", "b") });
  const tabId = Number(
    /tabId is (\d+)/.exec(await agent.call("click", { group, ref: refAfter(page, "Trip b", "Details") }))?.[1],
  );
  await agent.call("wait", { group, tabId, text: "Book" });
  await agent.call("click", { group, ref: refBefore(await agent.call("snapshot", { group, tabId }), "Book") });
  await agent.call("handle_dialog", { group, tabId });
  await agent.call("wait", { group, tabId, text: "Booking made" });

  const { workflow, warnings } = await record(group);
  expect(warnings).toEqual([]);
  expect(workflow.steps.map(({ type }) => type).join(" ")).toBe("goto click switch_tab wait_for click dialog wait_for");
  trips("b", "c", "a");
  expect(await replay(workflow)).toMatchObject({ status: "verified", deeds: ["confirmed"] });
});

test("a stretch from the middle starts on its page, and what cannot be repeated is named", async () => {
  const group = "middle";
  site.set(
    "/second",
    `<canvas style="position: fixed; inset: 0 auto auto 0"></canvas><button style="margin: 200px" ${refund("middle")}>Go</button>`,
  );
  await agent.call("open", { group, url: site.set("/first", `<a href="/second">Next</a>`) });
  await agent.call("click", { group, selector: "a" });
  await agent.call("click", { group, x: 20, y: 20 });
  await agent.call("click", { group, selector: "button" });
  const { entries } = await record(group);
  const { workflow, warnings } = await app.dashboard.invoke("workflows.record", { group, from: entries[2]?.id });
  expect(workflow.steps).toMatchObject([{ type: "goto", args: { url: `${site.origin}/second` } }, { type: "click" }]);
  expect(warnings).toEqual([expect.stringContaining("it was at a point")]);
  expect(await replay(workflow)).toMatchObject({ status: "verified", deeds: ["middle"] });
});

test("after a tab is closed, a replay goes on in the tab that the agent went on in", async () => {
  const group = "two tabs";
  await agent.call("open", { group, url: site.set("/kept", `<button ${refund("kept")}>Refund</button>`) });
  const opened = await agent.call("open", {
    group,
    url: site.set("/shut", `<button ${refund("shut")}>Refund</button>`),
  });
  await agent.call("close", { group, tabId: Number(/\d+/.exec(opened)?.[0]) });
  await agent.call("click", { group, selector: "button" });
  expect(await replay((await record(group)).workflow)).toMatchObject({ status: "verified", deeds: ["kept"] });
});

test("a proposed rule does not pass on the opposite, nor on what the page said anyway", async () => {
  const bill = (result: string, note = "") =>
    site.set("/bill", `<p>${note}</p><button onclick="say('${result}')">Settle</button>`);
  const recordWith = async (group: string, url: string) => {
    await agent.call("open", { group, url });
    await agent.call("click", { group, selector: "button" });
    return (await record(group)).workflow;
  };
  const workflow = await recordWith("bill", bill("Paid"));
  bill("Unpaid: not paid");
  expect((await replay(workflow)).reason).toContain('"Paid" is not on the page');
  expect((await recordWith("old bill", bill("Paid", "Paid bills are kept"))).verify).toEqual([]);
});

test("a password that is also a word of the page leaves its field findable, or is warned of", async () => {
  const group = "plain word";
  const url = site.set("/word", `<label>Key <input type="password"></label><button>Show password</button>`);
  await agent.call("open", { group, url });
  await agent.call("type", { group, selector: "input", text: "password" });
  await agent.call("click", { group, selector: "button" });
  const { workflow, warnings } = await record(group);
  expect(workflow.steps[1]?.args).toMatchObject({ locator: { role: "password", name: "Key" } });
  expect(warnings).toEqual([expect.stringContaining("Step 3 names its element by a hidden secret")]);
});

test("a token in an address and a card become secret parameters, and stay out of the replay's trace", async () => {
  const group = "checkout";
  const send = "did(location.search + ' ' + card.value + ' ' + town.value).then(() => say('Details kept'))";
  const url = site.set(
    "/checkout",
    `<label>Card number <input id="card"></label><label>Town <input id="town" oninput="value.length > 3 && ${send}"></label>`,
  );
  await agent.call("open", { group, url: `${url}?order=17&token=first-visit` });
  await agent.call("type", { group, selector: "#card", text: "4242 4242 4242 4242" });
  await agent.call("type", { group, selector: "#town", text: "Kiel" });
  const { workflow, warnings } = await record(group);
  expect([workflow.params, warnings]).toEqual([
    { token: { label: "token", secret: true }, card_number: { label: "Card number", secret: true } },
    [],
  ]);
  const { status, deeds, tracePath } = await replay(workflow, { token: "next&visit", card_number: "5555555555554444" });
  expect([status, deeds]).toEqual(["verified", ["?order=17&token=next%26visit 5555555555554444 Kiel"]]);
  expect(JSON.stringify(workflow) + readFileSync(tracePath, "utf8")).not.toMatch(
    /(first|next).{1,3}visit|4242 4242|55555555/,
  );
});

test("a ref in a selector chooses its tab, and is never recorded", async () => {
  const group = "ref in selector";
  const url = site.set("/rooted", `<p><button ${refund("Ann")}>Refund</button></p>`);
  const ref = refBefore(await agent.call("open", { group, url }), "Refund");
  await agent.call("open", { group, url: site.set("/another", "<p>Another tab</p>") });
  await agent.call("wait", { group, selector: ref, ms: 2000 });
  expect(await agent.call("click", { group, selector: `${ref} >> .. >> button` })).toContain("Refund sent");
  const { workflow } = await record(group);
  expect(JSON.stringify(workflow)).not.toContain('selector":');
  expect(JSON.stringify(workflow)).toContain(`"name":"Refund"`);
});

test("a workflow's selectors take Playwright's forms, with parameters as plain text", async () => {
  const rows = ["Ann", `O'Neil "2" >> x`].map(
    (name, n) => `<tr><td>${name}<td><button ${refund(`row ${n}`)}>Refund</button>`,
  );
  const url = site.set(
    "/forms",
    `<table>${rows.join("")}</table><section><h2>Fees</h2><table><tr><th>Berth<th>Fee<tr><td>North<td>12</table></section>`,
  );
  const steps = [
    { type: "goto", args: { url } },
    { type: "click", args: { selector: `tr:has-text("{{who}}") >> role=button` } },
    { type: "extract", args: { target: "table", selector: `section:has(:text-is("Fees"))`, as: "fees" } },
    { type: "extract", args: { target: "role=cell >> nth=-1", selector: "text=Fees >> ..", as: "fee" } },
  ];
  const verify = [
    { kind: "artifact_text_contains", value: { path: "fees", text: "North" } },
    { kind: "artifact_text_contains", value: { path: "fee", text: "12" } },
  ];
  site.deeds.length = 0;
  const run = await runPlan(app.dashboard, planOf({ params: { who: {} }, steps, verify }, { who: `O'Neil "2" >> x` }));
  expect([run.reason, run.status, site.deeds]).toEqual([undefined, "verified", ["row 1"]]);
});
