import type { z } from "zod";
import { agentEvents, agentRequests } from "./agents";
import { approvalEvents, approvalRequests } from "./approvals";
import { appRequests } from "./apps";
import { assistantEvents, assistantRequests } from "./assistant";
import { assistantFileRequests } from "./assistant-files";
import { batchEvents, batchRequests } from "./batches";
import { browserEvents, browserRequests } from "./browsers";
import { deviceEvents, deviceRequests } from "./devices";
import { doctorEvents, doctorRequests } from "./doctor";
import { downloadEvents, downloadRequests } from "./downloads";
import { feedbackEvents, feedbackRequests } from "./feedback";
import { groupEvents, groupRequests } from "./groups";
import { holdEvents, holdRequests } from "./holds";
import { logEvents, logRequests } from "./log";
import { mendingEvents, mendingRequests } from "./mending";
import { noticeEvents, noticeRequests } from "./notices";
import { recordingEvents, recordingRequests } from "./recording";
import { scheduleEvents, scheduleRequests } from "./schedules";
import { screenshotEvents, screenshotRequests } from "./screenshots";
import { scriptEvents, scriptRequests } from "./scripts";
import { secretEvents, secretRequests } from "./secrets";
import { settingsEvents, settingsRequests } from "./settings";
import { statusEvents, statusRequests } from "./status";
import { taskEvents, taskRequests } from "./tasks";
import { updateEvents, updateRequests } from "./updates";
import { watchRequests } from "./watch";
import { workflowApprovalEvents, workflowApprovalRequests } from "./workflow-approvals";
import { workflowEvents, workflowRequests } from "./workflows";

export const REQUESTS = {
  ...statusRequests,
  ...groupRequests,
  ...browserRequests,
  ...logRequests,
  ...taskRequests,
  ...downloadRequests,
  ...screenshotRequests,
  ...agentRequests,
  ...approvalRequests,
  ...holdRequests,
  ...deviceRequests,
  ...secretRequests,
  ...feedbackRequests,
  ...appRequests,
  ...doctorRequests,
  ...settingsRequests,
  ...updateRequests,
  ...scriptRequests,
  ...watchRequests,
  ...workflowRequests,
  ...mendingRequests,
  ...recordingRequests,
  ...workflowApprovalRequests,
  ...scheduleRequests,
  ...batchRequests,
  ...noticeRequests,
  ...assistantRequests,
  ...assistantFileRequests,
};

const EVENTS = {
  ...statusEvents,
  ...groupEvents,
  ...browserEvents,
  ...logEvents,
  ...taskEvents,
  ...downloadEvents,
  ...screenshotEvents,
  ...agentEvents,
  ...approvalEvents,
  ...holdEvents,
  ...deviceEvents,
  ...secretEvents,
  ...feedbackEvents,
  ...doctorEvents,
  ...settingsEvents,
  ...updateEvents,
  ...workflowEvents,
  ...mendingEvents,
  ...recordingEvents,
  ...workflowApprovalEvents,
  ...scheduleEvents,
  ...batchEvents,
  ...noticeEvents,
  ...scriptEvents,
  ...assistantEvents,
};

export type RequestName = keyof typeof REQUESTS;
export type RequestInput<Name extends RequestName> = z.input<(typeof REQUESTS)[Name]["input"]>;
export type RequestOutput<Name extends RequestName> = z.infer<(typeof REQUESTS)[Name]["output"]>;

export type EventName = keyof typeof EVENTS;
export type EventPayload<Name extends EventName> = z.infer<(typeof EVENTS)[Name]>;
export const EVENT_NAMES = Object.keys(EVENTS) as EventName[];

/** All that the dashboard can do, over preload IPC or the WebSocket alike. */
export interface DashboardApi {
  /** The host checks the name and the input. Rejects with an Error whose message is fit to show. */
  invoke<Name extends RequestName>(name: Name, input: RequestInput<Name>): Promise<RequestOutput<Name>>;
  /** Returns the way to stop. */
  subscribe<Name extends EventName>(name: Name, listener: (payload: EventPayload<Name>) => void): () => void;
}
