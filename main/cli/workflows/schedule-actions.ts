import { findHost } from "../../clients/running-host";
import type { RunNotice } from "../../contract/dashboard/notices";
import type { Schedule } from "../../contract/dashboard/schedules";
import type { ParamValues } from "../../contract/workflows/workflow";
import { dataFolder } from "../../store/files/data-folder";
import { type SessionOptions, withSession } from "./session";
import { localTime, print, printJson, tell } from "./terminal";

export interface ScheduleOptions extends SessionOptions {
  json?: boolean;
  param?: ParamValues;
  changes: boolean;
}

function scheduleLine({ id, name, when, nextAt, last }: Schedule): string {
  const past = last ? `; last ${localTime(last.at)}, ${last.status}` : "";
  return `${id}  ${name}, ${when} (${nextAt ? `next ${localTime(nextAt)}` : "off"}${past})`;
}

function noticeLine({ at, title, text, times }: RunNotice): string {
  return `${localTime(at)}  ${title}${times > 1 ? ` (${times} times)` : ""}: ${text}`;
}

async function warnIfNotRunning(): Promise<void> {
  if (!(await findHost(dataFolder())))
    tell("Schedules run only while the app or `pilothouse serve` runs. Neither does now.");
}

export async function list({ json }: ScheduleOptions): Promise<void> {
  const [schedules, notices] = await withSession({}, ({ ask }) =>
    Promise.all([ask("schedules.list", {}), ask("notices.list", {})]),
  );
  if (json) return printJson({ schedules, notices });
  print([
    ...(schedules.length > 0 ? schedules.map(scheduleLine) : ["There are no schedules."]),
    ...(notices.length > 0 ? ["", ...notices.map(noticeLine), "`pilothouse schedules dismiss` clears these."] : []),
  ]);
  if (schedules.length > 0) await warnIfNotRunning();
}

export async function add(goal: string, when: string, options: ScheduleOptions): Promise<void> {
  const schedule = await withSession(options, async ({ ask, tellApproval }) => {
    const plan = await ask("workflows.plan", { goal, params: options.param });
    const { workflow_key: workflowKey = "", params } = plan;
    const { target, changes: tellsChanges, approve: approves } = options;
    const saved = await ask("schedules.save", { workflowKey, when, params, target, tellsChanges, approves });
    await tellApproval(plan);
    return saved;
  });
  print([scheduleLine(schedule)]);
  await warnIfNotRunning();
}

export function turn(id: string, isOn: boolean): Promise<void> {
  return withSession({}, ({ ask }) => ask("schedules.switch", { id, isOn }));
}

export function remove(id: string): Promise<void> {
  return withSession({}, ({ ask }) => ask("schedules.delete", { id }));
}

export function dismiss(): Promise<void> {
  return withSession({}, async ({ ask }) =>
    ask("notices.dismiss", { ids: (await ask("notices.list", {})).map(({ id }) => id) }),
  );
}
