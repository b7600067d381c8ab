// The schedules that the person has set. scheduler.ts runs them.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Schedule, ScheduleRequest } from "../../contract/dashboard/schedules";
import { isPlaceholder } from "../../contract/dashboard/secrets";
import { ToolError } from "../../contract/errors";
import { describeTimetable } from "../../contract/workflows/timetable";
import { type ParamValues, type Plan, planOf, type WorkflowEntry } from "../../contract/workflows/workflow";
import type { ScheduleRecord } from "../../store/tables/schedules";
import { digestOf } from "../approvals";
import { checkValues } from "../check-values";
import { holdsSecret } from "../secret-guesses";
import type { UnattendedParts } from "../unattended-parts";
import { nextTime, readClock } from "./next-time";
import { readTimetable } from "./read-timetable";

const MOST_SCHEDULES = 100;
const PREVIEWED_TIMES = 3;

const vaultKeyOf = (id: string, param: string): string => `schedule:${id}:${param}`;

export function previewTimetable(words: string): { when: string; next: number[] } {
  const timetable = readTimetable(words);
  const next: number[] = [];
  while (next.length < PREVIEWED_TIMES) next.push(nextTime(timetable, readClock(next.at(-1) ?? Date.now())));
  return { when: describeTimetable(timetable), next };
}

export class Schedules {
  constructor(private readonly parts: UnattendedParts) {
    const { workflows, schedules } = parts.store;
    workflows.changed.on(() => {
      for (const { id, workflowKey } of schedules.list()) if (!this.entryOf(workflowKey)) this.delete(id);
    });
  }

  list(): Schedule[] {
    const entries = this.parts.runner.list();
    return this.parts.store.schedules
      .list()
      .map(({ timetable, handled, begun, extracts: _extracts, digest: _digest, ...shown }) => ({
        ...shown,
        name: entries.find(({ key }) => key === shown.workflowKey)?.workflow.name ?? "",
        when: describeTimetable(timetable),
        isRunning: begun !== undefined,
        nextAt: shown.isOn ? nextTime(timetable, handled) : undefined,
      }));
  }

  require(id: string): ScheduleRecord {
    const record = this.parts.store.schedules.get(id);
    if (!record) throw new ToolError("not_found", "That schedule has been deleted.");
    return record;
  }

  async save({ id: replacedId, workflowKey, when, params, target, tellsChanges }: ScheduleRequest): Promise<Schedule> {
    const { schedules, vault } = this.parts.store;
    const timetable = readTimetable(when);
    const { workflow } = this.requireEntry(workflowKey);
    const isSecret = (name: string): boolean => holdsSecret(workflow, name);
    const kept = Object.entries(replacedId ? this.secretsOf(this.require(replacedId)) : {});
    const given = { ...Object.fromEntries(kept.filter(([name]) => isSecret(name))), ...params };
    checkValues(workflow, given);
    this.parts.runner.checkTarget(target);
    if (!replacedId && schedules.list().length >= MOST_SCHEDULES)
      throw new ToolError("too_many", `There are ${MOST_SCHEDULES} schedules already. Delete one first.`);

    const id = replacedId ?? randomUUID().slice(0, 8);
    const secrets = Object.entries(given).filter(([name, value]) => isSecret(name) && value && !isPlaceholder(value));
    for (const [name, value] of secrets) await vault.set(vaultKeyOf(id, name), value);
    const secretParams = secrets.map(([name]) => name);
    const plain = Object.fromEntries(Object.entries(given).filter(([name]) => !secretParams.includes(name)));
    const old = schedules.get(id);
    schedules.put({
      ...old,
      ...{ id, workflowKey, timetable, params: plain, secretParams, target, tellsChanges },
      digest: digestOf(workflow),
      isOn: old?.isOn ?? true,
      handled: old && isDeepStrictEqual(old.timetable, timetable) ? old.handled : readClock(Date.now()),
      // Another product's price is no change.
      extracts: isDeepStrictEqual(old?.params, plain) ? old?.extracts : undefined,
    });
    for (const name of old?.secretParams ?? []) if (!secretParams.includes(name)) vault.delete(vaultKeyOf(id, name));
    return this.list().find((each) => each.id === id) as Schedule;
  }

  /** What was due while it was off is not made up for. */
  switch(id: string, isOn: boolean): void {
    const record = this.require(id);
    if (isOn !== record.isOn) this.parts.store.schedules.put({ ...record, isOn, handled: readClock(Date.now()) });
  }

  delete(id: string): void {
    const { secretParams } = this.require(id);
    this.parts.store.schedules.delete(id);
    for (const name of secretParams) this.parts.store.vault.delete(vaultKeyOf(id, name));
  }

  /** With the workflow as it is now. */
  planFor(record: ScheduleRecord): Plan {
    const entry = this.requireEntry(record.workflowKey);
    if (entry.agentId && digestOf(entry.workflow) !== record.digest)
      throw new ToolError("denied", "An agent has changed the workflow. Look it over, and save its schedule again.");
    return planOf(entry, { ...record.params, ...this.secretsOf(record) });
  }

  entryOf(key: string): WorkflowEntry | undefined {
    return this.parts.runner.list().find((entry) => entry.key === key);
  }

  requireEntry(key: string): WorkflowEntry {
    const entry = this.entryOf(key);
    if (!entry) throw new ToolError("not_found", "Only a saved workflow can have a schedule.");
    return entry;
  }

  private secretsOf({ id, secretParams }: ScheduleRecord): ParamValues {
    const reveal = (name: string): string => {
      const value = this.parts.store.vault.get(vaultKeyOf(id, name))?.value;
      if (value !== undefined) return value;
      throw new ToolError("denied", `The value of "${name}" was stored by the desktop app, and only it can read it.`);
    };
    return Object.fromEntries(secretParams.map((name) => [name, reveal(name)]));
  }
}
