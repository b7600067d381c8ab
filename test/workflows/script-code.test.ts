// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these texts are code
import { expect, test } from "vitest";
import { redact } from "../../main/contract/secrets/redact";
import { ownSites } from "../../main/workflows/approvals";
import { checkValues } from "../../main/workflows/check-values";
import { withParams } from "../../main/workflows/record/script-code";
import { readScript } from "../../main/workflows/record/script-literals";
import { mayComputeSecret, secretsIn, untypedTextsIn } from "../../main/workflows/record/script-secrets";
import { planOf, step } from "./support";

test.each([
  ["Ann Lee", `f.fill("Ann Lee")`, "f.fill(params.v)"],
  ["Ann", "f.fill('Dear Ann, `Anna` costs $')", "f.fill(`Dear ${params.v}, \\`Anna\\` costs \\$`)"],
  ["Ann", "f.fill(`${n} for Ann`)", "f.fill(`${n} for ${params.v}`)"],
  ["Ann Lee", `page.goto("http://a.test/?q=Ann+Lee")`, "page.goto(`http://a.test/?q=${encodeURIComponent(params.v)}`)"],
  ["shop", `page.goto("http://shop.test/?shop=1")`, undefined],
  ["Ann", `page.locator('tr:has-text("Ann")')`, 'page.locator(`tr:has-text("${CSS.escape(params.v)}")`)'],
  [
    "Ann",
    "expect(p).toHaveText(/^ann \\d/i)",
    'expect(p).toHaveText(new RegExp(`^${RegExp.escape(params.v.toLowerCase())} \\\\d`, "i"))',
  ],
  ["Ann", `const hours = { "Ann": 3 }`, "const hours = { [params.v]: 3 }"],
  ["Search", `page.getByRole("button", { name: "Search" })`, undefined],
  ["2", `page.locator("li:nth-child(2)").nth(2).fill("2.5")`, undefined],
  ["2", "const n = 2; for (let i = 0; i < 2; i++);", "const n = Number(params.v); for (let i = 0; i < 2; i++);"],
  ["2", "for (let i = 0; i < 2; i++);", "for (let i = 0; i < Number(params.v); i++);"],
  ["Ann", `const params = "Ann"; params`, "const params = globalThis.params.v; params"],
  ["Ann", `const { params } = x; f.fill("Ann")`, "const { params } = x; f.fill(globalThis.params.v)"],
  ["Ann", `async function (page) { return "Ann" };`, "async function (page) { return params.v };"],
])("%s in %s", (value, code, expected = code) => {
  expect(withParams(code, [{ name: "v", value }], () => false).code).toBe(expected);
});

const knowledge = {
  redact,
  isLogged: (text: string) => text === "logged",
  isPartlyLogged: (text: string) => "logged".includes(text),
};

test.each([
  [`const me = ["logged", "hunter-2"]; a.fill(me[0]); b.fill(me[1])`, ["hunter-2"]],
  [`const me = { u: "logged", k: "hunter-2", to: "Oslo" }; const { k: z } = me; b.fill(z)`, ["hunter-2"]],
  [`async function go(a, b) { await page.fill("#k", b.trim()) } if (x) go("Oslo", "hunter-2")`, ["hunter-2"]],
  [`for (const [at, v] of [["#u", "ann"], ["#k", "hunter-2"]]) page.fill(at, v)`, ["ann", "hunter-2"]],
  [`let k; k = x ?? "hunter-2"; k = k + ""; page.getByLabel("Kennwort").fill(k)`, ["hunter-2"]],
  [`const set = (at, v) => page.locator(at).fill(v); set("#q", "logged"); if (x) set("#k", "hunter-2")`, ["hunter-2"]],
  [`async function mine() { return "hunter-2" } if (x) b.fill(await mine())`, ["hunter-2"]],
  [`for (const [at, v] of Object.entries({ "#q": "logged", "#k": "hunter-2" })) page.fill(at, v)`, ["hunter-2"]],
  [`["logged", "skipped"].forEach((name) => isNew && f.fill(name))`, []],
  [`f.fill((await g.innerText()) || "unknown"); const a = "log"; f.fill(a + "ged")`, []],
  [`const k = "{{secret:shop}}"; page.getByLabel("Password").fill(k)`, []],
])("the texts that %s never typed", (code, expected) => {
  expect(untypedTextsIn(code, knowledge)).toEqual(expected);
});

test.each([
  [`const [u, k] = "ann:hunter-2".split(":"); if (x) b.fill(k)`, false, true],
  [`if (x) b.fill(atob("aHVudGVyLTI="))`, false, true],
  [`if (x) b.fill(JSON.parse('{"k":"hunter-2"}').k)`, false, true],
  [`if (x) page.getByLabel("PIN").fill("1" + "2" + "3" + "4")`, false, true],
  [`b.fill([..."2-nuh"].reverse().join(""))`, true, true],
  [`b.fill(String.fromCharCode(104, 117))`, true, true],
  [`for (const v of "logged,skipped".split(",")) f.fill(v.toUpperCase())`, false, false],
  [`f.fill(new Date().toISOString().slice(0, 10)); g.fill(String(i + 1))`, false, false],
  [`f.fill((await g.innerText()).replace("earlier", "later"))`, false, false],
  [`page.getByLabel("Password").fill(await g.innerText())`, true, false],
  [`const k = "hunter-2"; page.getByLabel("Password").fill(k)`, false, false],
])("%s, having entered a secret (%s), may compute one: %s", (code, hasEnteredSecret, expected) => {
  expect(mayComputeSecret(code, hasEnteredSecret, knowledge)).toBe(expected);
});

test.each([
  [`const base = "https://a.test"; const link = "https://b.test/"; page.goto(base + "/x"); f.fill(link)`, ["a.test"]],
  ["page.goto(`https://a.test/?q=${params.url}`.trim()); page.goto(`https://b.${x}/`)", ["a.test"]],
  ["page.goto(params.url, { timeout: 5 })", ["given.test"]],
])("an approval of %s is for %s", (code, sites) => {
  const steps = [step("script", { code, params: { url: "{{url}}" } })];
  expect(ownSites(planOf({ params: { url: "https://given.test/" }, steps }))).toEqual(sites);
});

test.each([
  [`f.fill("hunter-2")`, ["hunter-2"]],
  [`const adminPassword = "hunter-2"`, ["hunter-2"]],
  [`const signIn = (user, pass) => {}; signIn("ann", "hunter-2")`, ["hunter-2"]],
  [`page.goto("http://a.test/?token=abc&page=2")`, ["abc"]],
  [
    `f.fill("{{secret:shop}}"); f.fill("logged"); page.fill("#password", "logged"); page.locator("[type=password]")`,
    [],
  ],
])("the secrets of %s", (code, expected) => {
  expect(readScript(code).literals.flatMap((literal) => secretsIn(literal, knowledge))).toEqual(expected);
});

test.each([
  [`page.locator("tr", { hasText: params.v }).first().click()`, " ", "cannot be empty"],
  ["for (const id of [params.v]) page.locator(`#row-${CSS.escape(id)}`)", "", "cannot be empty"],
  ["f.fill(String(Number(params.v)))", "1,5", "plain number"],
  ["const zip = Number(params.v)", "01067", "plain number"],
  ["const n = Number(params.v)", "", "plain number"],
  ["const n = Number(params.v)", "-2.50", undefined],
  [`Number(params.v.replace(",", "."))`, "1,5", undefined],
  ["if (params.v) page.getByText(params.v).click()", "", undefined],
  [`page.getByLabel("Note").fill(params.v)`, "", undefined],
])("%s with the value %j: %s", (code, v, problem) => {
  const { workflow } = planOf({ params: { v: {} }, steps: [step("script", { code, params: { v: "{{v}}" } })] });
  if (problem) expect(() => checkValues(workflow, { v })).toThrow(problem);
  else expect(() => checkValues(workflow, { v })).not.toThrow();
});
