// Data grids, boxes of tags and editors in frames, built as the common libraries build them.
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startSite } from "../site/server";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";

let host: TestHost;
let agent: TestAgent;
const site = await startSite();

beforeAll(async () => {
  host = await startTestHost();
  agent = await host.pair("Reader", { approval: "never" });
});
afterAll(() => Promise.all([host.close(), site.close()]));
beforeEach(() => () => agent.call("close", { group: "g" }));

const call = (tool: string, args = {}) => agent.call(tool, { group: "g", ...args });
const failureOf = (tool: string, args = {}) => call(tool, args).then(() => "It worked", String);
const open = (html: string) => call("open", { url: site.page(html) });
const outputOf = async (code: string) => JSON.parse((await call("run", { code })).split("Output:\n")[1]);
const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

/** Column 1 is pinned, 3 is switched off, and only the rows and columns in view are drawn, backwards. */
const grid = (
  rows: number,
  columns: number,
) => `<style>[role=row], [aria-colindex] { position: absolute; height: 20px; width: 100px }
  [role=row] { width: 100% } [role=rowgroup] { position: relative; height: ${rows * 20 + 20}px }</style>
  <div role="grid" id="down" style="width: 420px; height: 120px; overflow: hidden auto; position: relative"><div style="display: flex">
    <div role="rowgroup" id="pinned" style="flex: 0 0 100px"></div>
    <div id="across" style="overflow: auto hidden"><div role="rowgroup" id="rest" style="width: ${columns * 100 - 100}px"></div></div></div>
    <div role="row" style="top: ${rows * 20}px">Load more</div></div>
  <script>const inView = (from, count, end) => Array.from({ length: count }, (_, n) => from + n).filter((n) => n < end).reverse();
    const part = (xs, shift) => inView(down.scrollTop / 20 | 0, 7, ${rows}).map((y) =>
      '<div role="row" aria-rowindex="' + (y + 1) + '" style="top: ' + y * 20 + 'px">' + xs.map((x) =>
        '<div role="gridcell" aria-colindex="' + (x + (x > 1 ? 2 : 1)) + '" style="left: ' + (x - shift) * 100 + 'px">r' + y + "c" + x + "</div>").join("") + "</div>").join("");
    const draw = () => { pinned.innerHTML = part([0], 0); rest.innerHTML = part(inView(1 + (across.scrollLeft / 100 | 0), 5, ${columns}), 1); };
    down.onscroll = across.onscroll = draw; draw();</script>`;
const cellsOf = (rows: number, columns: number) => upTo(rows).map((y) => upTo(columns).map((x) => `r${y}c${x}`));

describe("a data grid", () => {
  test.each([
    [3, 3],
    [3, 12],
    [30, 8],
  ])("of %i rows and %i columns gives whole rows, in order", async (rows, columns) => {
    await open(grid(rows, columns));
    await call("scroll", { selector: "#rest", deltaX: 150 });
    expect(await outputOf('page.getByRole("grid").rows()')).toEqual([...cellsOf(rows, columns), ["Load more"]]);
  });

  test("has each row on one line of a snapshot and of its text", async () => {
    await open(grid(3, 3));
    const lines = cellsOf(3, 3).map((cells) => cells.join(" | "));
    for (const tool of ["snapshot", "get_text"])
      expect(
        (await call(tool))
          .split("\n")
          .filter((line) => /r\dc\d/.test(line))
          .sort(),
      ).toEqual(lines);
  });

  const row = (index: number, cells: string, role = "gridcell", more = "") =>
    `<div role="row" aria-rowindex="${index}" style="display: flex; ${more}">${cells
      .split(" ")
      .map((text, at) => `<div role="${role}" aria-colindex="${at + 1}">${text}</div>`)
      .join("")}</div>`;
  const gridOf = (...rows: string[]) => `<div role="grid">${rows.join("")}</div>`;
  const unseenPart = `<div style="opacity: 0; position: absolute"><div role="row" aria-rowindex="1"><div role="gridcell" aria-colindex="3">UNSEEN</div></div></div>`;

  test.each([
    ["numbers that repeat", gridOf(row(1, "a 1"), row(1, "b 2")), "a 1,b 2"],
    [
      "another beside it",
      `<div style="display: flex">${gridOf(row(1, "a 1"), row(2, "b 2"))}${gridOf(row(1, "c 3"))}</div>`,
      "a 1,b 2,c 3",
    ],
    [
      "a heading among its rows",
      gridOf(row(1, "a 1"), row(2, "Veg kg", "columnheader"), row(3, "b 2")),
      "a 1,Veg kg,b 2",
    ],
    ["a pinned copy", gridOf(row(1, "a", "gridcell", "position: absolute"), row(1, "a 1")), "a 1"],
    ["a part that cannot be seen", gridOf(unseenPart, row(1, "a 1")), "a 1"],
  ])("with %s keeps what a person sees, in order", async (_, html, seen) => {
    await open(html);
    const rows: string[][] = await outputOf(`const grids = page.getByRole("grid");
      return grids.rows({ scroll: (await grids.count()) === 1 })`);
    expect(rows.map((cells) => cells.join(" ").trim()).join()).toBe(seen);
    expect((await call("snapshot")).split("\n").slice(1).join().replaceAll(" | ", " ")).toBe(seen);
  });

  test("keeps a row's own words", async () => {
    await open(gridOf(row(1, "a 1").replace('"><div', '">Overdue<div')));
    expect(await call("snapshot")).toContain("Overdue");
  });

  test("scrolls down from a cell whose own box scrolls only sideways", async () => {
    await open(grid(30, 8));
    expect(await call("scroll", { selector: "text=r1c1", deltaY: 200 })).toContain("r12c0 | r12c1");
  });
});

test("rows tell which boxes are ticked, also where a label draws the box", async () => {
  const boxes = (
    ticked: string,
  ) => `<td><input type="checkbox" ${ticked}><td><label><input type="radio" hidden ${ticked}>Crew</label>
    <td><span role="switch" aria-checked="${Boolean(ticked)}">Paid</span>`;
  await open(`<table><tr>${boxes("checked")}<tr>${boxes("")}</table>`);
  expect(await outputOf('page.locator("table").rows()')).toEqual([
    ["[x]", "[x] Crew", "[x] Paid"],
    ["", "Crew", "Paid"],
  ]);
});

test("rows name an icon that is all of its cell", async () => {
  await open(`<table><tr><td><img alt="True" width="9" height="9"><td><svg aria-label="no" width="9" height="9"></svg>
    <td><img alt="Flag" width="9" height="9"> Oslo</table>`);
  expect(await outputOf('page.locator("table").rows()')).toEqual([["True", "no", "Oslo"]]);
});

/** It hides its overflow, as a list does that draws its own scroll bar. */
const virtualList = (
  rowOf: string,
) => `<div id="holder" style="height: 100px; overflow: hidden"><div id="room" style="height: 800px; position: relative"></div></div>
  <script>holder.onscroll = () => { room.innerHTML = Array.from({ length: 6 }, (_, n) => n + (holder.scrollTop / 20 | 0)).filter((n) => n < 40)
    .map((n) => (${rowOf}).replace("STYLE", 'style="display: flex; position: absolute; height: 20px; top: ' + n * 20 + 'px"')).join(""); }; holder.onscroll()</script>`;

test("the wrapper of a header and a virtual body gives all rows, with their empty cells", async () => {
  const cells = `'<div class="row" STYLE><i class="cell">Berth ' + n + '</i><i class="cell"></i><i class="cell">free</i></div>'`;
  await open(
    `<div id="table"><div class="head"><table><tr><th>Name<th>Note<th>State</table></div><div class="body">${virtualList(cells)}</div></div>`,
  );
  expect(await outputOf('page.locator("#table").rows()')).toEqual([
    ["Name", "Note", "State"],
    ...upTo(40).map((n) => [`Berth ${n}`, "", "free"]),
  ]);
});

test("an option is chosen from far down a virtual list, and shown among tags beside a narrow field", async () => {
  const option = `'<div role="option" STYLE onclick="tags.append(textContent)">Berth ' + n + '</div>'`;
  await open(`<div style="display: flex"><span id="tags"></span><span><span><input role="combobox" readonly aria-expanded="true" aria-controls="holder"
    style="width: 4px"></span></span></div>${virtualList(option)}`);
  await call("select", { selector: "input", values: ["Berth 33", "Berth 2"] });
  expect(await outputOf('page.locator("#tags").allInnerTexts()')).toEqual(["Berth 33Berth 2"]);
});

test("the calendar that a fill has opened does not keep the next field from being filled", async () => {
  await open(`<input id="due" oninput="days.hidden = false" onblur="days.hidden = true"><br><input id="fee">
    <div id="days" hidden style="position: absolute; top: 28px; left: 0; width: 300px; height: 200px; background: white">Mo Tu</div>`);
  expect(await call("fill", { fields: [{ selector: "#due", value: "March" }] })).toContain("Mo Tu");
  expect(await call("fill", { fields: [{ selector: "#fee", value: "Paid" }] })).toContain('= "Paid"');
});

test("a long select is listed whole only if it is what was asked for", async () => {
  await open(`<form><select>${upTo(40).map((n) => `<option>Berth ${n}`)}</select> <button>Book</button></form>`);
  const listsAll = async (tool: string, args: object) => (await call(tool, args)).includes("Berth 39");
  for (const args of [{ selector: "form" }, { find: "Book" }]) expect(await listsAll("snapshot", args)).toBe(false);
  expect(await listsAll("run", { code: "page.ariaSnapshot()" })).toBe(false);
  for (const args of [{ selector: "select" }, { find: "Berth 3" }, { full: true }])
    expect(await listsAll("snapshot", args)).toBe(true);
});

describe("a field that the page has replaced", () => {
  const tags = (
    keep: string,
  ) => `<label for="to">To</label><p><textarea id="to" style="position: absolute; left: -5000px"></textarea>
    <span id="made"></span><input aria-label="Next"></p><script>oninput = ({ target }) => {
      const items = target.value.split(",");
      target.value = items.pop();
      made.append(...items.filter(${keep}).map((item) => Object.assign(document.createElement("b"), { textContent: item })));
    };</script>`;
  const fill = (selector: string, value: string) => ({ fields: [{ selector, value }] });

  test("by a box of tags names that box, which takes a list, once", async () => {
    await open(tags("Boolean"));
    expect(await failureOf("fill", fill("#to", "Auk"))).toMatch(/not_visible.*\] textbox "Next" beside it/);
    await call("fill", fill("input", "Auk, Gull, Tern"));
    expect(await outputOf('page.locator("b").allInnerTexts().then((all) => all.map((it) => it.trim()))')).toEqual([
      "Auk",
      "Gull",
    ]);
  });

  test("by a box that drops an item still fails", async () => {
    await open(tags('(item) => !item.includes("Gull")'));
    expect(await failureOf("fill", fill("input", "Auk, Gull, Tern"))).toContain("value_rejected");
  });

  test.each([
    ["an amount beside a total", "5,500", 'before.textContent = "Total: 500"'],
    ["a complaint", "Auk,", 'before.innerHTML = "<p><b>Auk</b> is unknown</p>"'],
    ["a suggestion below it", "Auk,", 'after.innerHTML = "<p>Auk</p>"'],
    ["a longer tag", "Auklet,Auk,", 'before.innerHTML = "<b>Auklet</b>"'],
  ])("is not guessed from %s", async (_, value, reaction) => {
    await open(
      `<div><span id="before"></span><input oninput='value = value.split(",").pop(); ${reaction}'><span id="after"></span></div>`,
    );
    expect(await failureOf("fill", fill("input", value))).toContain("value_rejected");
  });

  test("by an editor in a frame names the frame, which takes the text", async () => {
    await open(`<div><textarea hidden></textarea><div><iframe title="Body" srcdoc="<body contenteditable>Old"></iframe></div></div>
      <iframe title="Notice" srcdoc="Fog"></iframe>`);
    expect(await failureOf("fill", fill("textarea", "New"))).toMatch(/not_visible.*\] frame "Body" beside it/);
    expect(await call("fill", fill("[title=Body]", "New"))).toContain('textbox = "New"');
    expect(await failureOf("fill", fill("[title=Notice]", "New"))).toContain("takes no value");
  });
});
