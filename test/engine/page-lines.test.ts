// Whatever a page's cells hold, each word is read on the line and in the column where it stands.
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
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

const EMPTY = [
  "",
  " ",
  "&nbsp;",
  "<br>",
  "<div></div>",
  "<span hidden>no</span>",
  '<span onclick="0"></span>',
  "<ul><li></li></ul>",
  "<h3></h3>",
  '<input type="checkbox">',
  '<a href="#"></a>',
  "<label></label>",
];
const WORDED = [
  "WORD",
  "<div>WORD</div>",
  "<p>WORD</p><p>more</p>",
  "WORD<br>",
  "<br>WORD",
  '<a href="#">WORD</a>',
  '<a href="#"><div>WORD</div><div>more</div></a>',
  "<button>WORD</button>",
  '<span onclick="0">WORD</span>',
  'WORD<span onclick="0"></span>',
  "<ul><li>WORD</li><li>more</li></ul>",
  "<h3>WORD</h3>",
  '<label><input type="checkbox">WORD</label>',
  '<div style="display: flex"><div>WORD</div><div></div></div>',
];
const content = fc.oneof(fc.constantFrom(...EMPTY), fc.constantFrom(...WORDED));
const grids = fc.sample(fc.array(fc.array(content, { minLength: 3, maxLength: 3 }), { minLength: 2, maxLength: 3 }), {
  seed: 15,
  numRuns: 150,
});

const PLACE = /g(\d+)r(\d)c(\d)/g;
const WORDS = grids.flatMap((rows, grid) =>
  rows.flatMap((cells, row) =>
    cells.flatMap((html, column) => (html.includes("WORD") ? `g${grid}r${row}c${column}` : [])),
  ),
);

/** Each template has a `*` for what it holds. */
function pageOf(outer: string, row: string, cell: string) {
  const fill = (template: string, parts: string[]) => template.replace("*", parts.join(""));
  const cellsOf = (cells: string[], place: string) =>
    cells.map((html, column) => fill(cell, [html.replace("WORD", `${place}c${column}`)]));
  const rowsOf = (rows: string[][], grid: number) =>
    rows.map((cells, at) => fill(row, cellsOf(cells, `g${grid}r${at}`)));
  return site.page(grids.map((rows, grid) => fill(outer, rowsOf(rows, grid))).join(""));
}

async function readingsOf(url: string) {
  await agent.call("open", { group: "g", url });
  const texts = await Promise.all(["snapshot", "get_text"].map((tool) => agent.call(tool, { group: "g", full: true })));
  for (const text of texts) expect(text.match(PLACE)).toEqual(WORDS);
  return texts.flatMap((text) => text.split("\n"));
}

const rowsIn = (line: string) => new Set(Array.from(line.matchAll(PLACE), ([, grid, row]) => `${grid} ${row}`));

test.each([
  ["a table", "<table>*</table>", "<tr>*</tr>", "<td>*</td>"],
  ["a table with headers for its rows", "<table>*</table>", "<tr>*</tr>", "<th>*</th>"],
  ["a table of clickable rows", "<table>*</table>", '<tr onclick="0">*</tr>', "<td>*</td>"],
  ["a table of clickable cells", "<table>*</table>", "<tr>*</tr>", '<td onclick="0">*</td>'],
  ["a table in a list item", "<ul><li><table>*</table></li></ul>", "<tr>*</tr>", "<td>*</td>"],
  ["a table in a flex row", '<div style="display: flex"><table>*</table></div>', "<tr>*</tr>", "<td>*</td>"],
  [
    "a grid",
    '<div role="grid">*</div>',
    '<div role="row" style="display: flex">*</div>',
    '<div role="gridcell">*</div>',
  ],
  ["a table of flex rows", "<table>*</table>", '<tr style="display: flex">*</tr>', "<td>*</td>"],
  [
    "a table that is a CSS grid",
    '<table style="display: grid"><tbody style="display: contents">*</table>',
    '<tr style="display: contents">*</tr>',
    "<td>*</td>",
  ],
  [
    "a grid whose rows have no box",
    '<div role="grid" style="display: grid">*</div>',
    '<div role="row" style="display: contents">*</div>',
    '<div role="cell">*</div>',
  ],
])("%s keeps its rows and columns", async (_, ...templates) => {
  const lines = await readingsOf(pageOf(...templates));
  expect(lines.filter((line) => rowsIn(line).size > 1)).toEqual([]);
  const isInPlace = (line: string) =>
    line.split("|").every((cell, column) => [...cell.matchAll(PLACE)].every((place) => Number(place[3]) === column));
  expect(lines.filter((line) => !isInPlace(line))).toEqual([]);
});

test("a table in a cell keeps its rows apart, and takes none of the outer table's columns", async () => {
  const items = "<table><tr><th>Item<th>Count<tr><td>Rope<td>2<tr><td><td>13</table>";
  const label = '<table><tr><td><img width="9" height="9"><td>Net<td>1<td></table>';
  const long = "word ".repeat(130).trim();
  const url = site.page(`<table><tr><td>A17<td>${items}<td>40<tr><td>A18<td>${label}<td>9</table>
    <table><tr><td>${items}</table><table><tr><td>${long}<td>${items}</table>`);
  await agent.call("open", { group: "g", url });
  const ownLines = ["Item | Count", "Rope | 2", "| 13"];
  for (const tool of ["snapshot", "get_text"]) {
    expect((await agent.call(tool, { group: "g" })).split("\n").slice(-9)).toEqual([
      "A17 | Item \\| Count // Rope \\| 2 // \\| 13 | 40",
      "A18 | Net \\| 1 | 9",
      ...ownLines,
      `${long} |`,
      ...ownLines,
    ]);
  }
});

test("the short label of something clickable is one line", async () => {
  await agent.call("open", { group: "g", url: site.page('<div onclick="0">http<br>response</div><p>Next</p>') });
  expect(await agent.call("snapshot", { group: "g" })).toMatch(/\] http response\nNext$/);
});

test("a line that ends in something empty does not run into the next", async () => {
  const url = site.page(`<p>Fog<span onclick="0"></span></p><p>Rain <a href="#" hidden></a><b onclick="0"></b></p>Sleet
    <span style="display: inline-block"><h3></h3></span><ul><li><div></div><p>Hail</p></ul>`);
  await agent.call("open", { group: "g", url });
  expect((await agent.call("snapshot", { group: "g" })).split("\n").slice(1)).toEqual([
    "Fog",
    "Rain",
    "Sleet",
    "- Hail",
  ]);
});

test.each([
  ["in groups", ["Qwe7", "rty8", "uio9"]],
  ["letter by letter", [..."Hunter2Hunter9"]],
])("a password that a page repeats %s, with dashes drawn between, stays hidden", async (_, pieces) => {
  const echo = `<style>span + span::before { content: "-" }</style>${pieces.map((piece) => `<span>${piece}</span>`).join("")}`;
  const url = site.page(`<input type="password" aria-label="Password"><p>${echo}</p>
    <div><template shadowrootmode="open">${echo}</template></div>`);
  await agent.call("open", { group: "g", url });
  await agent.call("fill", { group: "g", fields: [{ selector: "input", value: pieces.join("") }] });
  for (const tool of ["snapshot", "get_text"]) {
    const text = await agent.call(tool, { group: "g" });
    expect(text).toMatch(/••••••\n••••••$/);
    expect(text.replaceAll("-", "")).not.toContain(pieces.join(""));
  }
});
