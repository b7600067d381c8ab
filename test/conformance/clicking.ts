import { expect, test } from "vitest";
import { type Context, shape } from "./context";

const BANNER = `<div id="banner" style="position:fixed;inset:0;background:white"><p>We use cookies</p>
  <button onclick="banner.remove()">Agree</button></div><script>banner.addEventListener("mousedown", () => did("banner"))</script>`;

export function clicking(context: Context) {
  const { visit, call, click, failure, ref, testWith } = context;

  testWith("trusted input")("input is trusted", async () => {
    await visit(
      `<button onclick="say('click ' + event.isTrusted)">Go</button><input aria-label="Key" onkeydown="say('key ' + event.isTrusted)">`,
    );
    expect(await click("Go")).toBe("click true");
    expect(await call("type", { ref: ref("Key"), text: "a" })).toContain("key true");
  });

  test("a covered target fails, names its cover, and nothing is pressed", async () => {
    await visit(`<button onclick="did('pay')">Pay</button><input aria-label="Name">${BANNER}`);
    const message = await failure("click", { ref: ref("Pay") });
    expect(shape(message)).toMatch(/^covered: button "Pay" is covered by \[e\] .*We use cookies.*\[e\] button "Agree"/);
    expect(await failure("fill", { fields: context.fields({ Name: "x" }) })).toMatch(/^covered/);
    expect(context.site.deeds).toEqual([]);
    await click("Agree");
    await click("Pay");
    await expect.poll(() => context.site.deeds).toEqual(["banner", "pay"]);
  });

  test("a cover in the page stops a click in a frame beneath it", async () => {
    const frame = context.site.foreignPage(`<button onclick="did('pay')">Pay</button>`);
    await visit(`<iframe src="${frame}"></iframe>${BANNER}`);
    await call("wait", { text: "Pay" });
    expect(await failure("click", { ref: ref("Pay") })).toMatch(/^covered: .*We use cookies/);
    expect(context.site.deeds).toEqual([]);
  });

  test("a cover that appears as the pointer arrives gets no press", async () => {
    await visit(`<button style="position:fixed;left:600px;top:450px" onmouseover="veil.hidden = false" onclick="did('pay')">Pay</button>
      <div id="veil" hidden style="position:fixed;inset:0" onmousedown="did('veil')" onclick="did('veil')">Offer</div>`);
    expect(await failure("click", { ref: ref("Pay") })).toMatch(/^covered: .*Offer/);
    expect(context.site.deeds).toEqual([]);
  });

  test("sticky bars are scrolled clear of, and a half-covered target is hit on its free half", async () => {
    await visit(`<div style="position:fixed;top:0;left:0;right:0;height:60vh;background:white">Tall header</div>
      <div style="height:2000px"></div><button onclick="say('low')">Low</button>
      <div style="position:relative"><button style="width:300px" onclick="say('half')">Half</button><i style="position:absolute;inset:0;width:200px"></i></div>
      <div style="height:2000px"></div>`);
    expect(await click("Low")).toBe("low");
    expect(await click("Half")).toBe("half");
  });

  test("a target is brought into the gap between a tall header and a footer", async () => {
    await visit(`<div style="position:fixed;inset:0 0 44vh;background:white"></div><div style="position:fixed;inset:85vh 0 0;background:white"></div>
      <button style="margin:2000px 0" onclick="say('reached')">Between</button>`);
    expect(await click("Between")).toBe("reached");
  });

  testWith("trusted input")("a button that wakes when its row is hovered is clicked", async () => {
    await visit(`<style>li button { opacity: 0; pointer-events: none } li:hover button { opacity: 1; pointer-events: auto }</style>
      <ul style="margin-top:2000px"><li>Tern <button onclick="say('struck')">Strike</button></ul>`);
    expect(await click("Strike")).toBe("struck");
  });

  test.each([
    ["a transition", `b.style.transition = "left .7s linear"; b.offsetWidth; b.style.left = "600px"`],
    [
      "a script",
      `const step = () => { b.style.left = b.offsetLeft + 15 + "px"; if (b.offsetLeft < 600) setTimeout(step, 16); else b.style.left = "600px"; }; step()`,
    ],
  ])("a target moved by %s is clicked once it has stopped", async (_, move) => {
    await visit(
      `<button id="b" style="position:absolute;left:0;top:90px" onclick="say('at ' + this.offsetLeft)">Runner</button>`,
    );
    await call("eval", { code: `{ ${move} }` });
    expect(await click("Runner")).toBe("at 600");
  });

  test("a button that a blur message pushes away is still clicked, once", async () => {
    await visit(
      `<input aria-label="Mail" onblur="hint.hidden = false"><p id="hint" hidden style="height:80px">Looks odd</p><p><button onclick="did('sent')">Send</button>`,
    );
    await context.fill({ Mail: "x" });
    await click("Send");
    await expect.poll(() => context.site.deeds).toEqual(["sent"]);
  });

  test.each([
    ['<button disabled title="Fill in the form">Go</button>', /disabled attribute, and says "Fill in the form"/],
    ["<fieldset disabled><button>Go</button></fieldset>", /fieldset/],
    ['<div role="button" aria-disabled="true">Go</div>', /aria-disabled/],
    ['<button style="pointer-events:none">Go</button>', /ignores the pointer/],
    ["<div inert><button>Go</button></div>", /inert/],
  ])("a disabled target fails with the reason: %s", async (html, reason) => {
    await visit(html);
    const message = await failure("click", { ref: ref("Go") });
    expect(message).toMatch(/^disabled: /);
    expect(message).toMatch(reason);
  });

  test("a selector must mean one visible element", async () => {
    await visit(`<button class="a">One</button><button class="a">Two</button><button class="b" hidden>Ghost</button>
      <button class="b" onclick="say('real')">Real</button><button id="c" hidden>Hidden</button>`);
    expect(shape(await failure("click", { selector: ".a" }))).toMatch(
      /^ambiguous: .*\[e\] button "One"; \[e\] button "Two"/,
    );
    expect(await call("click", { selector: ".b" })).toBe("real");
    expect(await failure("click", { selector: "#c" })).toMatch(/^not_visible/);
    expect(await failure("click", { selector: "#d" })).toMatch(/^not_found/);
    expect(await failure("click", {})).toMatch(/^bad_argument/);
  });

  test.each([
    ["a drawer beside the window", `<div style="position:fixed;top:0;left:-300px;width:300px">TWIN</div>`],
    ["a panel of no height", `<div style="height:0;overflow:hidden">TWIN</div>`],
    [
      "a console below its bar",
      `<div style="position:fixed;inset:auto 0 0"><p>Console</p><div style="height:90px;margin-bottom:-90px">TWIN</div></div>`,
    ],
  ])("a twin in %s does not make a selector ambiguous", async (_, holder) => {
    const twin = holder.replace("TWIN", `<button onclick="say('twin')">Go</button>`);
    await visit(`${twin}<button onclick="say('real')">Go</button>${twin}`);
    expect(await call("click", { selector: "text=Go" })).toBe("real");
  });

  test("nor does a twin that is sliding shut", async () => {
    await visit(`<div id="drawer" style="position:fixed;top:40px;left:0;width:300px"><button>Go</button></div>
      <button onclick="say('real')">Go</button>`);
    await call("eval", {
      code: `{ drawer.style.transition = "left 2s linear"; drawer.offsetWidth; drawer.style.left = "-1500px" }`,
    });
    expect(await call("click", { selector: "text=Go" })).toContain("real");
  });

  test("the pointer's place does not choose between rows whose buttons show on hover", async () => {
    const row = (name: string) => `<li>${name} <span><button onclick="say('${name}')">Go</button></span>`;
    await visit(`<style>span { display: inline-block; max-width: 0; overflow: hidden } li:hover span { max-width: 90px }</style>
      <ul>${row("Auk")}${row("Tern")}</ul>`);
    await call("hover", { selector: "li >> nth=1" });
    expect(await failure("click", { selector: "button" })).toMatch(/^ambiguous/);
  });

  test("a match below the fold, or a field behind its picture, is still a rival", async () => {
    await visit(`<button>Go</button><button style="position:absolute;top:3000px">Go</button><input type="checkbox">
      <label><span style="position:absolute;width:1px;height:1px;overflow:hidden"><input type="checkbox"></span>Styled</label>`);
    expect(await failure("click", { selector: "text=Go" })).toMatch(/^ambiguous/);
    expect(await failure("click", { selector: "input" })).toMatch(/^ambiguous/);
  });

  test("a click is sent once, also in a rewritten document, onto a frame, and where scripts are off", async () => {
    const { site } = context;
    const framed = site.page(`<body style="height:100vh" onclick="did('frame')">Framed`);
    const sandboxed = site.page('<label><input type="checkbox"> Boxed</label>');
    await visit(`<iframe id="a"></iframe><iframe id="b" src="${framed}"></iframe><iframe sandbox src="${sandboxed}"></iframe><script>
      a.contentDocument.write("<button onclick=parent.wrote()>Written</button>"); a.contentDocument.close(); wrote = () => did("written")</script>`);
    await call("wait", { text: "Boxed" });
    await call("wait", { text: "Framed" });
    await call("snapshot");
    await click("Written");
    await call("click", { selector: "#b" });
    await expect.poll(() => site.deeds).toEqual(["written", "frame"]);
    expect(await click("Boxed")).toContain('"Boxed" checked');
  });

  test("a click on a card avoids the button in its middle", async () => {
    await visit(
      `<div style="cursor:pointer;width:400px;text-align:center" onclick="say(event.target.localName)">Card <button style="width:200px">Delete</button> text</div>`,
    );
    expect(await click("Card")).toBe("div");
  });

  test("other buttons, double clicks, hovering and coordinates", async () => {
    await visit(`<button style="position:fixed;left:300px;top:200px;width:90px;height:40px" oncontextmenu="say('menu'); return false"
      ondblclick="say('twice')" onclick="say('once')">Pad</button><div style="position:fixed;left:700px;top:400px" onmouseenter="tip.hidden = false">Help</div><p id="tip" hidden>A tip</p><button>Inert one</button>`);
    expect(await call("click", { ref: ref("Pad"), button: "right" })).toBe("menu");
    expect(await call("double_click", { ref: ref("Pad") })).toBe("twice");
    expect(await call("click", { x: 320, y: 220 })).toBe("once");
    expect(await call("hover", { ref: ref("Help") })).toBe("A tip");
    expect(await click("Inert one")).toContain("nothing visible changed");
    expect(await failure("click", { x: 90_000, y: 5 })).toMatch(/^not_visible/);
  });

  test("HTML drag and drop, also to a far place, and a refused drop is an error", async () => {
    await visit(`<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'crate')">Crate</div><p id="wall">Wall</p><div style="height:2500px"></div>
      <div style="height:60px" ondragover="return false" ondrop="say('Got ' + event.dataTransfer.getData('text')); return false">Hold</div>`);
    expect(await failure("drag", { fromRef: ref("Crate"), selector: "#wall" })).toMatch(/^value_rejected/);
    expect(await call("drag", { fromRef: ref("Crate"), ref: ref("Hold") })).toBe("Got crate");
  });

  test("a scroll moves an app that fills a frame, and tells how far a growing list now goes", async () => {
    const list = `<p id="list" style="height:2000px">Rows</p><script>onscroll = () => { list.style.height = "9000px"; say("Grown"); }</script>`;
    await visit(
      `<iframe src="${context.site.page(list)}" style="position:fixed;inset:0;width:100%;height:100%"></iframe>`,
    );
    await call("wait", { text: "Rows" });
    expect(await call("scroll", { deltaY: 500 })).toMatch(/^Scrolled to 500 of 8\d{3} px; more above, below.\nGrown/);
  });

  test("a pointer drag", async () => {
    await visit(`<div id="knob" style="position:absolute;top:50px;width:60px">Knob</div><div id="goal" style="position:absolute;left:400px;top:200px;width:90px;height:90px">Goal</div>
      <script>knob.onpointerdown = () => { let moves = 0;
        onpointermove = (e) => { moves += e.buttons; Object.assign(knob.style, { left: e.x - 9 + "px", top: e.y - 9 + "px" }); };
        onpointerup = (e) => say("Dropped " + (moves > 2) + " " + document.elementsFromPoint(e.x, e.y).includes(goal)); };</script>`);
    expect(await call("drag", { fromRef: ref("Knob"), selector: "#goal" })).toBe("Dropped true true");
  });
}
