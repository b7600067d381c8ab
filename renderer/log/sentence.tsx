import type { ReactNode } from "react";
import type { LogEntry } from "../../main/contract/dashboard/log";
import { shortUrl } from "../design/format";

/** What was done, what was tried, and what it was done to when the entry names no target. */
type Wording = [did: string, tried: string, object?: string];

const WORDINGS: Record<string, Wording> = {
  browser_open: ["opened", "open", "a new tab"],
  browser_navigate: ["went to", "go to", "another page"],
  browser_back: ["went back", "go back"],
  browser_forward: ["went forward", "go forward"],
  browser_reload: ["reloaded", "reload", "the page"],
  browser_activate: ["showed", "show", "a tab"],
  browser_close: ["closed", "close", "tabs"],
  browser_release: ["let go of", "let go of", "its tabs"],
  browser_click: ["clicked", "click"],
  browser_double_click: ["double-clicked", "double-click"],
  browser_hover: ["pointed at", "point at", "the page"],
  browser_drag: ["dragged", "drag"],
  browser_type: ["typed into", "type into", "the page"],
  browser_fill: ["filled in", "fill in", "a form"],
  browser_select: ["chose from", "choose from", "a list"],
  browser_press_key: ["pressed", "press", "a key"],
  browser_scroll: ["scrolled", "scroll", "the page"],
  browser_upload: ["uploaded to", "upload to", "the page"],
  browser_wait: ["waited for", "wait for", "a moment"],
  browser_handle_dialog: ["answered", "answer", "a dialog"],
  browser_snapshot: ["looked at", "look at", "the page"],
  browser_get_text: ["read", "read", "the page"],
  browser_get_html: ["read the HTML of", "read the HTML of", "the page"],
  browser_get_attribute: ["inspected", "inspect", "an element"],
  browser_query: ["searched for", "search for", "elements"],
  browser_tabs: ["listed", "list", "its tabs"],
  browser_targets: ["listed", "list", "the browsers"],
  browser_screenshot: ["took", "take", "a screenshot"],
  browser_eval: ["ran", "run", "a script"],
  browser_console: ["read", "read", "the console"],
  browser_network: ["read", "read", "the network requests"],
  browser_set_viewport: ["resized", "resize", "the page"],
  browser_cookies: ["used", "use", "cookies"],
  browser_request_feedback: ["asked", "ask", "you"],
};

function isAddress(target = ""): boolean {
  return /^https?:\/\//.test(target);
}

/** `button "Save"` reads as Save, and an address without its scheme. */
function plainName(target: string): string {
  return isAddress(target) ? shortUrl(target) : target.replace(/(^|, )\w+ "(.+?)"(?=, |$)/g, "$1$2");
}

/** "Cursor clicked Checkout on shop.example". Only an action that succeeded is told as done. */
export function Sentence({ entry }: { entry: LogEntry }): ReactNode {
  const { agentName, tool, target, site, outcome } = entry;
  const [did, tried, object] = Object.hasOwn(WORDINGS, tool) ? (WORDINGS[tool] as Wording) : ["used", "use", tool];
  const name = target && plainName(target);
  // Each <bdi> keeps right-to-left text from reordering the words around it.
  return (
    <span className="sentence">
      <bdi>{agentName}</bdi> {outcome === "ok" ? did : `tried to ${tried}`} {name ? <bdi>{name}</bdi> : object}
      {site && !isAddress(target) && ` on ${site}`}
    </span>
  );
}
