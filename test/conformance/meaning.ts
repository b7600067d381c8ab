import { expect, test } from "vitest";
import { type Context, shape } from "./context";

export function meaning(context: Context) {
  const { visit, call, click } = context;
  const linesOf = async (html: string) =>
    shape(await visit(html))
      .split("\n")
      .slice(1);

  test("figures keep the meaning that their setting gives them, and are still found", async () => {
    expect(
      await linesOf(`<p>Now <del>$20 <b>net</b></del> $19<sup>99</sup>, 10<sup>-3</sup> m<sup>2</sup></p>
        <p><span style="margin-right:9px">Qty</span><i>12</i><i style="padding-left:4px">34</i> un<mark style="padding:5px">tie</mark><b>d</b></p>
        <ol start="4"><li>Four<li value="9">Nine<li style="text-decoration:line-through"><span>Ten</span></ol>
        <ol reversed type="I"><li>Two<li>One</ol><ol style="list-style:none"><li>Bare</ol>
        <p><label><input type="radio">Pro $9<sup>50</sup></label></p><button onclick="say('bought')">Buy <s>$8</s> $6</button>`),
    ).toEqual([
      "Now ~~$20 net~~ $19^99, 10^-3 m2",
      "Qty 12 34 untied",
      "4. Four",
      "9. Nine",
      "10. ~~Ten~~",
      "II. Two",
      "I. One",
      "- Bare",
      '[e] radio "Pro $950" Pro $9^50',
      '[e] button "Buy $8 $6" Buy ~~$8~~ $6',
    ]);
    for (const text of ["Now $20 net $1999", "~~$20 net~~ $19^99"]) {
      expect(await call("snapshot", { find: text })).toContain("Now ~~$20 net~~ $19^99");
      await call("wait", { text, ms: 500 });
    }
    expect(await call("snapshot", { find: "Nine" })).toBe("9. Nine");
    expect(await call("get_text")).toContain("Now $20 net $19^99");
    expect(await click("Buy")).toBe("bought");
  });

  test("words that a style sheet draws are read, and its ornaments are not", async () => {
    const sheet = context.site.page('{} .far::before { content: "Next" }', { "content-type": "text/css" });
    expect(
      await linesOf(`<link rel="stylesheet" href="${sheet.replace("127.0.0.1", "localhost")}"><style>@media screen { .usd::before { content: "$" } }
        .owed { &::before { content: "-" } } [data-n]::after { content: attr(data-n); position: absolute }
        .x::before { content: "×" } .icon::before { content: "\\f101" } .glyph::before { content: "k"; font-family: icomoon }
        .off::after { content: "secret"; display: none } .tip::after { content: "Hint"; position: absolute; opacity: 0 } .tip:hover::after { opacity: 1 }</style>
        <p><b class="usd">5</b> <b class="owed">40</b> <b class="owed icon">Home</b> <b class="owed">Shop</b> <b class="glyph off">Cart</b></p>
        <p><button data-n="7" onclick="say('inbox'); this.dataset.n++">Inbox</button><p><button class="x"></button><button class="far"></button>
        <p><button class="tip" onclick="say('saved')">Save</button>`),
    ).toEqual([
      "$5 -40 Home Shop Cart",
      '[e] button "Inbox" Inbox 7',
      '[e] button "×" [e] button "Next"',
      '[e] button "Save"',
    ]);
    const inbox = context.ref("Inbox");
    expect(await click("Inbox")).toContain(`[${inbox}] button "Inbox" Inbox 8`);
    expect(await click("Save")).toContain("saved");
  });

  test("punctuation that a style sheet draws parts words, and a selector finds a text as it is drawn", async () => {
    expect(
      await linesOf(`<style>.cents::before { content: "." } .or::after { content: " / " } .draft::after { content: " Draft" }
        .note::before { content: "(" } .note::after { content: ")" }</style>
        <p>$<span>12</span><span class="cents">50</span> <span class="or">port</span><span>starboard</span></p>
        <p onclick="say('first')">Tide <span class="note">low</span></p><p onclick="say('second')" class="draft">Log</p>
        <p onclick="say('third')">Wind <span class="note">west</span></p><p onclick="say('fourth')">(west)</p>`),
    ).toEqual(["$12.50 port / starboard", "[e] Tide low", "[e] Log Draft", "[e] Wind west", "[e] (west)"]);
    expect(await call("click", { selector: 'p:has-text("Tide (low)")' })).toContain("first");
    expect(await call("click", { selector: "text=Log Draft" })).toContain("second");
    expect(await call("click", { selector: "text=(west)" })).toContain("fourth");
    expect(await call("query", { selector: 'p[onclick] >> has-not-text="Draft"i' })).not.toContain("Log");
  });

  test("a placeholder or a clear text that a style sheet draws is not found as a text", async () => {
    await visit(`<style>[data-hint]::before { content: attr(data-hint) } b::after { content: "Paid"; color: transparent }</style>
      <div contenteditable data-hint="Messages sent appear here"></div><b>Bill</b>`);
    for (const selector of ["text=Messages sent", "text=Paid"])
      expect(await context.failure("wait", { selector, ms: 50 })).toMatch(/^timeout/);
  });

  test("a style sheet from another origin reads as one of the page's own", async () => {
    const sheet = context.site.page(
      '{} .out::after { content: " Sold out" } .tools { visibility: hidden } li:hover .tools { visibility: visible }',
      { "content-type": "text/css" },
    );
    for (const address of [sheet, sheet.replace("127.0.0.1", "localhost")]) {
      expect(
        await linesOf(`<link rel="stylesheet" href="${address}"><p class="out">Rope</p>
          <ul><li>Ann <span class="tools"><button>Drop</button></span><button style="visibility:hidden">Ghost</button></ul>`),
      ).toEqual(["Rope Sold out", '- Ann [e] button "Drop"']);
    }
  });

  test("code and diffs keep their white space and their signs", async () => {
    expect(
      await linesOf(`<meta charset="utf-8"><style>[data-sign]::before { content: attr(data-sign) } code { white-space: pre-wrap }</style>
        <table><tr><td data-sign=" "><td><code>def f(a,  b):\n</code><tr><td data-sign="−"><td><code>    check(a)\n</code>
        <tr><td data-sign="+"><td><code>\t<b>log</b> <del style="text-decoration:none">a</del></code></table>
        <pre>\n\nx  = 1\n\n<b> </b><i>y</i> = 2\n\n</pre><div style="white-space:pre" data-sign="-">  gone</div>
        <ul><li><pre>a:\n  b</pre></ul><p style="font-family:monospace">&nbsp; &nbsp;in</p><p style="white-space:pre-line">one  two\n  three</p>`),
    ).toEqual([
      "| def f(a,  b):",
      "− |     check(a)",
      "+ | \tlog ~~a~~",
      "x  = 1",
      "",
      " y = 2",
      "-  gone",
      "- a:",
      "  b",
      "   in",
      "one two",
      "three",
    ]);
    expect(await call("snapshot", { find: "f(a,  b)" })).toContain("def f(a,  b):");
  });

  test("cells stay in their columns", async () => {
    expect(
      await linesOf(`<table><tr><th>A<th>B<th>C<tr><td rowspan="2">a<td>b<td>c<tr><td rowspan="2">b<td>c<tr><td>a<td>c
        <tr><td colspan="2">a<td>c<tr><td hidden>x<td>a<td style="visibility:hidden">x<td>c</table>`),
    ).toEqual(["A | B | C", "a | b | c", "| b | c", "a | | c", "a | | c", "a | | c"]);
  });

  test("controls say what their pictures, hints and options show", async () => {
    expect(
      await linesOf(`<p><button><i class="fa fa-fw fa-trash-o"></i></button><button><svg class="lucide lucide-pencil" height="9"></svg></button>
        <p><button><svg height="9"><use href="#icon-copy"/></svg></button><button data-icon="share"></button>
        <p><input type="radio" name="stars" value="4"><label title="Best"><input type="radio" name="stars" value="5"></label>
        <p><input aria-label="Born" placeholder="DD/MM"><input aria-label="Town" placeholder="Oslo" value="Rome">
        <p><select aria-label="Size"><option>S<option disabled>M</select><textarea aria-label="Note">one\ntwo</textarea>
        <p>Red <input role="combobox" aria-label="Paint" aria-readonly="true" style="opacity:0;transform:scale(.01)"></p>
        <details><summary aria-expanded="false">More</summary></details><div role="progressbar">40% used</div>
        <div id="list"><div class="line">Alpha</div><div class="line odd">Beta</div></div>
        <div id="tile" style="cursor:pointer"><div class="line">Title</div><div class="line">Detail</div></div>
        <script>for (const box of [list, tile]) box.addEventListener("click", ({ target }) => say("picked " + target.textContent))</script>`),
    ).toEqual([
      '[e] button "trash" (name guessed) [e] button "pencil" (name guessed)',
      '[e] button "copy" (name guessed) [e] button "share" (name guessed)',
      '[e] radio "4" (name guessed) [e] radio "Best" (name guessed)',
      '[e] textbox "Born" (hint: DD/MM) [e] textbox "Town" = "Rome"',
      '[e] select "Size" = "S" (or: M (disabled)) [e] textbox "Note" = "one\\ntwo"',
      'Red [e] combobox "Paint"',
      '[e] button "More" collapsed',
      "40% used",
      "[e] Alpha",
      "[e] Beta",
      "[e] Title",
      "Detail",
    ]);
    await call("wait", { text: "one two", ms: 500 });
    expect(await click("Beta")).toBe("picked Beta");
  });
}
