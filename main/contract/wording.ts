/** The verb as done and as intended, and its object for a call that names no target. */
type Wording = [did: string, intends: string, object?: string];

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
  workflow_list: ["listed", "list", "the workflows"],
  workflow_run: ["ran", "run", "a workflow"],
  workflow_result: ["read", "read", "a workflow's result"],
};

/** A tool in a person's words, for the action log and for requests. */
export function wordingOf(tool: string): Wording {
  return Object.hasOwn(WORDINGS, tool) ? (WORDINGS[tool] as Wording) : ["used", "use", tool];
}
