// What went wrong at the site while a job was recorded. A replay may meet the same, but must not end on it.
import type { LogDetail } from "../../contract/dashboard/log";
import { reachOf } from "../../contract/workflows/tool-steps";
import { allowanceOf, type Trouble } from "../../contract/workflows/troubles";
import type { Step } from "../../contract/workflows/workflow";

/** The browser kept the form back, so the action sent nothing. With other values it would send the form too early. */
function wasKeptBack({ seen }: LogDetail): boolean {
  return seen?.troubles?.some(({ kind }) => kind === "form") ?? false;
}

function isFailedWrite({ kind, about, status = 500 }: Trouble): boolean {
  return kind === "request" && status >= 500 && !/^(GET|HEAD) /.test(about);
}

/** The site did not take it, and the next thing sent was the same press. A replay whose first try works would send twice. */
function wasTriedAgain(entry: LogDetail, rows: LogDetail[]): boolean {
  const troubles = entry.seen?.url ? [] : (entry.seen?.troubles ?? []);
  const hasFailed = troubles.some(isFailedWrite);
  if (!hasFailed && !troubles.some(({ kind }) => kind === "refusal")) return false;
  // A refusal that the entries after it put right will come again, and may be what brings their fields up.
  const passedOver = hasFailed ? ["looks", "fills in"] : ["looks"];
  const next = rows.find(
    ({ id, tool, args, outcome }) => id > entry.id && outcome === "ok" && !passedOver.includes(reachOf(tool, args)),
  );
  const pressOf = ({ tool, args, acted }: LogDetail): string =>
    JSON.stringify([tool, args.key, acted.map(({ role, name, context }) => [role, name, context])]);
  return next !== undefined && pressOf(next) === pressOf(entry);
}

/** Why a replay must not send what this action did, if it must not. */
export function whyNotSent(entry: LogDetail, rows: LogDetail[]): string | undefined {
  if (wasKeptBack(entry)) return "the browser did not send the form";
  return wasTriedAgain(entry, rows) ? "the site did not take it, and it was tried again" : undefined;
}

/** What is left of such an action: its typing, if it had any. */
export function withoutSending(step: Step): Step[] {
  return step.type === "type" ? [{ ...step, args: { ...step.args, submit: undefined } }] : [];
}

/** `allow` is for the row's step. A request that fails beside a good result is one that the job does without. */
export function allowanceFor({ seen }: LogDetail, isLast: boolean): { allow?: string[]; warning?: string } {
  const troubles = seen?.troubles?.filter(({ kind }) => kind !== "form") ?? [];
  const isFatal = (trouble: Trouble): boolean =>
    trouble.kind === "request"
      ? isFailedWrite(trouble) && trouble.status !== undefined
      : isLast || (seen?.status ?? 0) >= 500;
  const fatal = troubles.find(isFatal);
  if (fatal) return { warning: `${fatal.message}. A run in which that happens fails.` };
  const [first] = troubles;
  return first
    ? { allow: troubles.map(allowanceOf), warning: `${first.message}. A run goes on if that happens again.` }
    : {};
}
