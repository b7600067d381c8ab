// Every tool of the catalog: through each interface, and on each kind of page.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOG } from "../../../main/tools/catalog";
import { KINDS, serveOddPages } from "./odd-pages";
import { type Rig, type Setting, startRig, type Way } from "./rig";
import { Table } from "./table";

/** A row is a tool's name, with more words after it if the tool has several. */
type Call = (row: string, args?: object) => Promise<string>;

const toolOf = (row: string) => row.replace(/,? .*/, "").replace(/^(?!site_|workflow_)/, "browser_");

/** The person answers at once. */
async function answerFeedback({ ask }: Rig) {
  for (;;) {
    const [question] = await ask("feedback.list", {});
    if (question) return ask("feedback.answer", { id: question.id, answer: { kind: "point", x: 20, y: 20 } });
  }
}

async function handBack({ ask }: Rig, group: string) {
  while ((await ask("feedback.list", {})).length === 0);
  await ask("holds.set", { group, kind: "taken" });
  await ask("holds.lift", { group });
}

const SCRIPT = `await page.locator("#name").fill("Ada");
  await page.getByRole("button", { name: "Go", exact: true }).click();
  await expect(page.locator("#out")).toHaveText("Went 1");`;

/** In a group of its own, since a workflow is saved from all of its group's work. */
async function scriptAndReplay(bare: Call, url: string, target?: string) {
  const group = `job ${Date.now()}`;
  await bare("run, to open a page", { group, target, code: `await page.goto("${url}/job")` });
  await bare("run, no action", { group, code: "return 1" });
  await bare("run, fill and click", { group, code: SCRIPT });
  const saved = await bare("workflow_save", { group, name: group, params: [{ name: "who", value: "Ada" }] });
  const workflow = /^Saved ([\w-]+)/.exec(saved)?.[1];
  await bare("workflow_run, as saved", { workflow, params: [{ name: "who", value: "Grace" }], target });
  await bare("close, after scripts", { group });
}

async function useEveryTool(rig: Rig, bare: Call, url: string, { target, hasDialogs = true }: Way) {
  const call: Call = (row, args) => bare(row, { group: "odd", ...args });
  const upload = join(rig.env.TMPDIR, "manifest.txt");
  writeFileSync(upload, "Twelve crates");
  await call("open", { url: `${url}/first`, target });
  await call("navigate", { url });
  for (const tool of ["back", "forward", "reload", "activate", "snapshot", "get_text", "get_html"]) await call(tool);
  await call("snapshot find", { find: "Ready" });
  await call("snapshot full", { full: true });
  await call("get_attribute", { selector: "#go" });
  await call("query", { selector: "button, a, input" });
  for (const tool of ["hover", "click", "double_click"]) await call(tool, { selector: "#go" });
  await call("drag", { fromSelector: "#crate", selector: "#hold" });
  await call("wait", { text: "Stowed" });
  await call("fill", { fields: [{ selector: "#name", value: "Ada" }] });
  await call("type", { selector: "#name", text: " Lovelace" });
  await call("press_key", { key: "Backspace" });
  await call("select", { selector: "#size", value: "Large" });
  await call("upload", { selector: "#file", paths: [upload] });
  if (hasDialogs) {
    await call("click dialog", { selector: "#ask" });
    await call("handle_dialog");
  }
  await call("scroll", { to: "top" });
  await call("eval", { code: "count" });
  for (const tool of ["screenshot", "console", "network", "tabs", "site_ls", "site_todo"]) await call(tool);
  await Promise.all([call("request_feedback", { mode: "element" }), answerFeedback(rig)]);
  await Promise.all([call("hand_over"), handBack(rig, "odd")]);
  await call("site_glob", { pattern: "**/*.js" });
  await call("site_read", { path: "page.html" });
  const version = Number(/version (\d+)/.exec(await call("site_grep", { pattern: "Draft", path: "page.html" }))?.[1]);
  await call("site_edit", { path: "page.html", old: "Draft", new: "Final", version });
  const path = `/${new URL(url).host}/elsewhere/scripts/${Date.now()}.js`;
  await call("site_write", { path, content: "1", version: 0 });
  await call("site_run", { code: "count" });
  // Only a profile of our own saves downloads where the host can read them.
  if (!target) {
    const file = `${Date.now()}.csv`;
    await call("navigate, to a CSV", { url: `${url}/${file}` });
    await call("snapshot of a file", { file, find: "A37" });
  }
  await call("set_viewport", { width: 1000, height: 700 });
  await call("release");
  await call("close");
  await bare("cookies", { target });
  for (const tool of ["targets", "workflow_list"]) await bare(tool);
  await bare("workflow_run", { workflow: "visit", params: [{ name: "url", value: `${url}/run` }], target });
  const [{ summary }] = (await rig.ask("workflows.history", { limit: 1 })).items;
  await bare("workflow_result", { run: summary.id });
  await scriptAndReplay(bare, url, target);
}

const VISIT = JSON.stringify({
  name: "Visit",
  params: { url: {} },
  steps: [
    { type: "goto", args: { url: "{{url}}" } },
    { type: "type", args: { selector: "#name", text: "Ada" } },
    { type: "click", args: { locator: { role: "button", name: "Go" } } },
    { type: "extract", args: { target: "#out" } },
  ],
  verify: [{ kind: "text_contains", value: "Went 1" }],
});

/** The columns take turns, so that a busy moment of the machine falls on all. A tool that a way lacks has no figure. */
async function compare(setting: Setting, columns: { name: string; way: string; kind: string }[]) {
  const [rig, site] = await Promise.all([startRig(setting), serveOddPages()]);
  const [table, ways] = [new Table(), new Map<string, Way>()];
  // No client is offered the parts of a script, and mending needs a run that has failed.
  const offered = CATALOG.filter(({ name, partOf }) => !partOf && name !== "workflow_mend");
  const untried = new Set(offered.map(({ name }) => name));
  async function turn(way: Way, url: string, column: string, times: Table) {
    const call: Call = (row, args = {}) => {
      untried.delete(toolOf(row));
      return times
        .time(row, column, () => way.call(toolOf(row), args))
        .catch((error) => {
          if (way.target && error.message.startsWith("unsupported")) return "";
          throw new Error(`${row}, ${column}: ${error.message}`);
        });
    };
    await way.prepare?.();
    await useEveryTool(rig, call, url, way);
  }
  try {
    await rig.ask("workflows.save", { json: VISIT });
    await rig.call("open");
    for (const name of new Set(columns.map(({ way }) => way))) {
      ways.set(name, await rig.ways[name]());
      await turn(ways.get(name), `${site.origin}/small/warm-${name}`, name, new Table());
    }
    if (untried.size > 0) throw new Error(`Not timed: ${[...untried].join(", ")}`);
    for (let round = 0; round < setting.rounds; round++) {
      for (const { name, way, kind } of columns)
        await turn(ways.get(way), `${site.origin}/${kind}/${way}-${round}`, name, table);
    }
    return table;
  } finally {
    await rig.close();
    site.close();
  }
}

export async function ways(setting: Setting) {
  const names = setting.only ?? ["bridge", "stdio", "http", "extension", "content"];
  const columns = names.map((way) => ({ name: way, way, kind: setting.page }));
  (await compare(setting, columns)).print({ times: 1.5, ms: 10 });
}

export async function pages(setting: Setting) {
  const columns = (setting.only ?? Object.keys(KINDS)).map((kind) => ({ name: kind, way: "bridge", kind }));
  (await compare(setting, columns)).print({ times: 10, ms: 200 });
}
