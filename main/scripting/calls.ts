// Which calls a script may make, and what it gets back.
import { effectsIn } from "../contract/actions/effects";
import { Property } from "../contract/actions/script-actions";
import type { Agent } from "../contract/agents";
import { ToolError } from "../contract/errors";
import { grantedTool } from "../pipeline/admit";
import type { CallResult } from "../pipeline/call";
import type { Caller } from "../tools/caller";
import { findTool } from "../tools/catalog";
import type { Failure, ScriptCall } from "./messages";

/** All of them stay within the script's group. None reaches cookies, another script, or a file but its agent's downloads. */
const SCRIPTS_TOOLS = new Set(
  `open navigate back forward reload activate close click double_click hover drag scroll type fill select press_key
  upload handle_dialog snapshot get_html screenshot eval set_viewport mouse key
  save_pdf read_file read_matches read_events read_frames read_activity read_tabs
  network webmcp_call read_webmcp_tools read_webmcp_answer`
    .split(/\s+/)
    .map((name) => `browser_${name}`),
);

/** A person who takes one of these tools from an agent takes the like reading from its scripts. */
const READS_LIKE: Partial<Record<Property, string>> = {
  innerText: "browser_get_text",
  textContent: "browser_get_text",
  rows: "browser_get_text",
  value: "browser_get_attribute",
  attribute: "browser_get_attribute",
};

const INSTEAD_OF_EVALUATE =
  "write page.locator(css) with .allInnerTexts(), .allAttributes('href'), .allValues(), .count() or .rows() (a table or list as arrays of cells) to read, .fill(text) to set any field or editor, .click() or .scrollIntoViewIfNeeded() to act, and .waitFor() to wait";

/** Refused as unsupported, which a script can catch. The pipeline's denial would end it. */
const NEEDS_DEBUG: Record<string, [message: string, advice: string]> = {
  browser_eval: ["running code in the page needs the debug tools", INSTEAD_OF_EVALUATE],
  browser_network: ["headers and bodies need the debug tools", "read what the page shows of it"],
  browser_set_viewport: ["changing the viewport needs the debug tools", "scroll to what is out of view"],
};

export function refuseUnlessOffered({ tool, args }: ScriptCall, agent: Agent | undefined, caller: Caller): void {
  if (!SCRIPTS_TOOLS.has(tool)) throw new ToolError("denied", "a script cannot call that tool");
  const withoutDebug = !agent?.toolGroups.includes("debug") && NEEDS_DEBUG[tool];
  if (withoutDebug) throw new ToolError("unsupported", ...withoutDebug);
  if (tool === "browser_read_file") grantedTool(agent, "browser_snapshot", caller);
  const property = Property.safeParse(args.property).data;
  const like = property && READS_LIKE[property];
  if (like) grantedTool(agent, like, caller);
}

export function isAction(tool: string): boolean {
  return findTool(tool)?.effect !== "read";
}

export function failureOf({ code, message, advice, outcome }: ToolError): Failure {
  return { code, message, advice, outcome };
}

/** Lines and pictures stay in the host: a script has no use for them, and they are most of a result. */
export function dataForScript(tool: string, { data, text }: Extract<CallResult, { ok: true }>): unknown {
  if (tool === "browser_snapshot") return { text };
  if (tool === "browser_screenshot") return {};
  const { added: _added, removed: _removed, ...effects } = effectsIn(data) ?? { notices: [] };
  return { ...(data as object), effects, acted: undefined };
}
