import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/host";
import type { Context } from "./context";

const PHONE_MASK = `const digits = []; const onKey = (event) => {
  if (event.key === "Backspace") digits.length = 0; else if (/^\\d$/.test(event.key)) digits.push(event.key); else return;
  event.preventDefault(); phone.value = digits.join("").replace(/(\\d{3})(\\d{0,3})(\\d*)/, "($1) $2-$3"); say("Digits " + digits.join("")); };`;

export function entering(context: Context) {
  const { visit, call, failure, fill, fields, ref, testWith } = context;

  test("React's controlled inputs get every kind of value, and one that it refuses is an error", async () => {
    await visit('<body><script src="/react.js"></script>');
    await call("wait", { text: "State" });
    const values = { name: "Tern 😀 港", pin: "1234", day: "2027-03-09", level: "7", size: "Large", agree: "true" };
    expect(await fill(values)).toContain("State: Tern 😀 港/1234/2027-03-09/7/l/true");
    expect(await fill({ name: "", agree: "false" })).toContain("State: /1234/2027-03-09/7/l/false");
    expect(await failure("fill", { fields: fields({ pin: "12a4" }) })).toMatch(
      /^value_rejected: textbox "pin" holds "124", not "12a4"/,
    );
  });

  test.each([
    ["on the field", "phone.onkeydown = onKey"],
    ["on the document", 'document.addEventListener("keydown", onKey)'],
  ])("a mask that listens for keys %s gets them, and its formatting is no error", async (_, listen) => {
    await visit(`<input id="phone" aria-label="Phone"><script>${PHONE_MASK} ${listen}</script>`);
    const reply = await fill({ Phone: "5551234567" });
    expect(reply).toContain('"(555) 123-4567"');
    expect(reply).toContain("Digits 5551234567");
  });

  test.each([
    ["a long text", "tide ".repeat(60).trim()],
    ["a long text that ends a line", `${"tide ".repeat(60)}\n`],
    ["many lines", "tide\n".repeat(30).trim()],
  ])("a page that checks its field only when a key comes up hears of %s", async (_, text) => {
    await visit(`<textarea aria-label="Log" onkeyup="say('Checked ' + value.length)"></textarea>`);
    expect(await fill({ Log: text })).toContain(`Checked ${text.length}`);
    expect(await call("type", { ref: ref("Log"), text })).toContain(`Checked ${text.length * 2}`);
  });

  test.each([
    ['maxlength="3"', "abcdef", '"abc"'],
    ['type="number"', "many", '""'],
    [`oninput="setTimeout(() => this.value = 'reset', 80)"`, "mine", '"reset"'],
    [`oninput="this.value = this.value.replace('.', '')"`, "12.5", '"125"'],
  ])("a value that does not stick shows what is there: %s", async (attributes, value, held) => {
    await visit(`<input aria-label="Field" ${attributes}>`);
    expect(await failure("fill", { fields: fields({ Field: value }) })).toContain(
      `value_rejected: ${attributes.includes("number") ? "number" : "textbox"} "Field" holds ${held}`,
    );
  });

  test("a field that the page draws anew is read in its new form", async () => {
    await visit(
      `<div oninput="this.innerHTML += ''"><select id="size" aria-label="Size"><option>S<option>L</select></div>`,
    );
    expect(await failure("fill", { fields: fields({ Size: "L" }) })).toMatch(/^value_rejected: .*holds "S"/);
  });

  test("a field that waits for a change gets it once, and keeps the focus", async () => {
    await visit(`<input aria-label="Crates" value="5" readonly onfocus="readOnly = false" onchange="did(value); value = Math.min(value, 10); say('Total ' + value * 2)">
      <input aria-label="Next">`);
    expect(await fill({ Crates: "7" })).toContain("Total 14");
    expect(await call("press_key", { key: "Tab" })).toContain('textbox "Next"');
    expect(await failure("fill", { fields: fields({ Crates: "50" }) })).toMatch(/^value_rejected: .*holds "10"/);
    await expect.poll(() => context.site.deeds).toEqual(["7", "50"]);
  });

  test("a field of words is not left, so Enter is still the agent's to press", async () => {
    await visit(`<input aria-label="Task" onchange="say('Added ' + value); value = ''">`);
    expect(await fill({ Task: "Milk" })).not.toContain("Added");
    expect(await call("press_key", { key: "Enter" })).toContain("Added Milk");
  });

  test("keys that the page used up are not typed again", async () => {
    await visit(
      `<p id="tags"></p><input aria-label="Tags" onkeydown="if (event.key === ',') { tags.append(value + '/'); value = ''; return false }">`,
    );
    expect(await failure("fill", { fields: fields({ Tags: "red,blue,gr" }) })).toMatch(/holds "gr".*\nred\/blue\/\n/);
  });

  test("text that did not stick is not submitted", async () => {
    await visit(`<form onsubmit="did('sent'); return false"><input aria-label="Code" maxlength="2"></form>`);
    expect(await failure("type", { ref: ref("Code"), text: "abc", submit: true })).toMatch(/^value_rejected/);
    expect(await failure("type", { ref: ref("Code"), text: "ab" })).toMatch(/^value_rejected/);
    expect(context.site.deeds).toEqual([]);
  });

  test("type adds to the end, a line break submits nothing, and submit does", async () => {
    await visit(`<form onsubmit="did(this.q.value); return false"><input name="q" aria-label="Query" value="red"></form>
      <input type="email" aria-label="Mail" value="a@b"><textarea aria-label="Note"></textarea><p id="p">Words</p>`);
    await call("type", { ref: ref("Query"), text: " sail\nboat" });
    expect(context.site.deeds).toEqual([]);
    await call("type", { text: "!", submit: true });
    await expect.poll(() => context.site.deeds).toEqual(["red sail boat!"]);
    expect(await call("type", { ref: ref("Mail"), text: ".example" })).toContain('"a@b.example"');
    const note = `Één\n👨‍👩‍👧 日本語\t<b>${"x".repeat(20)}`;
    await call("type", { ref: ref("Note"), text: note });
    expect(JSON.parse(await call("eval", { code: '[document.querySelector("textarea").value]' }))).toEqual([note]);
    expect(await failure("type", { selector: "#p", text: "x" })).toMatch(/^wrong_element/);
  });

  test.each([{}, { "content-security-policy": "require-trusted-types-for 'script'" }])(
    "many lines arrive as they are, and the page hears of them, with the headers %o",
    async (headers) => {
      const listening = `<textarea aria-label="Note" oninput="window.heard = value">Old</textarea>
        <button onclick="did(encodeURI(heard))">Tell</button>`;
      await visit(`${listening}<textarea aria-label="Short" maxlength="99"></textarea>`, headers);
      const text = `\n${"  <b>Één</b> &amp;\u00a0\t👍 \n\n".repeat(30)}`;
      await fill({ Note: text });
      await call("type", { ref: ref("Note"), text });
      await context.click("Tell");
      await expect.poll(() => context.site.deeds.map(decodeURI)).toEqual([text + text]);
      expect(await failure("fill", { fields: context.fields({ Short: text }) })).toMatch(/^value_rejected/);
    },
  );

  test("contenteditable is replaced and added to", async () => {
    await visit('<div contenteditable aria-label="Story"><p>Old <b>words</b></p><p>More</p></div>');
    expect(await fill({ Story: "New <i>text</i>" })).toContain('"Story" = "New <i>text</i>"');
    expect(await call("type", { ref: ref("Story"), text: " too\nand more" })).toContain(
      '= "New <i>text</i> too\\nand more"',
    );
  });

  test("one-digit boxes take a whole code", async () => {
    const box = (n: number) => `<input aria-label="Digit ${n}" maxlength="1" oninput="this.nextSibling.focus?.()">`;
    await visit(`<p>${[1, 2, 3].map(box).join("")} </p>`);
    expect(await call("type", { ref: ref("Digit 1"), text: "472" })).toMatch(/"4".*"7".*"2"/);
    expect(await failure("fill", { fields: fields({ "Digit 1": "915" }) })).toMatch(/^value_rejected/);
    await visit(`<p>${[1, 2, 3].map(box).join("")} </p>`);
    expect(await fill({ "Digit 1": "915" })).toMatch(/"9".*"1".*"5"/);
  });

  test("dates, ranges and colours: a value that does not fit changes nothing", async () => {
    await visit(`<input type="date" aria-label="Day" value="2027-01-01"><input type="range" aria-label="Level" max="10">
      <input type="color" aria-label="Hull" onchange="say('Painted ' + value)"><input aria-label="Fixed" readonly>`);
    expect(await fill({ Hull: "#FF8800" })).toContain("Painted #ff8800");
    expect(await failure("fill", { fields: fields({ Day: "9/3/2027" }) })).toMatch(
      /^value_rejected: .*still holds "2027-01-01".*2027-01-31/,
    );
    expect(await failure("fill", { fields: fields({ Level: "11" }) })).toMatch(/^value_rejected: .*to 10/);
    expect(await failure("fill", { fields: fields({ Hull: "#000000", Fixed: "x" }) })).toMatch(
      /^disabled: .*read-only.*fields\[1\]/,
    );
  });

  test("checkboxes, styled or not, switches and radios", async () => {
    await visit(`<label><input type="checkbox" hidden> Styled</label><label><input type="radio" name="r" checked> Port</label>
      <label><input type="radio" name="r"> Starboard</label><label><input type="checkbox" onclick="return false"> Stuck</label>
      <div role="switch" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'">Lights</div>`);
    const reply = await fill({ Styled: "true", Starboard: "true", Lights: "true" });
    for (const name of ["Styled", "Starboard", "Lights"]) expect(reply).toContain(`"${name}" checked`);
    expect(await fill({ Styled: "true" })).toContain("nothing visible changed");
    expect(await failure("fill", { fields: fields({ Stuck: "true" }) })).toMatch(/^value_rejected/);
    expect(await failure("fill", { fields: fields({ Styled: "maybe" }) })).toMatch(/^bad_argument/);
  });

  test("a select matches by value or label, and a miss lists the options and changes nothing", async () => {
    await visit(`<select aria-label="Flag" onchange="did(value)"><option value="cl">Chile<option value="ke">Kenya<option disabled>Peru</select>
      <select aria-label="Cargo" multiple><option selected>Tea<option>Rice<option>Wool</select>`);
    await call("select", { ref: ref("Flag"), value: "Kenya" });
    await call("select", { ref: ref("Flag"), value: "cl" });
    expect(await failure("select", { ref: ref("Flag"), value: "Chad" })).toMatch(/^not_found: .*"Chile", "Kenya"/);
    expect(await failure("select", { ref: ref("Flag"), value: "Peru" })).toMatch(/^disabled/);
    await expect.poll(() => context.site.deeds).toEqual(["ke", "cl"]);
    expect(await failure("select", { ref: ref("Cargo"), values: ["Rice", "Gold"] })).toMatch(/^not_found/);
    expect(await call("snapshot")).toContain('multiple = "Tea"');
    expect(await call("select", { ref: ref("Cargo"), values: ["Rice", "Wool"] })).toContain('= "Rice", "Wool"');
  });

  test("a custom listbox can be clicked through, or selected from", async () => {
    await visit(`<p><button id="box" role="combobox" aria-label="Port" aria-controls="list" aria-expanded="false">None</button></p>
      <ul id="list" role="listbox" hidden><li role="option">Oslo<li role="option">Lima</ul><script>
      box.onclick = () => { list.hidden = !list.hidden; box.ariaExpanded = !list.hidden; };
      list.onclick = ({ target }) => { box.textContent = target.textContent; box.click(); };</script>`);
    expect(await context.click("Port")).toContain('option "Oslo"');
    expect(await context.click("Oslo")).toContain('"Port" = "Oslo" collapsed');
    expect(await call("select", { ref: ref("Port"), value: "Lima" })).toContain('"Port" = "Lima"');
    await call("eval", { code: "list.onclick = () => box.click()" });
    expect(await failure("select", { selector: "#box", value: "Oslo" })).toMatch(
      /^value_rejected: .*"Lima", not "Oslo"/,
    );
    await call("eval", { code: 'list.onclick = () => { box.click(); box.after(" (closed)"); }' });
    expect(await failure("select", { selector: "#box", value: "Oslo" })).toMatch(/^value_rejected/);
    expect(await failure("select", { ref: ref("Port"), value: "Rome" })).toMatch(/^not_found: .*"Oslo", "Lima"/);
  });

  test("a list that offers options only for what is typed is searched", async () => {
    await visit(`<input id="box" role="combobox" aria-label="Port" aria-controls="ports" oninput="ports.hidden = false">
      <ul id="ports" role="listbox" hidden onclick="hidden = true; say('Bound for ' + event.target.textContent)"><li role="option">Lima</ul>`);
    expect(await call("select", { ref: ref("Port"), value: "Lima" })).toContain("Bound for Lima");
    await call("eval", {
      code: "said.remove(); box.after(Object.assign(document.createElement('input'), { id: 'next' }))",
    });
    await call("snapshot");
    const both = [
      { selector: "#box", value: "Lima" },
      { selector: "#next", value: "x" },
    ];
    expect(await call("fill", { fields: both })).toContain("Bound for Lima");
  });

  test("a suggestion that fill took must still be in its field at the end", async () => {
    const page = (
      onNext: string,
    ) => `<input id="box" role="combobox" aria-label="Port" aria-controls="ports" oninput="ports.hidden = false">
      <ul id="ports" role="listbox" hidden onclick="hidden = true; setTimeout(() => box.value = 'PE LIM', 30)"><li role="option">Lima</ul>
      <input id="next" oninput="${onNext}">`;
    const fields = [
      { selector: "#box", value: "Lima" },
      { selector: "#next", value: "x" },
    ];
    await visit(page(""));
    expect(await call("fill", { fields })).toContain('"PE LIM"');
    await visit(page("box.value = ''"));
    expect(await failure("fill", { fields })).toMatch(/^value_rejected: combobox "Port" holds "", not "PE LIM"/);
  });

  test("a choice that a click took back is an error", async () => {
    await visit(`<div><div role="combobox" aria-label="Cargo" aria-controls="list" id="box">Tea</div></div>
      <ul id="list" role="listbox" onclick="box.textContent = 'Nothing'"><li role="option">Tea</ul>`);
    expect(await failure("select", { ref: ref("Cargo"), value: "Tea" })).toMatch(/^value_rejected/);
  });

  test("a select waits for the options that the field before it asked for", async () => {
    await visit(`<select aria-label="Land" onchange="fetch('/say?delay=200').then(() => town.add(new Option('Lima')))"><option>-<option>Peru</select>
      <select id="town" aria-label="Town"><option>-</select>`);
    expect(await fill({ Land: "Peru", Town: "Lima" })).toContain('"Town" = "Lima"');
  });

  test("keys and chords", async () => {
    await visit(`<input aria-label="A" value="old"><input aria-label="B">
      <script>onkeydown = (e) => { if (e.code === "KeyK") say([e.key, e.ctrlKey, e.shiftKey].join()); }</script>`);
    await context.click('"A"');
    await call("press_key", { key: "ctrl+A" });
    expect(await call("type", { text: "new" })).toContain('"A" = "new"');
    expect(await call("press_key", { key: "Backspace" })).toContain('"ne"');
    expect(await call("press_key", { key: "Tab" })).toContain('The focus is on textbox "B"');
    expect(await call("press_key", { key: "Control+Shift+k" })).toBe("K,true,true");
    expect(await failure("press_key", { key: "Hyper+x" })).toMatch(/^bad_argument: key/);
  });

  testWith("uploads")("a file goes in through a styled button, a label or a hidden input", async () => {
    const paths = [join(scratchFolder(), "manifest.txt")];
    writeFileSync(paths[0] ?? "", "forty crates");
    const input = (id: string) =>
      `<input id="${id}" type="file" hidden onchange="files[0].text().then((text) => say(id + ': ' + text))">`;
    await visit(
      `${input("a")}<button onclick="a.click()">Browse</button>${input("b")}<label for="b">Attach</label>${input("c")}<button>Other</button>
      <button onclick="showOpenFilePicker()">Pick</button>`,
    );
    const upload = async (target: object, id: string) => {
      await call("upload", { ...target, paths });
      await call("wait", { text: `${id}: forty crates` });
    };
    await upload({ ref: ref("Browse") }, "a");
    await upload({ ref: ref("Attach") }, "b");
    await upload({ selector: "#c" }, "c");
    expect(await failure("upload", { selector: "#c", paths: [...paths, ...paths] })).toMatch(/^bad_argument: paths/);
    expect(await failure("upload", { ref: ref("Other"), paths })).toMatch(/^wrong_element/);
    expect(await failure("upload", { ref: ref("Pick"), paths })).toMatch(/^unsupported: .*only a person/);
  });
}
