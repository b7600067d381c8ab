import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Json } from "../support/bridge";
import { scratchFolder } from "../support/host";

const OK = { ok: true };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export const PAGE_OF_EXCHANGES = `<title>Deck</title><a href="/" draggable="true">Link</a><button ondragover="return false" ondrop="return false">Ring</button><input id="name">
<select><option>North<option>South</select><input type="file"><p id="ask" onclick="prompt('Name?')">Ask</p>
<script>console.log("ready")</script>`;

/** The actions that protocol 1 sends on to a browser, in an order that works on that page: params, and an example answer. */
export function exchanges({ url, tab }: { url: string; tab: object }): [string, object, Json][] {
  const path = join(scratchFolder(), "papers.txt");
  writeFileSync(path, "forty crates");
  const rect = { x: 0, y: 0, width: 1, height: 1 };
  const cookie = {
    name: "a",
    value: "b",
    domain: "",
    hostOnly: true,
    path: "/",
    secure: false,
    httpOnly: false,
    sameSite: "",
    session: true,
  };
  return [
    ["navigate", { url: `${url}?next` }, tab],
    ["back", {}, tab],
    ["forward", {}, tab],
    ["reload", {}, tab],
    ["activate", {}, tab],
    ["snapshot", {}, { snapshot: "e1\tbutton", refs: 1 }],
    ["double_click", { selector: "button" }, OK],
    ["hover", { x: 5, y: 5 }, OK],
    ["drag", { fromSelector: "a", selector: "button" }, OK],
    ["type", { selector: "#name", text: "Ada", submit: false }, OK],
    ["fill", { fields: [{ selector: "#name", value: "Bo" }] }, { filled: 1 }],
    ["select", { selector: "select", values: ["South"] }, OK],
    ["press_key", { key: "CTRL+a" }, OK],
    ["scroll", { to: "top" }, OK],
    ["upload", { selector: "[type=file]", paths: [path] }, OK],
    ["wait", { ms: 1 }, OK],
    ["wait", { selector: "button", state: "attached" }, { found: true }],
    ["get_text", {}, { text: "Ring" }],
    ["get_html", { selector: "button", outer: false }, { found: true, html: "Ring" }],
    [
      "get_attribute",
      { selector: "#name", name: "id" },
      { found: true, tag: "input", text: "", value: "Bo", attribute: "name", attributes: { id: "name" }, rect },
    ],
    ["query", { selector: "a", limit: 5 }, { count: 1, elements: [{ ref: "q1", tag: "a", text: "Link", href: url }] }],
    ["screenshot", { fullPage: true }, { base64: PIXEL, width: 1, height: 1 }],
    ["eval", { code: "1 + 1" }, { result: 2 }],
    ["console", {}, { entries: [{ level: "log", text: "ready", ts: 1 }] }],
    ["network", {}, { entries: [{ method: "GET", url, status: 200, type: "Document", ts: 1 }] }],
    ["set_viewport", { width: 500, height: 400, mobile: false, deviceScaleFactor: 0 }, OK],
    ["click", { selector: "#ask", button: "left" }, OK],
    ["handle_dialog", { accept: true, promptText: "Ada" }, OK],
    ["cookies", { op: "set", url, name: "a", value: "b" }, { cookie }],
    ["cookies", { op: "list", url }, { cookies: [cookie] }],
    ["cookies", { op: "clear", url, name: "a" }, OK],
    ["close", {}, { closed: [1] }],
  ];
}

/** Matches any answer that has the example's fields, with values of the same types. */
export function shapedLike(example: Json): Json {
  if (typeof example !== "object") return expect.any(example.constructor);
  if (Array.isArray(example)) return expect.arrayContaining(example.map(shapedLike));
  return expect.objectContaining(
    Object.fromEntries(Object.entries(example).map(([key, item]) => [key, shapedLike(item)])),
  );
}
