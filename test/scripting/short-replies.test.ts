// Replies hold what the next turn needs, and say what they leave out.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { SIGNAL } from "../../main/engine/injected/signals";
import { type DocumentSite, startDocumentSite } from "../documents/site";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";

let host: TestHost;
let agent: TestAgent;
let site: DocumentSite;

beforeAll(async () => {
  [host, site] = await Promise.all([startTestHost(), startDocumentSite()]);
  agent = await host.pair("Reader", { approval: "never" });
});
afterAll(() => Promise.all([host.close(), site.close()]));
beforeEach(() => () => agent.attempt("close", { group: "g", discard: true }));

const call = (tool: string, args = {}) => agent.call(tool, { group: "g", ...args });
const open = (html: string) => call("open", { url: site.page(html) });
const shape = (text: string) => text.replace(/\[e\d+\]/g, "[e]");

test("a covered element's failure names the box over a wordless backdrop, and not the form under it", async () => {
  await open(`<input aria-label="Berth"><button>Moor</button>
    <div style="position: absolute; left: -1700px; top: -1700px; border: 2000px solid #0005"></div>
    <div style="position: absolute; left: 300px; top: 200px; background: white">
      <button><i class="fa fa-times" style="display: block; width: 9px; height: 9px"></i></button>
      <h2>Welcome</h2><button>Start</button></div>`);
  const reply = shape(await call("run", { code: `await page.getByText("Moor").click()` }).catch(String));
  expect(reply).toMatch(
    /covered by \[e\] div, and over that lies \[e\] div "Welcome.*\[e\] button "Start"; \[e\] button "times" should close it/,
  );
  expect(reply).not.toContain("Berth");
});

test("find prefers whole words, counts the other lines, and shows them for a closing star", async () => {
  await open(`<p>7 Open</p>${"<p>opened today</p>".repeat(7)}<p>A tide</p><p>Two tides</p>`);
  expect(await call("snapshot", { find: "open" })).toBe(
    "7 Open\n(Not shown: 7 lines with it only inside a word; end find with * for those.)",
  );
  expect((await call("snapshot", { find: "open*" })).split("\n")).toHaveLength(8);
  expect((await call("snapshot", { find: "opene" })).split("\n")).toHaveLength(7);
  expect(await call("snapshot", { find: "tide" })).toBe("A tide\nTwo tides");
});

test("a part has no ref for its mere wrapper, and a repeated list of options is given once", async () => {
  const select = (letters: string) =>
    `<p><select aria-label="Dock">${[...letters].map((letter) => `<option>${letter}`).join("")}</select></p>`;
  await open(`<form>${["ABCDEFG", "ABCDEFG", "ABCDEFH"].map(select).join("")}</form><p id="go" onclick="0">Go</p>`);
  const part = await call("snapshot", { selector: "form" });
  expect(shape(part).split("\n")).toEqual([
    '[e] select "Dock" = "A" (or: B, C, D, E, F, G)',
    '[e] select "Dock" = "A" (or: same as [e])',
    '[e] select "Dock" = "A" (or: B, C, D, E, F, H)',
  ]);
  expect(part).toContain(`same as ${part.split(" ")[0]}`);
  expect(shape(await call("snapshot", { selector: "#go" }))).toBe("[e] Go");
});

test("neither a blank tab nor the address that a script asked for is mentioned", async () => {
  await call("open");
  expect(await open("One")).not.toContain("already had");
  const code = `await page.goto(${JSON.stringify(site.page("Two"))}); return 2`;
  expect(await call("run", { code })).toBe('At "Office"\nOutput:\n2');
  expect(await open("Three")).toContain("already had 1 tab");
});

const run = (code: string) => call("run", { code });

test("what a script passes through takes no refs, and what its reply shows can be used", async () => {
  await open("Another group, with its own refs");
  const crowded = JSON.stringify(site.page("<button>Berth</button>".repeat(40)));
  const last = site.page(`<button onclick="more.hidden = false">Show</button>
    <button id="more" hidden onclick="textContent = 'Moored'">Moor</button>`);
  const code = `await page.goto(${crowded}); await page.goto("${last}"); await page.getByText("Show").click()`;
  expect(await call("run", { group: "new", code })).toContain('[e1] button "Show" [e2] button "Moor"');
  expect(await call("click", { group: "new", ref: "e2" })).toContain("Moored");
  await call("close", { group: "new" });
});

test("a script that ends under a modal is told of it once, even if it came late", async () => {
  await open(`<button onclick="setTimeout(() => box.showModal(), 1600)">Ring</button>
    <dialog id="box" aria-label="Welcome"><button onclick="box.close()">Start</button></dialog>`);
  const reply = await run(`await page.getByText("Ring").click(); await page.locator("dialog").waitFor(); return 7`);
  expect(shape(reply)).toMatch(
    /\nA modal covers the page:\n\[e\] dialog "Welcome".*\n\[e\] button "Start"\n.*\nOutput:\n7$/,
  );
  expect(await run(`await page.locator("dialog").hover(); return page.ariaSnapshot()`)).not.toContain("A modal");
  const start = /\[(e\d+)\] button "Start"/.exec(reply)?.[1];
  expect(await run(`await page.locator("${start}").click(); return 8`)).not.toContain("A modal");
});

test("an editor's slow save is awaited once, after a script's last line and before what it does next", async () => {
  await open(`<div role="textbox" aria-label="Log" contenteditable><p>Day</p></div>
    <button onclick="out.textContent = saves.join('|')">Send</button><p id="out"></p>
    <script>let timer; const saves = [];
      oninput = ({ target }) => {
        clearTimeout(timer);
        timer = setTimeout(() => saves.push(target.innerText.replace(/\\s+/g, " ")), 1200);
      };</script>`);
  const reply = await run(`await page.getByLabel("Log").click();
    for (const line of ["Fog", "Rain"]) { await page.keyboard.press("Enter"); await page.keyboard.type(line); }
    await page.getByText("Send").click();
    return page.locator("#out").innerText()`);
  expect(reply).toMatch(/Day Fog Rain$/);
});

test.each([
  ["fill", 'await page.goto("/page/0")'],
  ["pressSequentially", "await page.reload()"],
  ["fill", "await page.close()"],
])("a field's autosave after %s is made before `%s`, though the page has shown a result", async (method, leave) => {
  site.requests.length = 0;
  await open(`<textarea></textarea><p id="count"></p><script>let timer;
    oninput = ({ target }) => {
      count.textContent = target.value.length + " letters";
      clearTimeout(timer);
      timer = setTimeout(() => fetch("/public/receipt.pdf", { method: "POST" }), 1000);
    };</script>`);
  await run(`await page.locator("textarea").${method}("Fog"); ${leave}`);
  expect(site.requests).toEqual(["POST receipt.pdf"]);
});

test("going back fails if the text just entered has sent the page on", async () => {
  await open(
    `<input oninput="out.textContent = 'Typed'; setTimeout(() => { location = '/page/0'; }, 1400)"><p id="out"></p>`,
  );
  const reply = await failureOf(`const form = page.url();
    await page.locator("input").fill("a");
    if (page.url() !== form) return "The fill saw it move";
    await page.goBack()`);
  expect(reply).toMatch(/the page has just moved on by itself|The fill saw it move/);
});

const STILL = "as the page had gone still";
const failureOf = (code: string) => run(code).catch(String);

test.each([
  'await page.getByText("Ebb").waitFor()',
  'await expect(page.getByText("Ebb")).toBeVisible()',
  'await page.waitForURL("**/ebb")',
  'await page.waitForEvent("download")',
])("`%s` gives up once nothing could change the page", async (code) => {
  await open("Flood");
  expect(await failureOf(code)).toContain(STILL);
});

test("a wait keeps its time if it was given one, or if the page has a worker to hear from", async () => {
  await open("Flood");
  expect(await failureOf('await page.getByText("Ebb").waitFor({ timeout: 1200 })')).toMatch(
    /not_found.*or wait for it/,
  );
  await open(`<p id="tide">Flood</p><script>
    const code = new Blob(["setTimeout(() => postMessage('Ebb'), 2000)"]);
    new Worker(URL.createObjectURL(code)).onmessage = ({ data }) => { tide.textContent = data };</script>`);
  expect(await run('return page.getByText("Ebb").innerText()')).toMatch(/Ebb$/);
});

test("an element that comes just before the page goes still is acted on", async () => {
  await open(`Tide <button id="late" hidden onclick="this.textContent = 'Pressed'">Late</button>
    <script>addEventListener("${SIGNAL.askDue}", () => { late.hidden = false; })</script>`);
  expect(await run('await page.getByRole("button").click(); return page.innerText("button")')).toMatch(/Pressed$/);
});

const until = (goOn: string) => `() => (performance.now() < 2000 ? ${goOn} : turn())`;

test.each([
  ["a timer of the page", "setTimeout(turn, 2000)", ""],
  ["a timer with code in a string", 'setTimeout("turn()", 2000)', ""],
  ["a delayed task", "scheduler.postTask(turn, { delay: 2000 })", ""],
  [
    "a loop of messages",
    `const { port1, port2 } = new MessageChannel(); port1.onmessage = ${until("port2.postMessage(0)")}; port2.postMessage(0)`,
    "",
  ],
  [
    "a loop of hashes",
    `const next = ${until('crypto.subtle.digest("SHA-1", new Uint8Array(1e6)).then(next)')}; next()`,
    "",
  ],
  ["the script itself", "", 'setTimeout(() => page.getByText("Turn").click(), 1500);'],
  ["a popup", "", 'await page.getByText("Open").click();'],
])("a wait outlasts a quiet page that %s is about to change", async (_, inPage, before) => {
  const popup = site.page("<script>setTimeout(() => opener.turn(), 2500)</script>");
  await open(`<p id="tide">Flood</p><button onclick="turn()">Turn</button><button onclick="window.open('${popup}')">Open</button>
    <script>function turn() { tide.textContent = "Ebb" } ${inPage}</script>`);
  expect(await run(`${before} await page.getByText("Ebb").waitFor(); return "came"`)).toMatch(/came$/);
});

test("a reply has neither a standing status bar nor all of a long address", async () => {
  await open(`<button onclick="location.hash = 'x'.repeat(300)">Moor</button>
    <p role="status">Moored</p><footer role="status" aria-live="off">Ln 1, Col 1</footer>`);
  expect(await run('await page.getByRole("button").click(); return page.url().length > 300')).toMatch(
    /^At "Office" \S{140}…\nSays: "Moored"\nOutput:\ntrue$/,
  );
});

test("a carousel that ignores clicks while it slides gets each of a script's", async () => {
  await open(`<p id="slide" style="transition: translate 400ms">0</p><button>Next</button><script>let last = 0;
    onclick = () => { if (Date.now() - last < 300) return; last = Date.now(); slide.style.translate = ++slide.textContent + "px" }</script>`);
  const code =
    'for (const _ of [1, 2, 3]) await page.getByText("Next").click(); return page.locator("#slide").innerText()';
  expect(await run(code)).toMatch(/\n3$/);
});

test.each(['<div onclick="0">Berth booked</div>', "<div>Berth booked <button>Undo</button></div>"])(
  "the toast %s is told after a script that printed something",
  async (toast) => {
    await open(`<button onclick="note.hidden = false">Book</button><div id="note" hidden>${toast}</div>`);
    expect(await run('console.log(1); await page.getByText("Book", { exact: true }).click()')).toContain(
      'Says: "Berth booked',
    );
  },
);

test("a miss names the tab last worked in, or a popup, if the match is there, and no other tab", async () => {
  const idOf = (reply: string) => Number(/tabId (\d+)/.exec(reply)?.[1]);
  const missOf = async (code: string) => (await agent.attempt("run", { group: "g", code })).text;
  const chart = idOf(await open("<button>Plot</button><button>Erase</button>"));
  await open(`<a target="_blank" href="${site.page("<button>Sign</button>")}">Deed</a>`);
  expect(await missOf('await page.getByText("Erase").click()')).not.toContain("has a match");
  await call("click", { tabId: chart, selector: "text=Plot" });
  expect(await missOf('await page.getByText("Erase").click()')).toContain(`give tabId ${chart} if that tab is meant`);
  expect(await missOf('await page.getByText("Deed").click(); await page.getByText("Sign").click()')).toContain(
    `tab ${chart + 2} has a match`,
  );
});
