import { expect, test } from "vitest";
import { type Context, shape } from "./context";

const BUTTON = "<button>Delete</button>";

/** A list that keeps its nodes and writes other records into them, as index-keyed and virtual lists do. */
function recyclingList(wrapper: string, row: string, records: string[]) {
  return `<${wrapper} id="list">${row.repeat(records.length)}</${wrapper}><script>
    let records = ${JSON.stringify(records)};
    const [slots, buttons] = [list.querySelectorAll(".slot"), [...list.querySelectorAll("button, a")]];
    const draw = () => slots.forEach((slot, i) => { slot[slot.localName === "input" ? "value" : "textContent"] = records[i] ?? ""; });
    buttons.forEach((button, i) => button.onclick = () => { did(records[i]); records.splice(i, 1); draw(); });
    draw();</script>`;
}

export function identity(context: Context) {
  const { visit, call, click, failure, ref } = context;
  const buttons = () => context.heard.match(/e\d+(?=\] button "Delete")/g) ?? [];
  const [names, invoices] = [
    ["Tern", "Gull", "Skua"],
    ["Invoice 1001", "Invoice 1002", "Invoice 1003"],
  ];

  test.each([
    ["table rows", "table", `<tr><td class="slot"></td><td>${BUTTON}</td></tr>`, names],
    ["list items", "ul", `<li><span class="slot"></span> ${BUTTON}</li>`, names],
    ["nested boxes", "div", `<div><div><b class="slot"></b></div><div>Actions: ${BUTTON}</div></div>`, names],
    ["a flat grid", "div", `<span class="slot"></span>${BUTTON}`, names],
    ["editable rows", "table", `<tr><td><input class="slot"></td><td>${BUTTON}</td></tr>`, names],
    ["records that differ in a number", "ul", `<li><span class="slot"></span> ${BUTTON}</li>`, invoices],
    [
      "records that differ in a later cell",
      "table",
      `<tr><td>Order</td><td class="slot"></td><td>${BUTTON}</td></tr>`,
      ["7", "8", "9"],
    ],
    [
      "records that differ in a time",
      "ul",
      `<li><span class="slot"></span> ${BUTTON}</li>`,
      ["10:00", "10:30", "11:00"],
    ],
    [
      "records that differ in a price",
      "ul",
      `<li>Payment <span class="slot"></span> ${BUTTON}</li>`,
      ["$20.00", "$35.50", "$9.99"],
    ],
  ])("a ref does not follow its node to another record: %s", async (_, wrapper, row, records) => {
    await visit(recyclingList(wrapper, row, records));
    const [first, second] = buttons();
    await call("click", { ref: first });
    const message = await failure("click", { ref: second });
    expect(message).toMatch(/^stale_ref: /);
    expect(message).toContain(records[2]);
    expect(await failure("click", { ref: first })).toMatch(/^stale_ref: /);
    await expect.poll(() => context.site.deeds).toEqual([records[0]]);
    await call("click", { ref: /is now \[(e\d+)\]/.exec(message)?.[1] });
    await expect.poll(() => context.site.deeds).toEqual([records[0], records[2]]);
  });

  test.each(["#", "#delete", "/delete"])("nor does a link's, when every row links to %s", async (href) => {
    await visit(`${recyclingList("ul", `<li><span class="slot"></span> <a href="${href}">Delete</a></li>`, names)}
      <script>list.onclick = (event) => event.preventDefault()</script>`);
    const gull = context.refInRow("Gull");
    await call("click", { ref: context.refInRow("Tern") });
    expect(await failure("click", { ref: gull })).toMatch(/^stale_ref: /);
    await expect.poll(() => context.site.deeds).toEqual(["Tern"]);
  });

  test.each([
    ["table", '<tr><td class="slot"></td><td><a>Delete</a></td></tr>'],
    ["div", '<div><span class="slot"></span> <a>Delete</a></div>'],
    ["div", '<span class="slot"></span> <a>Delete</a><br>'],
  ])("nor does that of something clickable with no role, in a %s", async (wrapper, row) => {
    await visit(recyclingList(wrapper, row, names));
    const gull = context.refInRow("Gull");
    await call("click", { ref: context.refInRow("Tern") });
    expect(await failure("click", { ref: gull })).toMatch(/^stale_ref: .*Gull.*Skua/);
    await expect.poll(() => context.site.deeds).toEqual(["Tern"]);
  });

  test("nor when the list changes unseen, has one row, or changes as the pointer arrives", async () => {
    await visit(recyclingList("ul", `<li><span class="slot"></span> ${BUTTON}</li>`, ["Invoice 7"]));
    await call("eval", { code: 'records = ["Invoice 8"]; draw()' });
    expect(await failure("click", { ref: buttons()[0] })).toMatch(/^stale_ref: .*Invoice 7.*Invoice 8/);
    await visit(`${recyclingList("ul", `<li><span class="slot"></span> ${BUTTON}</li>`, names)}
      <script>buttons[2].onmouseover = () => { buttons[2].onmouseover = null; records.reverse(); draw(); }</script>`);
    expect(await failure("click", { ref: buttons()[2] })).toMatch(/^stale_ref: /);
    expect(context.site.deeds).toEqual([]);
  });

  test.each([
    [
      "an id",
      "<table><tr><td>Acme<td id=x>1001<td>BUTTON<tr><td id=y>Beta<td>1002<td>BUTTON</table>",
      'x.textContent = "1003"; y.textContent = "Acme"',
    ],
    [
      "a date",
      "<ul><li>Taxi <b id=x>01/02/27</b> BUTTON<li>Rent <b>Jan 5</b> BUTTON</ul>",
      'x.textContent = "12/20/26"',
    ],
    ["a day", "<ul><li>Rent <b id=x>Jan 5</b> BUTTON<li>Taxi <b>Jan 9</b> BUTTON</ul>", 'x.textContent = "Jan 7"'],
    ["a pinned row's id", '<div role="row" id="x" row-id="Tern">BUTTON</div>', 'x.setAttribute("row-id", "Gull")'],
    ["a picture", '<div><img id="x" src="/a.png">BUTTON</div><div><img src="/b.png">BUTTON</div>', 'x.src = "/c.png"'],
    ["a dialog's question", '<div role="dialog"><p id="x">Drop Tern?</p>BUTTON</div>', 'x.textContent = "Drop Gull?"'],
  ])("nor when only %s changes", async (_, html, code) => {
    await visit(html.replaceAll("BUTTON", BUTTON));
    const [first] = buttons();
    await call("eval", { code });
    expect(await failure("click", { ref: first })).toMatch(/^stale_ref: /);
  });

  test("a dialog that asks nothing keeps its refs, and an item that goes from a numbered list is named", async () => {
    const item = (name: string) => `<li>${name} <button onclick="parentNode.remove()">Delete</button>`;
    await visit(`<ol>${names.map(item).join("")}</ol>
      <div role="dialog"><p id="count">1</p><button onclick="count.textContent++">More</button></div>`);
    const [tern, more] = [buttons()[0], ref("More")];
    await call("click", { ref: more });
    expect(await call("click", { ref: more })).toBe("3");
    expect(await call("click", { ref: tern })).toBe('Gone: - Tern button "Delete"');
  });

  test("a countdown in a name is not a change of identity", async () => {
    await visit(`<button id="x" onclick="say('stayed')">Stay (0:59)</button>`);
    const stay = ref("Stay");
    await call("eval", { code: 'x.textContent = "Stay (0:58)"' });
    expect(await call("click", { ref: stay })).toContain("stayed");
  });

  test("React's index-keyed rows are no exception", async () => {
    await visit('<body><script src="/react.js"></script>');
    await call("wait", { text: "Bosun" });
    const [cook, bosun] = [context.refInRow("Cook"), context.refInRow("Bosun")];
    await call("click", { ref: cook });
    expect(await failure("click", { ref: bosun })).toMatch(/^stale_ref: .*Bosun.*Mate/);
    expect(await click("Plain tile")).toContain("State: tile");
  });

  test.each([
    ["a clock", "new Date(n * 61e3).toISOString().slice(11, 19)"],
    ["a price", '"$" + (100 + n * 1.37).toFixed(2)'],
    ["a bare number", "Date.now() + n"],
    ["an age", 'n < 50 ? "a minute ago" : n + " minutes ago"'],
  ])("%s ticking in the row is not a change of identity", async (_, value) => {
    const row = (name: string) =>
      `<tr><td>${name}</td><td class="tick"></td><td><button onclick="did('${name}')">Delete</button></td></tr>`;
    await visit(`<table>${row("Order 1")}${row("Order 2")}</table><script>let n = 2;
      const tick = () => { n++; for (const cell of document.querySelectorAll(".tick")) cell.textContent = ${value}; }; tick(); setInterval(tick, 10)</script>`);
    const [, second] = buttons();
    await call("eval", { code: "n += 50; tick()" });
    await call("click", { ref: second });
    await call("click", { ref: second });
    await expect.poll(() => context.site.deeds).toEqual(["Order 2", "Order 2"]);
  });

  test("a ref outlives a move, a new neighbour and a count beside it", async () => {
    await visit(`<ul id="list"><li>Tern <button onclick="did('Tern')">Delete</button></ul>
      <div><p id="count">Count: 0</p><button onclick="count.textContent = 'Count: ' + ++window.n">Add</button></div><script>window.n = 0</script>`);
    const [tern, add] = [buttons()[0], ref("Add")];
    await call("eval", { code: 'list.insertAdjacentHTML("afterbegin", "<li>Gull <button>Delete</button>")' });
    await call("click", { ref: tern });
    await expect.poll(() => context.site.deeds).toEqual(["Tern"]);
    await call("click", { ref: add });
    expect(await call("click", { ref: add })).toBe("Count: 2");
  });

  test("a renamed control, a changed link and a look-alike replacement are all stale", async () => {
    await visit(
      `<button onclick="this.textContent = 'Unfollow'">Follow</button><a id="a" href="/one">Open</a><p id="p"><button onclick="did('old')">Pay</button></p>`,
    );
    const [follow, open, pay] = [ref("Follow"), ref("Open"), ref("Pay")];
    await call("click", { ref: follow });
    expect(shape(await failure("click", { ref: follow }))).toMatch(
      /^stale_ref: .*"Follow".* is now \[e\] button "Unfollow"/,
    );
    await call("eval", { code: 'a.href = "/two"; p.innerHTML += ""' });
    expect(await failure("click", { ref: open })).toMatch(/^stale_ref: /);
    expect(await failure("click", { ref: pay })).toMatch(/^stale_ref: .*no longer on the page/);
    expect(context.site.deeds).toEqual([]);
  });

  test("numbers are not reused after a navigation, and leave no mark in the page", async () => {
    await visit("<button>Same</button>");
    const old = ref("Same");
    await visit("<button>Same</button>");
    expect(ref("Same")).not.toBe(old);
    expect(await failure("click", { ref: old })).toMatch(/^stale_ref: /);
    expect(await failure("click", { ref: "e99999999" })).toMatch(/^not_found: /);
    expect(await call("get_html", { selector: "body" })).toBe("<body><button>Same</button></body>");
    expect(await call("eval", { code: "typeof pilothouse" })).toContain("undefined");
  });
}
