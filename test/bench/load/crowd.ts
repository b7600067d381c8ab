// 16 agents, half over HTTP and half on the bridge, work on 50 tabs at once. Each reply must be of its own tab.
import { median, timed } from "../serve";
import { range, report } from "./report";
import { type Call, DOCUMENTS, type Rig } from "./rig";

const [AGENTS, TABS] = [16, 50];
const KINDS = Object.keys(DOCUMENTS);
const ACTIONS_OF_A_SCRIPT = 2;

const scriptFor = (note: string) => `
  await page.getByLabel("Note").fill(${JSON.stringify(note)});
  await page.getByRole("button", { name: "Save" }).click();
  return page.url() + " " + (await page.locator("#out").innerText());`;

export async function crowd(rig: Rig, total: number) {
  const agents = await Promise.all(range(AGENTS).map((n) => rig.pair(`Agent ${n}`, n % 2 ? "http" : "bridge")));
  /** An agent runs one script at a time, so that at most 16 are under way. */
  const lastScripts: Promise<unknown>[] = [];
  const rss: number[] = [];
  const helperPeaks: Record<string, number> = {};
  let [sent, errors, crossed, scripts, documents, running, mostRunning] = [0, 0, 0, 0, 0, 0, 0];

  async function sampleMemory() {
    for (const [name, peak] of rig.helperPeaks()) helperPeaks[name] = Math.max(helperPeaks[name] ?? 0, peak);
    rss.push((await rig.memory()).rss);
  }

  async function work(agent: number, tab: number) {
    const [call, group] = [agents[agent] as Call, `tab-${tab}-mark`];
    async function send(tool: string, args: object, expected = "") {
      if (sent >= total) return false;
      if (++sent % Math.ceil(total / 100) === 0) void sampleMemory();
      const text = await call(tool, { group, ...args }).catch(
        (error) => void console.log(++errors, tool, error.message),
      );
      const marks = text?.match(/tab-\d+-mark/g) ?? [];
      if (text?.includes(expected) === false || marks.some((mark) => mark !== group))
        console.log(++crossed, tool, text?.slice(0, 200));
      return true;
    }
    async function runScript(note: string) {
      mostRunning = Math.max(mostRunning, ++running);
      if (await send("run", { code: scriptFor(note) }, `Saved ${note}`)) scripts++;
      running--;
    }
    async function readDocument(file: string) {
      await send("navigate", { url: rig.url(file) }, file);
      if (await send("snapshot", { file, find: "Invoice 173 " }, `Invoice 173 of ${file}`)) documents++;
    }

    await send("open", { url: rig.url(group) }, group);
    // Of a round's 26 calls, 10 read, 5 click, 6 type, 3 load a page and 1 is a script. The last is a screenshot or a
    // fourth load, in turns. Every fourth round also downloads a document and searches it.
    for (let round = 1; sent < total; round++) {
      for (const part of ["a", "b"]) {
        const note = `${group} ${round}${part}`;
        await send("snapshot", {}, group);
        await send("fill", { fields: [{ selector: "#note", value: note }] });
        await send("type", { selector: "#note", text: " ok" });
        await send("press_key", { key: "!" });
        await send("click", { selector: "#urgent" });
        await send("click", { selector: "#save" }, `Saved ${note} ok!`);
        await send("snapshot", {}, `Saved ${note} ok!`);
        await send("get_text", {}, `Saved ${note} ok!`);
        await send("snapshot", { find: "Saved" }, `Saved ${note} ok!`);
        await send("query", { selector: "a" }, "A link");
        await send("navigate", { url: rig.url(`${group}?${round}${part}`) }, group);
      }
      lastScripts[agent] = Promise.resolve(lastScripts[agent]).then(() => runScript(`${group} ${round}c`));
      await lastScripts[agent];
      await send("click", { selector: "#next" }, group);
      await send("reload", {}, group);
      if ((round + tab) % 2) await send("screenshot", {}, "Screenshot");
      else await send("back", {}, group);
      if ((round + tab) % 4 === 0) await readDocument(`${group}-${round}.${KINDS[((round + tab) / 4) % KINDS.length]}`);
    }
  }

  const ms = await timed(() => Promise.all(range(TABS).map((tab) => work(tab % AGENTS, tab))));
  const { peak, processorMs } = await rig.memory();
  const growth = 100 * (median(rss.slice(-10)) / median(rss.slice(45, 55)) - 1);
  const rows = await rig.count("log WHERE scriptId IS NULL OR tool = 'browser_run'");
  const actions = await rig.count("log WHERE scriptId IS NOT NULL AND tool IN ('browser_fill', 'browser_click')");
  const pictures = await rig.count("pictures");
  report(`calls a second, over ${sent} calls`, (1000 * sent) / ms);
  report("the host's processor time for a call, ms", processorMs / sent);
  report(`scripts, up to ${mostRunning} at once`, scripts, scripts > 0);
  report("documents read", documents, documents > 0);
  report("pictures of tasks", pictures, pictures > 0);
  report("errors", errors, errors === 0);
  report("replies of another tab, or without the expected text", crossed, crossed === 0);
  report("log rows of calls", rows, rows === sent);
  report("log rows of the scripts' actions", actions, actions === scripts * ACTIONS_OF_A_SCRIPT);
  report("peak RSS of the host, MB", peak, peak < 300);
  for (const [name, mb] of Object.entries(helperPeaks)) report(`peak RSS of the ${name} process beside it, MB`, mb);
  report("growth of the RSS over the second half, %", growth, growth < 10);
  console.log(
    `        RSS along the way, MB: ${rss.flatMap((mb, n) => (n % 5 === 4 ? Math.round(mb) : [])).join(" ")}`,
  );
}
