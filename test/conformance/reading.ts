import { expect, test } from "vitest";
import { type Context, shape } from "./context";

const range = (length: number) => Array.from({ length }, (_, index) => index + 1);
const TABLE = `<h1>Orders</h1><table><tr><th>Order<th>Port<th>Action${range(1500)
  .map((n) => `<tr><td>N${n}<td>Ålesund 港<td><button onclick="say('Refunded N${n}')">Refund</button>`)
  .join("")}</table><a href="/end">After the table</a>`;

export function reading(context: Context) {
  const { visit, call, failure } = context;

  async function allParts(tool: string) {
    const parts = [await call(tool)];
    for (let cursor = /cursor "(.+?)"/.exec(parts[0] ?? "")?.[1]; cursor; ) {
      parts.push(await call(tool, { cursor }));
      cursor = /cursor "(.+?)"/.exec(parts.at(-1) ?? "")?.[1];
    }
    for (const part of parts) expect(Buffer.byteLength(part)).toBeLessThanOrEqual(8000);
    return parts.map((part) => part.replace(/\n\(Cut: .*$/, ""));
  }

  test("a list with nothing chosen adds no space to the text", async () => {
    await visit("<p>To</p><select multiple><option>a</select><button>Ring</button>");
    expect(await call("get_text")).toBe("To\nRing");
  });

  test("a long table is sampled on arrival, and its parts add up to the whole", async () => {
    const look = await visit(TABLE);
    expect(look.length).toBeLessThan(500);
    expect(look).toContain("(1498 more rows)");
    expect(look).toContain("After the table");
    expect((await allParts("snapshot")).join("\n")).toBe(await call("snapshot", { full: true }));
    expect((await allParts("get_text")).join("\n")).toBe(await call("get_text", { full: true }));
    expect((await allParts("get_html")).join("")).toBe(await call("get_html", { full: true }));
    expect(await failure("snapshot", { cursor: "1-1" })).toMatch(/^bad_argument: cursor/);
  });

  test("find gives the row with its heading and header, and its ref works", async () => {
    await visit(TABLE);
    expect(shape(await call("snapshot", { find: "n1234" }))).toBe(
      '# Orders\nOrder | Port | Action\nN1234 | Ålesund 港 | [e] button "Refund"',
    );
    expect(await call("click", { ref: context.refInRow("N1234") })).toBe("Refunded N1234");
    expect(await call("snapshot", { find: "zeppelin" })).toContain("Nothing on the page mentions");
  });

  test("one enormous line is cut too", async () => {
    await visit(`<p>${"港".repeat(20_000)}${"😀".repeat(3000)}</p>`);
    expect((await allParts("get_text")).join("").replaceAll("\n", "")).toBe("港".repeat(20_000) + "😀".repeat(3000));
  });

  test("a bar of links is shown once, then folded behind a ref", async () => {
    const page = `<nav>${range(12).map((n) => `<a href="/${n}">Aisle ${n}</a> `)}<input aria-label="Search"></nav><h1>Shop</h1>`;
    expect(await visit(page)).toContain("Aisle 12");
    const again = await visit(page);
    expect(again).not.toContain("Aisle 12");
    expect(again).toContain('textbox "Search"');
    const part = await call("snapshot", { ref: context.ref("navigation") });
    expect(part).toContain("Aisle 12");
    expect(part).not.toContain("Shop");
  });

  test("query, get_attribute and get_html read elements", async () => {
    await visit(
      `<p class="x" data-berth="7">One <b>bold</b></p><p class="x" hidden>Two</p><a class="x" href="/three">Three</a>`,
    );
    const matches = await call("query", { selector: ".x" });
    expect(matches).toContain("/three");
    expect(matches).not.toContain("Two");
    const ref = /e\d+/.exec(matches)?.[0];
    expect(await call("get_html", { ref, outer: false })).toBe("One <b>bold</b>");
    expect(await call("get_attribute", { ref, name: "data-berth" })).toContain("7");
    expect(await failure("get_html", { selector: "p[" })).toMatch(/^bad_argument: the selector .* character 2/);
  });

  test("a screenshot is of the viewport or of the whole page", async () => {
    await visit('<body style="margin:0"><div style="height:1800px;background:linear-gradient(red,blue)"></div>');
    const heightOf = async (fullPage: boolean) => {
      const { images } = await context.subject.agent.attempt("screenshot", { group: "suite", fullPage });
      return Buffer.from(images[0]?.data ?? "", "base64").readUInt32BE(20);
    };
    expect(await heightOf(false)).toBeLessThan(1200);
    expect(await heightOf(true)).toBe(1800);
  });

  test("eval gives the real result or the real error", async () => {
    await visit(`<h1>Deep</h1><p>${"water ".repeat(99)}</p><script>window.depth = 12</script>`);
    const code = '[...document.querySelectorAll("h1, p"), new Map([[1, new Set([2])]]), new RangeError("dry")]';
    expect(JSON.parse(await call("eval", { code }))).toEqual([
      "<h1>Deep</h1>",
      "<p>…</p>",
      [[1, [2]]],
      "RangeError: dry",
    ]);
    expect(JSON.parse(await call("eval", { code: "Promise.resolve({ depth: window.depth * 2 })" }))).toEqual({
      depth: 24,
    });
    expect(await failure("eval", { code: "null.mast" })).toMatch(/^script_error: .*TypeError/);
  });

  context.testWith("debugging")("console and network list what the page did", async () => {
    await visit('<script>console.warn("low tide", { metres: 2 }); fetch("/absent"); setTimeout(() => mast())</script>');
    expect(await call("console")).toMatch(/low tide \{metres: 2\}[\s\S]*Uncaught ReferenceError: mast/);
    expect(await call("network")).toMatch(/404.*\/absent|\/absent.*404/);
  });
}
