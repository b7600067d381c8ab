// "Save as workflow": a stretch of a group's log becomes a workflow for the person to look over.
import { type LogDetail, outcomeIn } from "../../contract/dashboard/log";
import type { Draft, RecordRequest } from "../../contract/dashboard/workflows";
import { messageOf, ToolError } from "../../contract/errors";
import { declarationOf } from "../../contract/tools";
import { HIDDEN } from "../../contract/tools/hidden";
import { labelOf } from "../../contract/wording";
import { spellingOf } from "../../contract/workflows/tool-steps";
import type { Step } from "../../contract/workflows/workflow";
import type { ActionLog } from "../../store/tables/action-log";
import type { PastScript } from "../../tools/tool";
import { mapTexts } from "../document-paths";
import { asLiteral, PAGES } from "../params";
import { type ChosenScripts, chooseScripts } from "./choose-scripts";
import { parameterise } from "./parameters";
import { allowanceFor, whyNotSent, withoutSending } from "./recorded-troubles";
import { recorderOf } from "./recorders";
import { lastActionIn, proposeRules } from "./rules";
import type { ScriptValue } from "./script-code";
import { markedAsScript, namesUsedIn, textsFoundBy, withScriptSteps } from "./script-steps";
import { TabTracker } from "./tabs";

/** A script's loop has a row for each of its actions. */
const MOST_ENTRIES = 10_000;

export interface DraftSources {
  pagesOrigin: string;
  past(scriptId: string): PastScript | undefined;
  redact(text: string): string;
}

/** The values that an agent has given names to. */
interface Named {
  plain: ScriptValue[];
  secrets: ScriptValue[];
}

const isRecordable = ({ tool, outcome }: LogDetail): boolean =>
  outcome === "ok" && typeof recorderOf(tool) === "function";

/** The first action since the group was last closed as a whole. */
function latestStart(log: LogDetail[], actions: LogDetail[], to: number): number | undefined {
  const closing = log.findLast(
    ({ id, tool, outcome, args }) => id < to && outcome === "ok" && spellingOf(tool)?.endsJob?.(args),
  );
  return actions.find(({ id }) => id > (closing?.id ?? 0))?.id;
}

/** `leftOut` hears why a row that may have changed something has no step. */
function stepsOfRow(
  entry: LogDetail,
  rows: LogDetail[],
  tabs: TabTracker,
  leftOut: (why: string) => void,
): [toTab: Step[], own: Step[]] {
  const record = recorderOf(entry.tool);
  if (record === "not needed") return [[], []];
  if (record === "not recorded" || entry.outcome !== "ok") {
    if (declarationOf(entry.tool)?.effect === "read") return [[], []];
    if (entry.outcome === "ok") leftOut("a workflow has no such step");
    else if (outcomeIn(entry.outcome) !== "not_done") leftOut("it failed, but may have done part of its work");
    return [[], []];
  }
  let own: Step[] = [];
  try {
    const whyUnsent = whyNotSent(entry, rows);
    own = whyUnsent ? record(entry).flatMap(withoutSending) : record(entry);
    if (whyUnsent && own.length === 0) leftOut(whyUnsent);
  } catch (error) {
    leftOut(messageOf(error));
  }
  const toTab = tabs.before(entry, own[0]);
  if (own.length > 0) tabs.after(entry);
  return [toTab, own];
}

function stepsOf({ rows, kept }: ChosenScripts): { steps: Step[]; warnings: string[] } {
  const tabs = new TabTracker();
  const steps: Step[] = [];
  const warnings: string[] = [];
  const lastAction = lastActionIn(rows.filter(isRecordable));
  for (const entry of rows) {
    const { scriptId = "" } = entry;
    const [toTab, own] = stepsOfRow(entry, rows, tabs, (why) => {
      if (!kept.has(scriptId)) warnings.push(`Left out “${labelOf(entry)}”: ${why}.`);
    });
    const { allow, warning } = allowanceFor(entry, entry === lastAction);
    const last = own.at(-1);
    if (last && allow && !("allow_error" in last.args)) last.allow = allow;
    if (last && warning) warnings.push(`At “${labelOf(entry)}”, ${warning}`);
    steps.push(...(kept.has(scriptId) ? markedAsScript(scriptId, toTab, own, steps) : [...toTab, ...own]));
  }
  const [first, ...rest] = steps;
  mapTexts(
    steps.filter(({ id, type }) => !id || type === "script"),
    (text, path) => {
      const isUnfindable = text.includes(HIDDEN) && path.includes("locator") && path.at(-1) !== "selector";
      if (isUnfindable) warnings.push(`Step ${Number(path[0]) + 1} names its element by a hidden secret; edit it.`);
      return text;
    },
  );
  return { steps: first?.type === "open_tab" ? [{ ...first, type: "goto" }, ...rest] : steps, warnings };
}

/** A group's latest rows, oldest first. */
export function logOf(
  actionLog: ActionLog,
  { group, agentId, taskId, since = 0 }: { group: string; taskId?: number; agentId?: string; since?: number },
): LogDetail[] {
  return actionLog
    .listDetails({ group, agentId, taskId, limit: MOST_ENTRIES })
    .items.filter(({ at }) => at >= since)
    .toReversed();
}

export function draftWorkflow(
  log: LogDetail[],
  request: RecordRequest,
  { pagesOrigin, past, redact }: DraftSources,
  named: Named = { plain: [], secrets: [] },
): Draft {
  // A script may have no row but its own, if it only reads the job's result.
  const actions = log.filter(
    (row) => isRecordable(row) || (recorderOf(row.tool) === "not needed" && past(row.scriptId ?? "")?.hasReturned),
  );
  const to = request.to ?? actions.at(-1)?.id ?? 0;
  const from = request.from ?? latestStart(log, actions, to) ?? 0;
  if (log.length === MOST_ENTRIES && from <= (actions[0]?.id ?? 0)) {
    throw new ToolError(
      "too_large",
      `Only a group's last ${MOST_ENTRIES} actions can be saved. Choose a later first action.`,
    );
  }
  const scripts = chooseScripts(
    log.filter(({ id }) => id >= from && id <= to),
    log,
    past,
    redact,
  );
  const stretch = scripts.rows;
  const recorded = stepsOf(scripts);
  if (recorded.steps.length === 0)
    throw new ToolError("not_found", "There is no action here that a workflow can repeat.");

  // The sample pages have another port after each start.
  const portable = <Value>(value: Value): Value =>
    mapTexts(value, (text) => asLiteral(text).replace(pagesOrigin, `{{${PAGES}}}`));
  const acted = portable(stretch.flatMap((row) => row.acted));
  const parameterised = parameterise(portable(recorded.steps), acted, { wanted: request.params, named: named.plain });
  const passing = textsFoundBy(scripts, parameterised.entered);
  const proposal = proposeRules(stretch.filter(isRecordable), parameterised.steps, parameterised.entered, passing);
  const drafted = { ...parameterised, rules: proposal.rules };
  const { steps, rules, params, offered, warnings } = withScriptSteps(drafted, scripts, {
    pagesOrigin,
    redact,
    ...named,
  });
  const verify = rules.filter((rule) => proposal.likely.includes(rule) || !proposal.rules.includes(rule));
  // A run would take a value for such a parameter, and do as the recording did.
  const used = namesUsedIn([steps, rules]);
  const followed = Object.fromEntries(Object.entries(params).filter(([name]) => used.has(name)));
  return {
    workflow: { name: request.name.trim() || request.group, params: followed, steps, verify },
    entries: actions.map((entry) => ({ id: entry.id, label: labelOf(entry) })),
    from,
    to,
    offered,
    rules,
    warnings: [...new Set([...scripts.warnings, ...recorded.warnings, ...parameterised.warnings, ...warnings])],
  };
}
