import { type DashboardApi, type EventName, REQUESTS } from "../../contract/dashboard";
import { Emitter } from "../../contract/emitter";
import { parseArguments } from "../../contract/parse";
import { isCorruption } from "../../store/database/database";
import { BEING_REPAIRED } from "../../store/repair/troubles";
import { agentsTopic } from "./topics/agents";
import { approvalsTopic } from "./topics/approvals";
import { appsTopic } from "./topics/apps";
import { assistantTopic } from "./topics/assistant";
import { assistantFilesTopic } from "./topics/assistant-files";
import { browsersTopic } from "./topics/browsers";
import { devicesTopic } from "./topics/devices";
import { doctorTopic } from "./topics/doctor";
import { downloadsTopic } from "./topics/downloads";
import { feedbackTopic } from "./topics/feedback";
import { groupsTopic } from "./topics/groups";
import { holdsTopic } from "./topics/holds";
import { logTopic } from "./topics/log";
import { mendingTopic } from "./topics/mending";
import { recordingTopic } from "./topics/recording";
import { screenshotsTopic } from "./topics/screenshots";
import { scriptsTopic } from "./topics/scripts";
import { secretsTopic } from "./topics/secrets";
import { settingsTopic } from "./topics/settings";
import { statusTopic } from "./topics/status";
import { tasksTopic } from "./topics/tasks";
import type { DashboardParts, Handlers, Publish } from "./topics/topic";
import { unattendedTopic } from "./topics/unattended";
import { updatesTopic } from "./topics/updates";
import { watchTopic } from "./topics/watch";
import { workflowsTopic } from "./topics/workflows";

/** The host's side of the dashboard contract. IPC, the WebSocket and our commands all end here. */
export function createDashboard(parts: DashboardParts): DashboardApi {
  const events = new Emitter<{ name: EventName; payload: unknown }>();
  const publish: Publish = (name, payload) => events.emit({ name, payload });
  const handlers: Handlers<typeof REQUESTS> = {
    ...statusTopic(parts, publish),
    ...groupsTopic(parts, publish),
    ...browsersTopic(parts, publish),
    ...logTopic(parts, publish),
    ...tasksTopic(parts, publish),
    ...downloadsTopic(parts, publish),
    ...screenshotsTopic(parts, publish),
    ...agentsTopic(parts, publish),
    ...approvalsTopic(parts, publish),
    ...holdsTopic(parts, publish),
    ...devicesTopic(parts, publish),
    ...secretsTopic(parts, publish),
    ...feedbackTopic(parts, publish),
    ...appsTopic(parts),
    ...doctorTopic(parts, publish),
    ...scriptsTopic(parts, publish),
    ...settingsTopic(parts, publish),
    ...updatesTopic(parts, publish),
    ...watchTopic(parts),
    ...workflowsTopic(parts, publish),
    ...mendingTopic(parts, publish),
    ...recordingTopic(parts, publish),
    ...unattendedTopic(parts, publish),
    ...assistantTopic(parts, publish),
    ...assistantFilesTopic(parts),
  };
  // TypeScript cannot tie a name to its own input and output; the two tables above are checked against each other.
  return {
    async invoke(name, input): Promise<never> {
      if (!Object.hasOwn(REQUESTS, name)) throw new Error(`There is no request called ${name}.`);
      try {
        return (await handlers[name](parseArguments(REQUESTS[name].input, input ?? {}) as never)) as never;
      } catch (error) {
        if (!isCorruption(error)) throw error;
        parts.store.troubles.report(error);
        throw new Error(BEING_REPAIRED, { cause: error });
      }
    },
    subscribe: (name, listener) =>
      events.on((event) => {
        if (event.name === name) listener(event.payload as never);
      }),
  };
}
