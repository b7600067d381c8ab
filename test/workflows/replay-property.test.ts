// Whatever the site and however the job was done, a replay sends the new values, and is verified just if they arrived.
// REPLAY_SEED=1 REPLAY_CASES=100 tries more cases than CI does.
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { refBefore, startTestHost, type TestAgent, type TestHost } from "../support/host";
import { draftAfter } from "./draft-after";
import { anySite, FAULTS, GOODS, SIZES, startGeneratedSites, type Values } from "./generated-sites";
import { planOf, runPlan } from "./support";

let app: TestHost;
let sites: Awaited<ReturnType<typeof startGeneratedSites>>;
let agent: TestAgent;

beforeAll(async () => {
  [app, sites] = await Promise.all([startTestHost(), startGeneratedSites()]);
  agent = await app.pair("Test agent", { approval: "never" });
  app.dashboard.subscribe("approvals.changed", ([request]) => {
    if (request) app.dashboard.invoke("approvals.answer", { id: request.id, answer: "once" }).catch(() => {});
  });
});
afterAll(async () => {
  await app?.close();
  sites?.close();
});

const twoOf = (...values: string[]) => fc.shuffledSubarray(values, { minLength: 2, maxLength: 2 });
const anyCase = fc.record({
  site: anySite,
  by: fc.constantFrom("type", "fill", "script"),
  pairs: fc.record({
    name: twoOf("Ada", "Bob", "X", "Name", "Åsa O'Neil", "Keep"),
    email: twoOf("ada@example.com", "b+1@example.org", "x@example.net"),
    limit: twoOf("1300.5", "7", "25000"),
    size: twoOf(...SIZES),
    search: twoOf(...GOODS.map((name) => name.toLowerCase())),
    quantity: twoOf("1", "2", "5", "12"),
  }),
});
const cases = fc
  .sample(anyCase, { seed: Number(process.env.REPLAY_SEED ?? 16), numRuns: Number(process.env.REPLAY_CASES ?? 6) })
  .map((sample, number) => ({ ...sample, number, job: number % 2 ? "form" : "shop", fault: FAULTS[number % 5] }));

async function enter(group: string, by: string, entries: [label: string, value: string][]) {
  const page = await agent.call("snapshot", { group });
  const fields = entries.map(([label, value]) => ({ ref: refBefore(page, `"${label}"`), value }));
  if (by === "fill") await agent.call("fill", { group, fields });
  else for (const { ref, value } of fields) await agent.call("type", { group, ref, text: value });
  return page;
}

async function keepProfile(group: string, by: string, { name = "", email = "", limit = "", size = "" }: Values) {
  const url = `${sites.origin}/profile`;
  const entries = Object.entries({ Name: name, Email: email, "Confirm email": email, Limit: limit });
  if (by === "script") {
    const fills = entries.map(([label, value]) => `getByLabel("${label}", { exact: true }).fill("${value}")`);
    const lines = [
      `goto("${url}")`,
      ...fills,
      `getByLabel("Size").selectOption({ label: "${size}" })`,
      `click("button")`,
    ];
    return agent.call("run", { group, code: lines.map((line) => `await page.${line};`).join("\n") });
  }
  await agent.call("open", { group, url });
  const page = await enter(group, by, entries);
  await agent.call("select", { group, ref: refBefore(page, '"Size"'), value: String(SIZES.indexOf(size)) });
  return agent.call("click", { group, selector: "button" });
}

async function order(group: string, by: string, { search = "", quantity = "" }: Values) {
  const page = await agent.call("open", { group, url: `${sites.origin}/shop` });
  const found = await agent.call("type", { group, ref: refBefore(page, "Search"), text: search, submit: true });
  const [, ref] = Array.from(found.matchAll(/\[(e\d+)\]/g), ([, each]) => each);
  await agent.call("click", { group, ...(by === "script" ? { selector: "a, td button >> nth=0" } : { ref }) });
  await enter(group, by, Object.entries({ Quantity: quantity, Floor: "2" }));
  return agent.call("click", { group, selector: "button" });
}

function wanted(job: string, { name, email, limit, size, search, quantity }: Values) {
  if (job === "form") return { name, email, again: email, limit, size };
  return { item: GOODS.find((good) => good.toLowerCase() === search), quantity, floor: "2" };
}

test.each(cases)("$number: a $job by $by, on $site, with $fault", async ({ number, job, site, by, pairs, fault }) => {
  const group = `case ${number}`;
  const params = job === "form" ? ["name", "email", "limit", "size"] : ["search", "quantity"];
  const [first = {}, second = {}] = [0, 1].map((index) =>
    Object.fromEntries(params.map((name) => [name, pairs[name][index]])),
  );
  Object.assign(sites.state, { site, fault: undefined, received: [] });
  await (job === "form" ? keepProfile : order)(group, by, first);
  const { workflow } = await draftAfter("close", agent, app.dashboard, { group, params });
  const about = JSON.stringify({ first, second, workflow });

  const run = await runPlan(app.dashboard, planOf(workflow, second));
  expect([run.reason, run.status], about).toEqual([undefined, "verified"]);
  expect(sites.state.received, about).toEqual([wanted(job, first), wanted(job, second)]);

  sites.state.fault = fault;
  expect(await runPlan(app.dashboard, planOf(workflow, first)), about).toMatchObject({
    status: "failed",
    reason: expect.stringMatching(/may have been done|may have gone through/),
  });
});
