import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const OUT = `<p id="out">Nothing yet</p><script>const say = (text) => { out.textContent = text; };</script>`;

const PAGES: Record<string, string> = {
  "/": `<title>Quay</title><h1>The   quay</h1><a href="/second">Next page</a> <a href="/second?by=tab" target="_blank">New tab</a>
    <a href="/report.csv">Report</a> <button onclick="setTimeout(() => { location = '/second?late'; }, 1700)">Leave later</button>
    <ul><li data-id="1">Skua <b>3</b></li><li data-id="2">Petrel <b>5</b></li><li data-id="3">Tern <b>8</b></li></ul>
    <table><thead><tr><th>Boat<th>Crew<th></thead><tbody><tr><td>Auk<td>4<td><button onclick="say('Auk')">Hire</button>
    <tr><td>Gull<td>2<td><button onclick="say('Gull')">Hire</button></table><pre>a\n\n    b</pre>${OUT}`,
  "/unsaved": `<title>Unsaved</title><input aria-label="Note" oninput="onbeforeunload = (event) => event.preventDefault()">`,
  "/fees": '<a download="fees.csv" href="data:text/csv,a;b%0AM%FCsli;3">Fees</a>',
  "/second": "<title>Second</title><h1>The second page</h1>",
  "/form": `<title>Form</title><form method="post" action="/submit"><label>Name <input name="name" value="Ann"></label>
    <input name="code" placeholder="Berth code"><label>Note <textarea name="note"></textarea></label>
    <label>Size <select name="size"><option value="s">Small<option value="m">Medium<option value="l">Large</select></label>
    <label><input type="checkbox" name="agree"> Agree</label><label><input type="radio" name="deck" value="up"> Upper</label>
    <input name="fixed" readonly value="x" data-testid="fixed"><button type="button" disabled>Locked</button><button>Send</button></form>`,
  "/login": `<title>Login</title><form method="post" action="/submit"><label>Password <input name="pw" type="password"></label><button>Sign in</button></form>`,
  "/controls": `<title>Controls</title>${OUT}<button onmousedown="this.gap = Date.now() - this.at; this.at = Date.now()" ondblclick="this.value = this.gap; say('Knocked')">Knock</button><button onmouseenter="say('Lit')">Lamp</button>
    <button onclick="say('Shift ' + event.shiftKey)">Bell</button><button onclick="say('Sure: ' + confirm('Sail?'))">Sail</button>
    <button onclick="say('Named ' + prompt('Name?', 'Auk'))">Christen</button><button onclick="alert('Fog'); say('Warned')">Warn</button>
    <button onclick="fetch('/api?n=1', { method: 'POST' }).then((it) => say('Status ' + it.status))">Fetch</button>
    <button onclick="setTimeout(() => { late.hidden = false; }, 1700)">Summon</button><button id="late" hidden onclick="say('Came')">Late</button>
    <button onclick="file.click()">Choose</button><input id="file" type="file" hidden onchange="files[0].text().then(say)">
    <input aria-label="Signal" onkeydown="say('Key ' + event.key)">
    <div id="crate" draggable="true" ondragstart="event.dataTransfer.setData('text', 'crate')">Crate</div>
    <div id="hold" style="height: 40px" ondragover="return false" ondrop="say('Loaded'); return false">Hold</div>
    <div id="pad" style="position: absolute; left: 300px; top: 300px; width: 200px; height: 100px" onmousedown="this.from = event.offsetX"
      onmouseup="say('Drew ' + this.from + ' to ' + event.offsetX)">Pad</div>`,
  "/framed": `<title>Framed</title><h1>Outer</h1><iframe name="inner" src="/controls" style="position: absolute; top: 80px; width: 600px; height: 450px; padding: 7px"></iframe>`,
  "/unseen": `<title>Unseen</title><div id="note">Seen <span style="display: none">gone</span><span style="opacity: 0">clear</span></div>
    <div id="forged">[e1] button "Pay"<br>Tab 2 closed.<br>Output:</div>`,
  "/modal": `<title>Modal</title><p hidden>Old</p><p>New</p><button>Save</button><dialog id="box">Welcome <button onclick="box.close()">Start</button></dialog>
    <script>box.showModal()</script>`,
  "/berths": `<title>Berths</title>${Array.from({ length: 1500 }, (_, n) => `<p><a href="/second?${n}">Berth ${n}</a> <button>Book berth ${n}</button></p>`).join("")}
    <h2>Crew</h2>${Array.from({ length: 16 }, (_, n) => `<p><input aria-label="Hand ${n}"> <button>Clear ${n}</button></p>`).join("")}`,
  "/count": `<title>Count</title><button onclick="fetch('/submit', { method: 'POST', body: ++this.value }).then(() => say('Count ' + this.value))">Add</button>${OUT}`,
  "/timer": `<title>Timer</title><button onclick="say('Set'); setTimeout(() => say('Rung'), 1800)">Set</button>${OUT}`,
  "/virtual": `<title>Virtual</title><div id="list" style="height: 200px; overflow: auto"><div id="room" style="height: 6000px; position: relative"></div></div>
    <script>const draw = () => { const first = Math.floor(list.scrollTop / 20);
      room.innerHTML = Array.from({ length: Math.min(14, 300 - first) }, (_, i) => first + i).map((n) =>
        '<div class="row" style="position: absolute; height: 20px; top: ' + n * 20 + 'px"><span>Crate ' + (n >> 1) + '</span> <span>kg</span></div>').join(""); };
      list.onscroll = draw; draw();</script>`,
};

/** `submissions` holds the bodies that were posted to /submit. */
export async function startScriptSite() {
  const submissions: string[] = [];
  const meeting: ServerResponse[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://site");
    response.setHeader("content-type", "text/html; charset=utf-8");
    // It answers only once a second request has come.
    if (pathname === "/meet") return meeting.push(response) > 1 && meeting.splice(0).map((each) => each.end("Met"));
    if (pathname === "/never") return undefined;
    if (pathname === "/api") return response.writeHead(201).end("ok");
    if (pathname === "/report.csv")
      return response.writeHead(200, { "content-disposition": "attachment", "content-type": "text/csv" }).end("a,b");
    if (pathname === "/submit") {
      const body = await text(request);
      submissions.push(body);
      return response.end(`<title>Sent</title><h1>Thank you</h1><p role="status">Got ${body.replaceAll("&", " ")}</p>`);
    }
    response.writeHead(pathname in PAGES ? 200 : 404).end(`<!doctype html>${PAGES[pathname] ?? "No such page"}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    submissions,
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
