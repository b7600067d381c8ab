// The tools of opencode-browser's adapters lack arguments that ours have, so the host supplies them, and advises none.
import type { ToolError } from "../../contract/errors";
import type { Owner } from "../claims";
import type { BrowserRegistry } from "../registry";

type Args = Record<string, unknown>;
type Browsers = Pick<BrowserRegistry, "ownership" | "targets">;

/** The most that opencode-browser's own host gives of a page. */
const MOST_CHARACTERS = 200_000;

/** Each reading's field, and how to reach the rest with the adapters' own arguments. */
const READINGS = new Map([
  ["browser_snapshot", { field: "snapshot", advice: "browser_query finds the controls further on" }],
  ["browser_get_text", { field: "text", advice: "browser_get_html with a selector reads a later part" }],
  ["browser_get_html", { field: "html", advice: "pass a selector for a part" }],
]);

/** Their own extension, a connected one first. One that is away still counts, or the work would go to an empty profile. */
function pairedBrowser({ targets }: Browsers, agentId: string): string | undefined {
  const theirs = targets.list().filter((each) => each.record.install?.isNative === false && each.isGrantedTo(agentId));
  return (theirs.find(({ isConnected }) => isConnected) ?? theirs[0])?.id;
}

/** `group` is the frame's, which a tool may not take. */
export function completeArguments(tool: string, args: Args, group: string, caller: Owner, browsers: Browsers): Args {
  if (READINGS.has(tool)) return { full: true, ...args };
  if (args.target || (tool !== "browser_open" && tool !== "browser_cookies")) return args;
  const { ownership } = browsers;
  const meant = group || (tool === "browser_cookies" && ownership.chats.lastUsed(caller)?.group);
  const holder = meant && !ownership.isFree(meant) ? ownership.targetOf(meant) : undefined;
  if (holder) return tool === "browser_open" ? args : { ...args, target: holder.id };
  const target = pairedBrowser(browsers, caller.agentId);
  return target ? { ...args, target } : args;
}

export function cutReading(tool: string, data: unknown): unknown {
  const reading = READINGS.get(tool);
  const text = reading && (data as Args)[reading.field];
  if (!reading || typeof text !== "string" || text.length <= MOST_CHARACTERS) return data;
  const start = text.slice(0, MOST_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
  return { ...(data as Args), [reading.field]: `${start}\n[Cut after ${start.length} characters; ${reading.advice}]` };
}

export function withAdapterAdvice(error: ToolError): ToolError {
  return error.code === "unsaved_changes" ? error.with({ advice: "save them, or ask the person to close it" }) : error;
}
