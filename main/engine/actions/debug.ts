import type { ActionParams } from "../../contract/actions/params";
import type { ActionResult, ConsoleEntry, NetworkEntry } from "../../contract/actions/results";
import { ApprovalNeeded, ToolError } from "../../contract/errors";
import { isTooDeep } from "../../contract/parse";
import { verdictFor } from "../../contract/sites";
import { locate } from "../locate/find-element";
import type { ActionContext } from "../run/action-context";
import { weighScript } from "../weighty/weigh";
import { readExchange } from "./exchange";

/** Enough for a page's whole tree. */
const DEEPEST_RESULT = 500;

export async function evaluate(
  context: ActionContext,
  { code, inFrameOf }: ActionParams<"eval">,
): Promise<ActionResult<"eval">> {
  const frame = inFrameOf ? (await locate(context, { selector: inFrameOf })).frame : context.mainFrame;
  const url = frame.outer ? (await context.call(frame, "about")).origin : context.tab.navigation.url;
  context.allowInput(url);
  // A script that provably only reads needs nobody's approval.
  const read = await weighScript(context, url, code).catch(async (stop: unknown) => {
    return (
      (stop instanceof ApprovalNeeded && (await context.port.evaluateReading?.(frame.id, code))) || Promise.reject(stop)
    );
  });
  context.outcome = "may_have_been_done";
  const result = (read ? read.value : await context.port.evaluate(frame.id, code)) ?? null;
  context.outcome = "done";
  if (!isTooDeep(result, DEEPEST_RESULT)) return { result };
  throw new ToolError(
    "too_large",
    `the code ran, but its result is nested more than ${DEEPEST_RESULT} deep`,
    "return a part",
  );
}

function withoutBlocked<Entry extends ConsoleEntry | NetworkEntry>(
  { tab, limits }: ActionContext,
  entries: Entry[],
): Entry[] {
  return tab.logSources.without((url) => verdictFor(limits.sites, url) === "block", entries);
}

export async function consoleLog(context: ActionContext): Promise<ActionResult<"console">> {
  return { entries: withoutBlocked(context, context.tab.console) };
}

export async function networkLog(
  context: ActionContext,
  { id, withResponseBody = true }: Partial<ActionParams<"network">> = {},
): Promise<ActionResult<"network">> {
  const entries = withoutBlocked(context, context.tab.requests.log);
  if (id !== undefined) return readExchange(context, entries, id, withResponseBody);
  return { entries: entries.map((entry) => ({ ...entry })) };
}
