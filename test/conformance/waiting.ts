import { expect, test } from "vitest";
import type { Context } from "./context";

const FETCH = (delay: number) => `fetch("/say?text=Arrived&delay=${delay}").then((response) => response.text())`;

export function waiting(context: Context) {
  const { visit, call, click, failure } = context;
  const button = (handler: string) =>
    `<button id="go">Go</button><script>go.onclick = async () => { ${handler} }</script>`;

  test("an application that starts on a blank page is awaited, and a page that stays blank is not busy", async () => {
    const late = `<script>setTimeout(() => document.body.append("Started"), 1200)</script><body></body>`;
    expect(await call("open", { url: context.site.page(late) })).toContain("Started");
    const drawing = "<canvas></canvas><script>setInterval(() => {}, 50)</script>";
    for (const html of ["<script>0</script>", drawing])
      expect(await call("navigate", { url: context.site.page(html) })).not.toContain("busy");
  });

  test.each([
    ["a fetch", `say("Loading"); say(await ${FETCH(300)})`],
    ["a slow fetch behind a notice", `say("Loading"); say(await ${FETCH(1300)})`],
    [
      "a chain of slow fetches",
      `say("One moment"); for (const method of ["POST", "PUT", "PATCH"]) await fetch("/say?delay=300", { method }); say(await ${FETCH(300)})`,
    ],
    ["a slow fetch behind a notice in German", `say("Wird geladen…"); say(await ${FETCH(1300)})`],
    ["a slow fetch with no notice", `say(await ${FETCH(1500)})`],
    ["a debounce, then a fetch", `setTimeout(async () => say(await ${FETCH(100)}), 250)`],
    ["a long timer behind a notice", 'say("Saving..."); setTimeout(() => say("Arrived"), 1200)'],
    ["a long timer with no notice", 'setTimeout(() => say("Arrived"), 900)'],
    ["animation frames", 'requestAnimationFrame(() => requestAnimationFrame(() => say("Arrived")))'],
    [
      "a fade",
      'go.animate({ opacity: 1 }); document.body.animate({ opacity: [0.5, 1] }, 200).onfinish = () => say("Arrived")',
    ],
    [
      "a fade that is dated before the click",
      'const fade = document.body.animate({ opacity: [0.5, 1] }, 500); fade.startTime = document.timeline.currentTime - 200; fade.onfinish = () => say("Arrived")',
    ],
    [
      "a debounce built of an interval",
      `const timer = setInterval(async () => { clearInterval(timer); say(await ${FETCH(0)}); }, 250)`,
    ],
    ["a count by an interval", 'let left = 5; setInterval(() => --left || say("Arrived"), 30)'],
    [
      "an animation drawn by a script",
      'let left = 12; (function draw() { go.style.opacity = left / 12; left-- ? requestAnimationFrame(draw) : say("Arrived"); })()',
    ],
    ["a slow transition in a shadow root", 'row.animate({ opacity: 0.5 }, 700).onfinish = () => say("Arrived")'],
    ["a write to storage", `indexedDB.open(location.href).onsuccess = () => say("Arrived")`],
    [
      "a slow frame",
      'document.body.append(Object.assign(document.createElement("iframe"), { src: "/say?text=Arrived&delay=500" }))',
    ],
    ["many requests that look like a poll", `for (let n = 0; n < 6; n++) await ${FETCH(40)}; say("Arrived")`],
    [
      "numbered pages, fetched one after the other",
      'for (let page = 1; page <= 7; page++) { say("Page " + page); await fetch("/say?delay=200&page=" + page); } say("Arrived")',
    ],
    ["a late navigation", `await ${FETCH(100)}; location = "/say?text=Arrived&delay=200"`],
  ])("a click answers with the result of %s", async (_, handler) => {
    const shadow = '<div id="host"><template shadowrootmode="open"><p>Row</p></template></div>';
    await visit(`${button(handler)}${shadow}<script>row = host.shadowRoot.firstChild</script>`);
    const reply = await click("Go");
    expect(reply).toContain("Arrived");
    expect(reply).not.toMatch(/Loading|Saving|One moment|geladen|busy/);
  });

  test("a page that loads its content answers with it", async () => {
    expect(await visit(`<body><p id="said">Loading</p><script>${FETCH(300)}.then(say)</script>`)).toMatch(/Arrived$/);
  });

  // A reply that had waited for any of these would have run into its bound, and would say that the page is busy.
  test("long polls, streams, stuck ads, timers and endless animation hold no reply", async () => {
    const { site } = context;
    await visit(`${button(`say("Clicked"); new EventSource("/stream"); new Image().src = "/never?pixel"; setTimeout(() => say("Toast gone"), 20000)`)}
      <style>@keyframes spin { to { rotate: 1turn } }</style><p style="animation: spin 1s infinite;width:9px">*</p>
      <iframe src="${site.foreignUrl("/never")}"></iframe><script>
      fetch("/never?poll");
      (async () => { for (;;) await fetch("/say?delay=150&at=" + Date.now()); })();
      (async () => { for (;;) await new Promise((done) => setTimeout(done, 100)); })();
      (function tick() { setTimeout(tick, 200); })(); (function frame() { requestAnimationFrame(frame); })();</script>`);
    expect(await click("Go")).toBe("Clicked");
  });

  test("when the bound runs out, the reply says that the page is still busy", async () => {
    await visit(button('say("Subscribed"); fetch("/never")'));
    expect(await click("Go")).toMatch(/^Subscribed\n.*still busy/);
    expect(await call("wait", { text: "Subscribed" })).not.toContain("busy");
  });

  test("a request like the page's own polls is awaited while nothing else has come", async () => {
    await visit(button(`say(await ${FETCH(800)})`));
    await call("eval", {
      code: `setTimeout(() => ${FETCH(0)}.then(() => ${FETCH(1)}).then(() => did("polled")), 1600)`,
    });
    await expect.poll(() => context.site.deeds).toEqual(["polled"]);
    expect(await click("Go")).toBe("Arrived");
  });

  test("a status or a link that reads like a notice is not one", async () => {
    expect(await visit('<p>Processing</p><a href="/">Loading</a>')).not.toContain("busy");
  });

  test("a pressed button that ends in dots is a notice", async () => {
    await visit(button('go.textContent = "Wird gespeichert…"; setTimeout(() => say("Late"), 900)'));
    expect(await click("Go")).toContain("Late");
  });

  test("a busy sign behind a new question holds no reply, but one within it does", async () => {
    const page = (behind: string, within: string) =>
      `${button("box.showModal(); bar.hidden = false")}${behind}<dialog id="box">Replace?${within}<button>Yes</button><button>No</button></dialog>`;
    const bar = '<progress id="bar" hidden></progress>';
    await visit(page(bar, ""));
    expect(await click("Go")).not.toContain("busy");
    const loads = `<script>go.addEventListener("click", () => setTimeout(() => box.append("Folder A"), 1200))</script>`;
    await visit(page(bar, "") + loads);
    expect(await click("Go")).toContain("Folder A");
    await visit(page("", bar));
    expect(await click("Go")).toContain("busy");
  });

  test("a message that came and went is told", async () => {
    await visit(button(`say("Card declined"); await ${FETCH(900)}; say("")`));
    expect(await click("Go")).toContain("Card declined");
  });

  test("a form that the browser refuses to send says why, each time", async () => {
    await visit('<form><input type="email" aria-label="Mail" value="tern"><button>Send</button></form>');
    const refusal = /The form was not sent: \[e\d+\] textbox "Mail" says ".+"/;
    expect(await click("Send")).toMatch(refusal);
    expect(await call("type", { ref: context.ref("Mail"), text: "s", submit: true })).toMatch(refusal);
    expect(context.heard).toContain('"terns"');
  });

  test("a wait is not met by a closed select's options, or by a role", async () => {
    await visit('<select aria-label="State"><option>Pending<option>Shipped</select>');
    for (const text of ["Shipped", "select"]) expect(await failure("wait", { text, ms: 50 })).toMatch(/^timeout/);
    expect(await call("wait", { text: "Pending" })).toContain("is visible");
  });

  test("a request that the action made and that failed is reported", async () => {
    await visit(button('await fetch("/say?status=500&token=abc", { method: "POST" })'));
    expect(await click("Go")).toMatch(/^A request failed: POST \S+\/say \(500\)$/);
  });

  test("wait takes a text, a selector or a time, across a navigation too", async () => {
    const next = context.site.page('<h1 id="done">All <b>done</b></h1>');
    await visit(
      `<p id="note">Hold on</p><script>setTimeout(() => note.hidden = true, 700); setTimeout(() => location = "${next}", 1200)</script>`,
    );
    await call("wait", { selector: "#note", state: "hidden" });
    expect(await call("wait", { text: "all done" })).toMatch(/all done/i);
    expect(await call("wait", { selector: "#done" })).toContain("is visible");
    expect(await call("wait", { ms: 5 })).toContain("Waited");
    expect(await failure("wait", { text: "never", ms: 200 })).toMatch(/^timeout: "never" was not visible/);
    expect(await failure("wait")).toMatch(/^bad_argument/);
  });
}
