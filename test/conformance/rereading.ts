import { expect, test } from "vitest";
import { type Context, shape } from "./context";

const LARGE_PAGE = `<title>Ledger</title><style id="sheet">#tip { display: none } #help:hover + #tip { display: block }</style>
  <p id="help" style="position:fixed;right:0;top:300px">Help</p><p id="tip">A tip</p><p id="note">A note</p><p id="plain">Plain</p>
  <button id="go">Go</button><input id="field" aria-label="Field"><input id="box" type="checkbox" aria-label="Box" style="appearance:none;width:9px;height:9px">
  <select id="pick" aria-label="Pick" multiple><option>A<option>B</select><div id="pop" popover>Popped</div>
  <div id="pane" style="height:30px;overflow:auto"><p style="height:300px">Pane</p></div><div id="host"></div><div id="bare">Bare</div>
  <script>root = host.attachShadow({ mode: "closed" }); root.innerHTML = "<button>Inner</button>"</script>${"<p>Line</p>".repeat(600)}`;

/** A large page is not walked again while it stays as it is, so each way to change it unseen must be noticed. */
export function rereading(context: Context) {
  const { visit, call } = context;
  const snapshot = async () => shape(await call("snapshot", { full: true }));

  test("a large page is read anew after each kind of change", async () => {
    await visit(LARGE_PAGE);
    const changes: [string, RegExp][] = [
      ['sheet.sheet.insertRule("#note { opacity: 0 }")', /^(?!.*A note)/s],
      ['go.setAttribute("aria-label", "Launch")', /button "Launch"/],
      ['root.firstChild.setAttribute("aria-pressed", "true")', /"Inner" pressed/],
      ['field.value = "typed"', /"Field" = "typed"/],
      ["box.checked = true", /"Box" checked/],
      ["box.indeterminate = true", /"Box" mixed/],
      ["pick.options[1].selected = true", /"Pick" multiple = "B"/],
      ["pane.scrollTop = 50", /more above, below/],
      ['plain.addEventListener("click", () => {})', /\[e\] Plain/],
      ["pop.showPopover()", /Popped/],
      ['bare.attachShadow({ mode: "open" }).innerHTML = "Dressed"', /Dressed/],
      ['plain.animate({ opacity: [0, 0] }, { duration: 1, fill: "forwards" }).finish()', /^(?!.*Plain)/s],
      ['document.title = "Journal"', /^"Journal"/],
    ];
    for (const [code, result] of changes) {
      await snapshot();
      expect(await snapshot()).not.toMatch(result);
      await call("eval", { code: `void (${code})` });
      expect(await snapshot(), code).toMatch(result);
    }
  });

  context.testWith("trusted input")("and after a hover that only a style sheet answers", async () => {
    await visit(LARGE_PAGE);
    await snapshot();
    expect(await call("hover", { selector: "#help" })).toBe("A tip");
  });
}
