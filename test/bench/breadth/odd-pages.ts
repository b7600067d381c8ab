// Kinds of page that the engine was not tuned on. Each has the same few controls at its end.
import { once } from "node:events";
import { createServer } from "node:http";

export const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join("");

const CONTROLS = `<section id="controls">
  <button id="go" onclick="out.textContent = 'Went ' + ++window.count">Go</button>
  <button id="ask" onclick="confirm('Sure?')">Ask</button>
  <input id="name" aria-label="Name"><input id="file" type="file" aria-label="File">
  <select id="size" aria-label="Size"><option>Small<option>Large</select>
  <span id="crate" draggable="true">Crate</span>
  <span id="hold" ondragover="return false" ondrop="out.textContent = 'Stowed'">Hold</span>
  <p id="out">Ready</p><p>Draft</p></section><script>count = 0</script>`;

export const WORDS = "The tide turned at four and the ferry left the harbour with its lamps lit. ";

export const tableOf = (count: number) =>
  `<table><tr><th>Order<th>Port<th>Sum${times(count, (n) => `<tr><td>A${n}<td><a href="/${n}">Port ${n % 97}</a><td>${n * 3}`)}</table>`;

export const KINDS: Record<string, string> = {
  small: "<h1>Harbour</h1>",
  deep: times(20, (n) => `${times(250, (depth) => `<div><a href="#${n}-${depth}">Reply</a>`)}${"</div>".repeat(250)}`),
  shadow: `${times(3000, (n) => `<a-card>Berth ${n}</a-card>`)}<script>customElements.define("a-card", class extends HTMLElement {
    constructor() { super(); this.attachShadow({ mode: "open" }).innerHTML = "<p><slot></slot> <button>Book</button>"; } })</script>`,
  closed: `${times(1000, () => "<b-card></b-card>")}<script>customElements.define("b-card", class extends HTMLElement {
    constructor() { super(); this.attachShadow({ mode: "closed" }).innerHTML = "<button>Book</button>"; } })</script>`,
  frames: times(60, (n) => `<iframe height="40" srcdoc="<button>Frame ${n}</button>"></iframe>`),
  form: `<form>${times(2000, (n) => `<p><label for="f${n}">Field ${n}</label><input id="f${n}"><label><input type="radio" name="r${n >> 2}">Pick</label>`)}</form>`,
  selects: times(20, (n) => `<select aria-label="Port ${n}">${times(2000, (port) => `<option>Port ${port}`)}</select>`),
  text: `<pre>${times(8000, () => `${WORDS}\n`)}</pre><p>${WORDS.repeat(8000)}</p>`,
  busy: `<style>@keyframes spin { to { rotate: 1turn } } i { display: inline-block; animation: spin 2s infinite }</style>
    ${times(300, () => "<i>x</i>")}<p id="clock"></p><div id="bar">.</div><script>
    setInterval(() => clock.textContent = Date.now(), 100);
    (function move(at) { bar.style.translate = at % 99 + "px"; requestAnimationFrame(move); })(0)</script>`,
};

export async function serveOddPages() {
  const pages = { ...KINDS };
  const server = createServer(({ url = "" }, response) => {
    const kind = /\w+/.exec(url)?.[0] ?? "";
    if (url.endsWith(".csv"))
      return response.setHeader("content-disposition", "attachment").end(times(100, (n) => `A${n},${url}\n`));
    response.setHeader("content-type", "text/html");
    response.end(`<!doctype html><title>${kind}</title>${pages[kind] ?? ""}${CONTROLS}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    urlOf(html: string) {
      const name = `page${Object.keys(pages).length}`;
      pages[name] = html;
      return `${origin}/${name}`;
    },
    close: () => server.close().closeAllConnections(),
  };
}
