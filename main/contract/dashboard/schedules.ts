import { z } from "zod";
import { RunStatus } from "../workflows/trace";
import { ParamValues } from "../workflows/workflow";
import { Empty, Nothing } from "./shared";
import { Approves } from "./workflow-approvals";

const schedule = { id: z.string() };
const When = z.string().max(300);

export const LastRun = z.object({ at: z.number(), runId: z.string().optional(), status: RunStatus });

export const Schedule = z.object({
  ...schedule,
  workflowKey: z.string(),
  name: z.string(),
  /** Such as "every weekday at 9:00". */
  when: z.string(),
  /** Without the secret ones, which are only named. */
  params: ParamValues,
  secretParams: z.array(z.string()),
  target: z.string().optional(),
  tellsChanges: z.boolean(),
  isOn: z.boolean(),
  isRunning: z.boolean(),
  /** It lies in the past while the run has to wait. */
  nextAt: z.number().optional(),
  last: LastRun.optional(),
});
export type Schedule = z.infer<typeof Schedule>;

export const ScheduleRequest = z.object({
  /** Of the schedule that this replaces. A secret value that is left out stays. */
  id: z.string().optional(),
  workflowKey: z.string(),
  when: When,
  params: ParamValues.default({}),
  target: z.string().optional(),
  tellsChanges: z.boolean().default(true),
  approves: Approves,
});
export type ScheduleRequest = z.infer<typeof ScheduleRequest>;

export const scheduleRequests = {
  "schedules.list": { input: Empty, output: z.array(Schedule) },
  /** How the words are understood, and the next few times. */
  "schedules.preview": {
    input: z.object({ when: When }),
    output: z.object({ when: z.string(), next: z.array(z.number()) }),
  },
  "schedules.save": { input: ScheduleRequest, output: Schedule },
  "schedules.switch": { input: z.object({ ...schedule, isOn: z.boolean() }), output: Nothing },
  "schedules.runNow": { input: z.object(schedule), output: Nothing },
  "schedules.delete": { input: z.object(schedule), output: Nothing },
};

export const scheduleEvents = { "schedules.changed": z.array(Schedule) };
