// What browser_run adds to Playwright: its replies, its sandbox, and the pipeline around each of its actions.
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";
import { startScriptSite } from "./site";

let host: TestHost;
let agent: TestAgent;
let site: Awaited<ReturnType<typeof startScriptSite>>;
let groups = 0;
let group: string;

beforeAll(async () => {
  [host, site] = await Promise.all([startTestHost(), startScriptSite()]);
  agent = await host.pair("Scripter", { approval: "never" });
});
afterAll(() => Promise.all([host.close(), site.close()]));
beforeEach(() => {
  group = `g${++groups}`;
  site.submissions.length = 0;
  return () => agent.attempt("close", { group });
});

const at = (path: string, body: string) => `await page.goto("${site.origin}${path}");\n${body}`;
const run = (code: string, by = agent) => by.call("run", { group, code });
const outputOf = async (code: string) => (await run(code)).split("Output:\n")[1];
async function failureOf(code: string, by = agent) {
  const { text, isError } = await by.attempt("run", { group, code });
  expect(isError, text).toBe(true);
  return text;
}
async function logRows(count: number) {
  const list = async () => (await host.dashboard.invoke("log.list", { group })).items.toReversed();
  await vi.waitFor(async () => expect((await list()).length).toBeGreaterThanOrEqual(count), 5000);
  return list();
}

describe("the reply", () => {
  test("a page that asks to stay fails the goto, unless a handler lets it go", async () => {
    const leave = 'await page.getByLabel("Note").fill("Ebb");\nconst response = await page.goto("/second");';
    const failure = await failureOf(at("/unsaved", leave));
    expect(failure).toMatch(/^dialog_open: line 3, page.goto: the page has unsaved changes, and was not left/);
    expect(failure).toContain("Done before it: 2 actions");
    await agent.call("handle_dialog", { group, accept: false });
    expect(await failureOf(`page.once("dialog", (it) => it.dismiss());${leave}`)).toMatch(/^navigation_failed/);
    expect(await outputOf(`page.once("dialog", (it) => it.accept());${leave}return response.url()`)).toBe(
      `${site.origin}/second`,
    );
  });

  test("takes a body, a function or an expression", async () => {
    for (const code of [
      "const n = 1; return n + 1",
      "async (page) => { return 2; };",
      "async ({ page }) => 2",
      "1 + 1 // two",
    ])
      expect(await run(code), code).toBe("Output:\n2");
  });

  test("gives where the page ended, what it says, the logs and the value", async () => {
    const reply = await run(
      at("/form", `console.log("sending", { n: 1 }); await page.getByText("Send").click(); return new Set([1]);`),
    );
    expect(reply).toBe(
      `At "Sent" ${site.origin}/submit\nSays: "Got name=Ann code= note= size=s fixed=x"\nOutput:\nsending {"n":1}\n[1]`,
    );
  });

  test("a script that only goes somewhere gets the first look, and needs no group", async () => {
    const fresh = await host.pair("Fresh");
    expect(await fresh.call("run", { code: `page.goto("${site.origin}/second")` })).toBe(
      `At "Second" ${site.origin}/second\n# The second page`,
    );
    expect(await fresh.call("snapshot", { selector: "h1" })).toMatch(/^(\[e\d+\] )?# (\[e\d+\] )?The second page$/);
    expect(await fresh.call("run", { code: "page.title()" })).toContain("Output:\nSecond");
  });

  test("a failure gives its line, what was done, and a ref that the next script can use", async () => {
    const text = await failureOf(
      at(
        "/form",
        `await page.getByLabel("Name").fill("Bo");\nconsole.log("so far");\nawait page.getByRole("button", { name: "Sendit" }).click({ timeout: 1 });`,
      ),
    );
    expect(text).toMatch(
      /^not_found: line 4, locator.click: .*\(nothing was done\)\nDone before it: 2 actions: opened .*; filled in textbox "Name"\./,
    );
    expect(text).toMatch(/Output:\nso far$/);
    const [, ref] = /nearest: \[(e\d+)\] button "Send"/.exec(text) ?? [];
    await run(`await page.locator("${ref}").click()`);
    expect(site.submissions).toEqual([expect.stringContaining("name=Bo")]);
  });

  test("a miss shows the modal in the way, and the visible matches that first() passed over", async () => {
    expect(await failureOf(at("/modal", `await page.getByText("Save").click({ timeout: 1 })`))).toMatch(
      /Welcome \[e\d+\] button "Start"/,
    );
    expect(
      await failureOf(`await page.click("text=Start"); await page.locator("p").first().click({ timeout: 1 })`),
    ).toContain("other matches are visible (1)");
  });

  test("an action that was not awaited is finished, and one that failed unheard is named", async () => {
    const reply = await run(at("/count", `page.locator("h9").click({ timeout: 1 });\npage.getByText("Add").click();`));
    expect(reply).toContain("Failed, but the script went on: line 2, locator.click (not_found).");
    expect(site.submissions).toEqual(["1"]);
  });

  test("a check that was not awaited still fails the script, or is named if a function of its own awaited it", async () => {
    const never = `expect(page.locator("#out")).toHaveText("Never", { timeout: 50 })`;
    expect(await failureOf(at("/count", `${never}; return "ok"`))).toMatch(/^not_verified: line 2, expect.toHaveText/);
    expect(await run(`[1].forEach(async () => { await ${never}; }); return "ok"`)).toContain(
      "Failed, but the script went on: line 1, expect.toHaveText (not_verified).",
    );
  });

  test("a printed page shows a few records of a long list and all of a form, while the script has them all", async () => {
    const read = "const text = await page.ariaSnapshot();";
    for (const [print, lead] of [
      ["return text", "true\n"],
      ['console.log("Here", text)', "true\nHere\n"],
    ]) {
      const output = await outputOf(at("/berths", `${read} console.log(text.includes("Berth 1499")); ${print}`));
      expect(output.slice(0, lead.length)).toBe(lead);
      expect(output.slice(lead.length)).toMatch(
        /^"Berths".*\n(.*Berth \d.*\n){3}\(1497 more rows\)\n## Crew\n(.*Hand.*\n){16}\(Not shown/,
      );
    }
    expect(await outputOf('page.ariaSnapshot({ find: "Berth 14*" })')).toContain("Berth 1420");
  });

  test("so does the start of a page, unless it ends before that would save anything", async () => {
    const start = (length: number) => `return (await page.ariaSnapshot()).slice(0, ${length})`;
    expect(await outputOf(at("/berths", start(3000)))).toMatch(
      /^"Berths".*\n(.*Berth \d.*\n){3}\(1497 more rows\)\n\(Not shown.*\)$/,
    );
    expect(await outputOf(`${start(3000)} + " END"`)).toMatch(/\(1497 more rows\)\n\(Not shown.*\)\n.* END$/);
    expect(await outputOf(start(120))).toHaveLength(120);
    const paged = "const all = await page.ariaSnapshot(); console.log(all.slice(0, 900)); return all.slice(900, 1500)";
    expect(await outputOf(paged)).toHaveLength(1501);
  });

  test("two snapshots that are logged together keep their lines and refs", async () => {
    const output = await outputOf(
      at("/berths", 'const a = await page.ariaSnapshot({ find: "Hand" }); console.log("Crew", 2, a, a)'),
    );
    const [label, ...lines] = output.split("\n");
    expect(label).toBe("Crew 2");
    expect(lines.slice(lines.length / 2)).toEqual(lines.slice(0, lines.length / 2));
  });

  test("says so if it has to let go of what the script held down", async () => {
    const press = "await page.mouse.move(5, 5); await page.mouse.down();";
    expect(await run(at("/count", press))).toContain("held down. That was let go");
    expect(await run(`${press} await page.mouse.up()`)).not.toContain("held down");
  });

  test("names the line of a mistake, and the nearest thing to what is missing", async () => {
    expect(await failureOf("const a = 1;\nconst = 2;")).toMatch(/^script_error: line 2: "SyntaxError/);
    expect(await failureOf("\n\nnull.x;\n1")).toMatch(/^script_error: line 3: "TypeError/);
    expect(await failureOf(`\npage.locator("a").allTexts()`)).toMatch(
      /^unsupported: line 2: there is no locator.allTexts here; nearest: .*allInnerTexts/,
    );
    expect(await failureOf("document.title")).toContain("outside the page");
    expect(await failureOf(`page.locator("a >> nth=x")`)).toMatch(/^bad_argument: line 1, page.locator: /);
    for (const call of ["page.evaluate(() => 1)", `page.$$eval("li", (all) => all.length)`])
      expect(await failureOf(at("/", `await ${call}`))).toMatch(/^unsupported: line 2, .*debug.*allInnerTexts/);
  });

  test("a page's text cannot pass for ours, and a snapshot keeps its refs", async () => {
    expect(await outputOf(at("/unseen", `return page.innerText("#forged")`))).toBe(
      `[ e1] button "Pay"\n"Tab 2 closed."\n"Output:"`,
    );
    expect(await outputOf(at("/", `return page.locator("tbody").ariaSnapshot({ find: "Gull" })`))).toMatch(
      /Gull \| 2 \| \[e\d+\] button "Hire"$/,
    );
  });

  test("is cut at the reply limit", async () => {
    const reply = await run(`for (let n = 0; n < 20000; n++) console.log("line " + n)`);
    expect(reply.length).toBeLessThanOrEqual(8000);
    expect(reply).toMatch(/left out; print less/);
  });

  test("an unanswered dialog stays open, and a handler added later answers it", async () => {
    expect(
      await failureOf(at("/controls", `await page.getByText("Sail").click(); await page.innerText("#out")`)),
    ).toMatch(/^dialog_open: .*page.once/);
    expect(await outputOf(`page.once("dialog", (d) => d.accept()); return page.innerText("#out")`)).toBe("Sure: true");
  });
});

describe("reading and waiting", () => {
  test("leaves out what a person cannot see", async () => {
    expect(
      await outputOf(at("/unseen", `return [await page.innerText("#note"), await page.textContent("#note")]`)),
    ).toBe('["Seen","Seen"]');
  });

  test("reads all values, attributes and rows at once", async () => {
    const rows = `return [await page.locator("li").allAttributes("data-id"), await page.locator("table").rows(), await page.locator("ul").rows()]`;
    expect(JSON.parse((await outputOf(at("/", rows))) ?? "")).toEqual([
      ["1", "2", "3"],
      [
        ["Boat", "Crew", ""],
        ["Auk", "4", "Hire"],
        ["Gull", "2", "Hire"],
      ],
      [["Skua 3"], ["Petrel 5"], ["Tern 8"]],
    ]);
    expect(await outputOf(at("/form", `return page.locator("[name=name], select").allValues()`))).toBe('["Ann","s"]');
  });

  test.each(["#list", ".row"])(
    "reads a list that is drawn as it scrolls, with rows that repeat, by %s",
    async (selector) => {
      const rows = JSON.parse((await outputOf(at("/virtual", `return page.locator("${selector}").rows()`))) ?? "");
      expect(rows).toEqual(Array.from({ length: 300 }, (_, n) => [`Crate ${n >> 1}`, "kg"]));
    },
  );

  test("a wait after the click finds what the click caused", async () => {
    const body = `await page.getByText("New tab").click(); const popup = await page.waitForEvent("popup");
      await page.getByText("Report").click(); const download = await page.waitForEvent("download");
      await page.getByText("Next page").click(); const response = await page.waitForNavigation();
      await page.goto("/controls"); await page.getByText("Fetch").click(); const api = await page.waitForResponse(/api/);
      return [await popup.title(), download.suggestedFilename(), response.status(), api.status()];`;
    expect(await outputOf(at("/", body))).toBe('["Second","report.csv",200,201]');
  });

  test("a sleep on an idle page is cut short, but not before a reload or a repeated action", async () => {
    const timed = (body: string) =>
      outputOf(at("/second", `const start = Date.now(); ${body}; return Date.now() - start;`)).then(Number);
    expect(await timed("await page.waitForTimeout(5000)")).toBeLessThan(5000);
    expect(await timed("await page.waitForTimeout(600); await page.reload()")).toBeGreaterThanOrEqual(600);
    const polling = `await page.click("h1"); await page.waitForTimeout(600); await page.click("h1")`;
    expect(await timed(polling)).toBeGreaterThanOrEqual(600);
  });

  test("a page can time the two presses of a double click", async () => {
    const body = `const knock = page.getByRole("button", { name: "Knock" }); await knock.dblclick(); return knock.getAttribute("value")`;
    expect(Number(await outputOf(at("/controls", body)))).toBeGreaterThanOrEqual(3);
  });

  test("a triple click selects a field's whole text", async () => {
    const body = `const field = page.getByRole("textbox").first(); await field.fill("three whole words");
      await field.click({ clickCount: 3 }); await page.keyboard.type("one"); return field.inputValue()`;
    expect(await outputOf(at("/form", body))).toBe("one");
  });

  test("expect waits until it holds, and says what it found", async () => {
    const body = `await page.getByRole("button").click(); await expect(page.locator("#out")).toHaveText("Rung");
      await expect(page).toHaveTitle(/Tim/); await expect(page.locator("h1")).not.toBeVisible(); expect([{ a: 1 }]).toEqual([{ a: 1 }]);
      await expect(page.locator("button")).toHaveCount(2, { timeout: 1 });`;
    expect(await failureOf(at("/timer", body))).toMatch(/^not_verified: line 4, expect.toHaveCount: .* found "1"/);
  });

  test.each(["toContainText", "toHaveText", "toHaveValue", "toHaveClass", "toContainClass"])(
    "not.%s fails if there is no element",
    async (check) => {
      const failure = await failureOf(
        at("/second", `await expect(page.locator("#typo")).not.${check}("Error", { timeout: 50 })`),
      );
      expect(failure).toMatch(/^not_found: line 2, expect.*nothing matches `#typo`/);
    },
  );

  test("a wrong count says how many of the matches are hidden", async () => {
    const failure = await failureOf(at("/modal", 'await expect(page.locator("p")).toHaveCount(1, { timeout: 50 })'));
    expect(failure).toContain('it found "2", of which 1 hidden');
  });

  test.each([
    ["({ a: [1, 2], b: 1 })", "toMatchObject({ a: expect.arrayContaining([2]) })", "toMatchObject({ a: [1] })"],
    ["[{ a: 'Auk' }]", "toContainEqual({ a: expect.stringContaining('uk') })", "toContainEqual({})"],
    ["new Set([1, 2])", "toEqual(new Set([2, 1]))", "toEqual(new Set([1, 3]))"],
    ["new Date(5)", "toStrictEqual(new Date(5))", "toStrictEqual(new Date(6))"],
    ["0.1 + 0.2", "toBeCloseTo(0.3)", "toBeCloseTo(0.31)"],
    ["page.locator('select')", "toHaveValues(['s'])", "toHaveValues(['m'], { timeout: 50 })"],
    ["undefined", "toBeUndefined()", "not.toMatch('Error')"],
    ["null", "toBeNull()", "toBeGreaterThanOrEqual(0)"],
    ["{ a: undefined }", "toEqual({})", "toStrictEqual({})"],
    ["{}", "toMatchObject({})", "toMatchObject({ a: undefined })"],
    ["[undefined]", "toHaveLength(1)", "toEqual([])"],
    ["new URL('http://a/1')", "toEqual(new URL('http://a/1'))", "toEqual(new URL('http://a/2'))"],
    ["{ a: { b: 1, c: 2 } }", "toMatchObject({ a: { b: 1 } })", "toEqual(expect.objectContaining({ a: { b: 1 } }))"],
  ])("expect(%s) passes %s and fails %s", async (subject, passing, failing) => {
    const code = `await expect(${subject}).${passing};\nawait expect(${subject}).${failing}`;
    expect(await failureOf(at("/form", code))).toMatch(/^not_verified: line 3/);
  });

  test("expect.poll and toPass try again, and their early tries are no failures", async () => {
    const code = `let n = 0; await expect.poll(() => ++n).toBe(3);
      await expect(async () => { expect(++n).toBeGreaterThanOrEqual(6); }).toPass(); return n`;
    expect(await run(code)).toBe("Output:\n6");
    expect(await failureOf("expect.poll(() => 1, { timeout: 50 }).not.toBe(1); return 2")).toMatch(/^not_verified/);
    expect(await failureOf("expect.soft(1)")).toContain("there is no expect.soft here");
  });

  test("says so if a file that it read was not UTF-8", async () => {
    const read = `await page.getByText("Fees").click(); return (await page.waitForEvent("download")).rows()`;
    expect(await run(at("/fees", read))).toMatch(/^\(A file that it read was not saved as UTF-8/);
  });
});

describe("several tabs", () => {
  const twoTabs = (path: string, body: string) =>
    at(path, `const other = await page.context().newPage(); await other.goto("${site.origin}${path}");\n${body}`);

  test("work at once, while each tab's own calls keep their order", async () => {
    const meet = `await Promise.all([page, other].map((each, n) => each.goto("/meet?" + n)));
      return Promise.all([page.innerText("body"), other.innerText("body")]);`;
    expect(await outputOf(twoTabs("/second", meet))).toBe('["Met","Met"]');
    await run(twoTabs("/count", `await Promise.all([page, other, page, page].map((each) => each.click("button")));`));
    expect(site.submissions.toSorted()).toEqual(["1", "1", "2", "3"]);
  });

  test("more of them than may work at once all get their turn", async () => {
    const visit = `async (_, n) => { const tab = await context.newPage(); await tab.goto("${site.origin}/second?" + n); return tab.url().at(-1); }`;
    expect(await outputOf(`return (await Promise.all(Array.from({ length: 8 }, ${visit}))).join("")`)).toBe("01234567");
  });

  test("a miss shows its own tab, and names what was broken off in another", async () => {
    const both = `await Promise.all([other.goto("/never"), page.getByText("Sendit").click()]);`;
    const failure = await failureOf(twoTabs("/form", both));
    expect(failure).toMatch(/^not_found: line 3, locator.click/);
    expect(failure).toMatch(/; and perhaps went to.*\nAt "Form".*\n.*textbox "Name"/);
    expect(failure).toContain(`, in tab ${await outputOf("context.pages()[0].toJSON().tabId")}\n`);
  });

  test("a refusal in one ends the script, and the request of the other is taken back", async () => {
    await run(twoTabs("/count", ""));
    await agent.call("release", { group });
    const asker = await host.pair("Twofold", { approval: "always" });
    const failing = failureOf(`await Promise.allSettled(context.pages().map((each) => each.click("button")));`, asker);
    const approvals = () => host.dashboard.invoke("approvals.list");
    await expect.poll(approvals).toHaveLength(2);
    await host.dashboard.invoke("approvals.answer", { id: (await approvals())[0].id, answer: "deny" });
    expect(await failing).toMatch(/^denied: line 1, page.click.*\nDone before it: no action/);
    await expect.poll(approvals).toEqual([]);
    expect(site.submissions).toEqual([]);
  });
});

describe("the sandbox", () => {
  test("has no way out", async () => {
    const names = ["fetch", "require", "process", "XMLHttpRequest", "WebSocket", "native", "std", "os"];
    expect(await outputOf(`${JSON.stringify(names)}.filter((name) => name in globalThis)`)).toBe("[]");
    expect(await failureOf(`import("node:fs")`)).toMatch(/^script_error/);
    expect(await failureOf("page.context().cookies()")).toContain("cannot reach cookies");
    await run("globalThis.left = 1");
    expect(await outputOf("typeof left")).toBe("undefined");
  });

  test("ends a script that takes too much memory, recurses or can never end, and then runs the next", async () => {
    expect(await failureOf(`const all = []; for (;;) all.push("x".repeat(1e6) + all.length);`)).toMatch(/memory/);
    expect(await failureOf("const f = () => f() + 1; f();")).toMatch(/stack overflow/);
    expect(await failureOf("await new Promise(() => {})")).toMatch(/can never happen/);
    expect(await failureOf("for (;;) setTimeout(() => {}, 1e6)")).toMatch(/calls and timers are under way/);
    expect(await outputOf("1")).toBe("1");
  });

  test("ends an endless loop, while the host goes on serving", async () => {
    const looping = failureOf("for (;;) try { for (;;); } catch {}");
    expect(await agent.call("run", { group: "other", code: "1" })).toBe("Output:\n1");
    expect(await looping).toMatch(/^timeout: .*computed for 10 s/);
  }, 60_000);
});

describe("the pipeline", () => {
  test("logs each action, keeps a password out of the log and the script, and can make a workflow of it", async () => {
    const body = `await page.getByLabel("Password").fill("sea-anchor-77"); const value = await page.getByLabel("Password").inputValue();
      await page.getByText("Sign in").click(); return [value, [...(await page.innerText("p"))].join(" ")];`;
    expect(await outputOf(at("/login", body))).toBe('["••••••","G o t   p w = • • • • • •"]');
    const rows = await logRows(4);
    expect(rows.map(({ tool }) => tool)).toEqual(["browser_open", "browser_fill", "browser_click", "browser_run"]);
    const details = await Promise.all(rows.map(({ id }) => host.dashboard.invoke("log.get", { id })));
    expect(JSON.stringify(details)).not.toContain("sea-anchor");
    const draft = await host.dashboard.invoke("workflows.record", { group });
    expect(JSON.stringify(draft.workflow.steps)).toMatch(/"script".*goto.*fill\(params.password\).*click/s);
    expect(JSON.stringify(draft)).not.toContain("sea-anchor");
    expect(JSON.stringify(draft)).not.toContain("Left out");
  });

  test("plan mode, a disabled tool and a blocked site hold, and a refusal cannot be caught", async () => {
    const press = at("/count", `try { await page.getByText("Add").click(); } catch {} return "went on";`);
    for (const settings of [{ planMode: true }, { disabledTools: ["browser_click"] }]) {
      const limited = await host.pair(JSON.stringify(settings), settings);
      expect(await failureOf(press, limited)).toMatch(/^denied: line 2, locator.click/);
      await limited.call("release");
    }
    const blind = await host.pair("Blind", { disabledTools: ["browser_get_text"] });
    expect(await failureOf(`page.innerText("p")`, blind)).toMatch(/^denied/);
    expect(await failureOf("page.url()")).toMatch(/^group_owned/);
    await blind.call("release");
    const blocked = await host.pair("Blocked", { siteRules: [{ site: "127.0.0.1", verdict: "block" }] });
    expect(await failureOf(press, blocked)).toMatch(/^blocked_url/);
    expect(site.submissions).toEqual([]);
  });
});

describe("a script that outlasts its call", () => {
  const counting = () =>
    at(
      "/count",
      `for (let n = 0; n < 3; n++) { await page.getByText("Add").click(); await new Promise((go) => setTimeout(go, 400)); } return "counted";`,
    );
  const briefly = (args: object, agentId = agent.agent.id) =>
    host.host.invoke({ agentId, ownerId: agentId, patienceMs: 300 }, "browser_run", { group, ...args });
  const approvals = () => host.dashboard.invoke("approvals.list");

  test("pauses, goes on when called again, and does nothing twice when its code is sent again", async () => {
    const first = await briefly({ code: counting() });
    expect(first.text).toMatch(/^Not finished: the script is paused/);
    await new Promise((resolve) => setTimeout(resolve, 1500));
    expect(site.submissions.length).toBeLessThan(2);
    await briefly({});
    expect(await run(counting())).toContain("Output:\ncounted");
    expect(site.submissions).toEqual(["1", "2", "3"]);
  });

  test("can be stopped or replaced, and says how far it came", async () => {
    const endless = at(
      "/count",
      `await page.getByText("Add").click(); await page.locator("h9").waitFor({ timeout: 0 });`,
    );
    const runToItsWait = async (sent: number) => {
      for (await briefly({ code: endless }); site.submissions.length < sent; ) await briefly({});
      await vi.waitFor(async () => expect((await briefly({})).text).toContain("locator.waitFor"), 10_000);
    };
    await runToItsWait(1);
    expect(await agent.call("run", { group, stop: true })).toMatch(
      /^Stopped\. Done before it: 2 actions: .*clicked button "Add"/,
    );
    expect((await agent.attempt("run", { group })).text).toMatch(/^bad_argument: no script/);
    await runToItsWait(2);
    expect(await run("1")).toMatch(/^\(Your earlier script was stopped for this one, after 2 actions/);
  });

  test("an approval does nothing while nobody listens, and is asked for again", async () => {
    await run(at("/count", ""));
    await agent.call("release", { group });
    const asker = await host.pair("Asker", { approval: "always" });
    const { id } = asker.agent;
    await briefly({ code: `await page.getByText("Add").click(); return "pressed";` }, id);
    await vi.waitFor(
      async () =>
        expect((await briefly({}, id)).text).toMatch(/paused at line 1, locator.click. Waiting for the person/),
      10_000,
    );
    await vi.waitFor(async () => expect(await approvals()).toEqual([]));
    const resumed = asker.call("run", { group });
    await vi.waitFor(async () => expect(await approvals()).toHaveLength(1), 10_000);
    expect(site.submissions).toEqual([]);
    await host.dashboard.invoke("approvals.answer", { id: (await approvals())[0]?.id ?? "", answer: "once" });
    expect(await resumed).toContain("pressed");
    expect(site.submissions).toEqual(["1"]);
  });

  test("Stop ends it for good, and a later call tells how far it came", async () => {
    const running = agent.attempt("run", {
      group,
      code: at(
        "/count",
        `await page.getByText("Add").click(); for (;;) await page.locator("h9").waitFor().catch(() => {});`,
      ),
    });
    await logRows(2);
    await host.dashboard.invoke("holds.set", { group, kind: "stopped" });
    expect((await running).text).toMatch(/^stopped/);
    await host.dashboard.invoke("holds.lift", { group });
    expect((await agent.attempt("run", { group })).text).toMatch(/^stopped: .*\nDone before it: 2 actions/);
  });
});
