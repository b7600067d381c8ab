import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { DashboardApi } from "../../main/contract/dashboard";
import type { Plan } from "../../main/contract/workflow";
import { parseWorkflow } from "../../main/workflows/documents";

/** Pages that a test can rewrite between a recording and its replay. `did(text)` in a page adds to `deeds`. */
export async function startPages(pages: Record<string, string> = {}) {
  const deeds: string[] = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://site").pathname);
    if (path === "/did") return response.end(String(1_000_000 + deeds.push(await text(request))));
    const prelude = `<!doctype html><meta charset="utf-8"><script>
      const did = (words) => fetch("/did", { method: "POST", body: words }).then((reply) => reply.text());
      const say = (words) => { document.body.appendChild(document.createElement("p")).textContent = words; };</script>`;
    response
      .writeHead(path in pages ? 200 : 404, { "content-type": "text/html" })
      .end(prelude + (pages[path] ?? "Gone"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    deeds,
    set(path: string, html: string) {
      pages[path] = html;
      return origin + path;
    },
    close: () => server.close().closeAllConnections(),
  };
}

export type Pages = Awaited<ReturnType<typeof startPages>>;

export function planOf(workflow: object, params = {}): Plan {
  const parsed = parseWorkflow(JSON.stringify({ name: "Test", ...workflow }));
  return { goal: parsed.name, task_id: "test", planner: "file", workflow: parsed, params };
}

export async function runPlan(dashboard: DashboardApi, plan: Plan, screenshots = false) {
  const { id } = await dashboard.invoke("workflows.start", { plan, screenshots });
  const { trace, tracePath } = await dashboard.invoke("workflows.trace", { id });
  return { ...trace, tracePath };
}

export const step = (type: string, args: object = {}, rest: object = {}) => ({ type, args, ...rest });
export const says = (value: string) => ({ kind: "text_contains", value });

const heading = (level: number, words: string) =>
  `<div class="mw-heading"><h${level}>${words}</h${level}><span class="mw-editsection">[edit]</span></div>`;

/** In MediaWiki's markup, about a made-up place. */
export const ARTICLE = `<title>Gull Island - Wikipedia</title><nav><p>Main menu</p></nav><h1>Gull Island</h1>
<div id="mw-content-text"><div class="mw-parser-output">
<div class="hatnote">For the film, see elsewhere.</div><p class="mw-empty-elt"></p>
<table class="infobox"><tr><th>Area<td><p>3 km²</p></table>
<p><b>Gull Island</b> is a small island.<sup class="reference"><a href="#n1">[1]</a></sup></p><p>It has a lighthouse.</p>
${heading(2, "History")}<p>Settled late.</p>${heading(3, "Early history")}<ul><li>Seals<li>Gulls</ul>
${heading(2, "Ferry routes")}<table><tr><th>Year<th>Route<tr><td>1990<td>North</table>
${heading(2, "Bus routes")}<p>None.</p>
${heading(2, "References")}<ol class="references">
<li><a href="#r1">^</a> <a href="https://example.org/survey">"Island survey"</a> <a href="https://example.net/copy">Archived</a>
<li><a href="/wiki/Book">A book</a><li><a href="//example.com/lights">Lights</a><li><a href="javascript:void 0">Bad</a></ol>
</div></div>`;

export const WIKI = {
  "/wiki/Gull_Island": ARTICLE,
  "/wiki/Special:Search": `<form action="/w/index.php"><div id="searchText"><input name="search" aria-label="Search"></div></form>`,
  "/w/index.php": `<ul><li><div class="mw-search-result-heading"><a href="/wiki/Gull_Island">Gull Island</a></div></ul>`,
};
