// Large arguments and results. Four times the input should take no more than four times as long.
import { serveOddPages, tableOf, times, WORDS } from "./odd-pages";
import { type Rig, type Setting, startRig } from "./rig";
import { Table } from "./table";

interface Kit {
  rig: Rig;
  /** Different in each turn. */
  key: string;
  call(tool: string, args?: object): Promise<string>;
  /** Calls a tool, and times it. */
  time(row: string, tool: string, args?: object): Promise<string>;
  urlOf(html: string): string;
}

const range = (count: number) => [...Array(count).keys()];
const show = ({ call, urlOf }: Kit, html: string) => call("browser_navigate", { url: urlOf(html) });

async function runWorkflow({ rig, key, time }: Kit, row: string, steps: object[], verify: object[]) {
  const { id } = await rig.ask("workflows.save", { json: JSON.stringify({ name: key, steps, verify }) });
  await time(row, "workflow_run", { workflow: id, group: undefined });
  const [{ summary }] = (await rig.ask("workflows.history", { limit: 1 })).items;
  await time("  workflow_result", "workflow_result", { run: summary.id, group: undefined });
}

/** Each is given 1 or 4, by which it multiplies the size in its rows' names. */
const CASES: Record<string, (kit: Kit, scale: number) => Promise<unknown>> = {
  async typing(kit, scale) {
    await show(
      kit,
      `<textarea></textarea><div contenteditable></div>${times(50 * scale, (n) => `<input id="f${n}" aria-label="Field ${n}">`)}`,
    );
    await kit.time("type 300 characters", "browser_type", { selector: "textarea", text: WORDS.repeat(4 * scale) });
    const fields = range(50 * scale).map((n) => ({ selector: `#f${n}`, value: `Crate ${n}` }));
    await kit.time("fill 50 fields", "browser_fill", { fields });
    const lines = (selector: string, count: number) => ({ fields: [{ selector, value: `${WORDS}\n`.repeat(count) }] });
    await kit.time("fill an editor, 50 lines", "browser_fill", lines("[contenteditable]", 50 * scale));
    await kit.time("fill a textarea, 400 lines", "browser_fill", lines("textarea", 400 * scale));
  },
  async debugging(kit, scale) {
    await show(kit, tableOf(250 * scale));
    await kit.time("query 250 links", "browser_query", { selector: "a", limit: 250 * scale });
    await kit.time("screenshot 250 rows", "browser_screenshot", { fullPage: true });
    const code = `Array.from({ length: ${10_000 * scale} }, (_, id) => ({ id, name: "Crate " + id }))`;
    await kit.time("eval 10,000 objects", "browser_eval", { code });
    await kit.call("browser_console");
    await kit.time("log 1,000 lines", "browser_eval", {
      code: `for (let n = 0; n < ${1000 * scale}; n++) console.log("Line", n)`,
    });
    await kit.time("  console", "browser_console");
  },
  async page(kit, scale) {
    await show(kit, tableOf(2500 * scale));
    const path = "page.html";
    const versionIn = (text: string) => Number(/version (\d+)/.exec(text)?.[1]);
    await kit.time("get_html 2,500 rows", "browser_get_html", { full: true });
    const found = await kit.time("  site_grep", "site_grep", { pattern: "Port \\d+", path });
    const edit = { path, old: "Port 7<", new: "Pier 7<", all: true, version: versionIn(found) };
    await kit.time("  site_edit all", "site_edit", edit);
    await kit.time("  reload with the edit", "browser_reload");
    const version = versionIn(await kit.time("  site_read", "site_read", { path }));
    const row = { path, old: "<tr><td>A70</td>", new: "<tr><td>New</td></tr><tr><td>A70</td>", version };
    await kit.time("  site_edit a new row", "site_edit", row);
  },
  async script(kit, scale) {
    await show(kit, "<h1>Scripts</h1>");
    const [path, content] = ["scripts/long.js", times(10_000 * scale, (n) => `window.crate${n} = "Crate ${n}";\n`)];
    await kit.time("site_write 300 KB", "site_write", { path, content, version: 0 });
    await kit.time("  site_edit", "site_edit", { path, old: '"Crate 77"', new: '"Box 77"', version: 1 });
    await kit.time("  site_grep", "site_grep", { pattern: "Crate \\d+", path });
    await kit.time("  site_read", "site_read", { path, offset: 9000 });
    await kit.time("  reload with it", "browser_reload");
  },
  async run(kit, scale) {
    const group = kit.key;
    const url = kit.urlOf(tableOf(500 * scale));
    await kit.call("browser_open", { group, url });
    const run = (row: string, code: string) => kit.time(row, "browser_run", { group, code });
    await run("script: 500 rows at once", `return (await page.locator("tr").allInnerTexts()).length`);
    const eachRow = `for (const row of (await page.locator("tr").all()).slice(0, 50)) await row.innerText()`;
    await run("  50 of them, one by one", eachRow);
    await run("  one by role", `await page.getByRole("row", { name: "A371 " }).getByRole("link").innerText()`);
    await run("  100,000 sums", `let sum = 0; for (let n = 0; n < ${100_000 * scale}; n++) sum += n; return sum`);
    await kit.call("browser_navigate", { group, url: kit.urlOf("") });
    await run("script: 25 clicks", `for (let n = 0; n < ${25 * scale}; n++) await page.click("#go")`);
    const saved = await kit.time("  workflow_save", "workflow_save", { group, name: group });
    await kit.time("  its replay", "workflow_run", { workflow: /^Saved ([\w-]+)/.exec(saved)?.[1], group: undefined });
    await kit.call("browser_close", { group });
  },
  table(kit, scale) {
    const steps = [
      { type: "goto", args: { url: kit.urlOf(tableOf(1500 * scale)) } },
      { type: "extract", args: { target: "table" } },
      { type: "extract", args: { target: "a" } },
    ];
    const verify = [{ kind: "artifact_list_min_length", value: { path: "table", min: 1500 * scale } }];
    return runWorkflow(kit, "workflow: 1,500 rows", steps, verify);
  },
  steps(kit, scale) {
    const url = kit.urlOf(`<p>${WORDS.repeat(100)}</p>`);
    const typing = range(25 * scale).map((n) => ({ type: "type", args: { selector: "#name", text: `Crate ${n}` } }));
    const verify = range(25 * scale).map(() => ({ kind: "text_contains", value: "the ferry" }));
    return runWorkflow(kit, "workflow: 25 steps", [{ type: "goto", args: { url } }, ...typing], verify);
  },
};

export async function sizes(setting: Setting) {
  const [rig, site] = await Promise.all([startRig(setting), serveOddPages()]);
  const table = new Table();
  try {
    const way = await rig.ways.http();
    const call = (tool: string, args?: object) => way.call(tool, { group: "sizes", ...args });
    await call("browser_open");
    for (let round = 0; round < setting.rounds; round++) {
      for (const name of setting.only ?? Object.keys(CASES)) {
        for (const scale of [1, 4]) {
          const time: Kit["time"] = (row, tool, args) =>
            table.time(row.startsWith(" ") ? `  ${name}:${row.slice(1)}` : row, `${scale}x`, () => call(tool, args));
          await CASES[name]({ rig, key: `${name} ${round} ${scale}`, call, time, urlOf: site.urlOf }, scale);
        }
      }
    }
  } finally {
    table.print({ times: 5, ms: 50 });
    await rig.close();
    site.close();
  }
}
