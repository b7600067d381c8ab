import { type DashboardApi, type EventName, REQUESTS } from "../../contract/dashboard";
import { parseArguments } from "../../contract/parse";
import { isCorruption } from "../../store/database";
import { Emitter } from "../../store/emitter";
import { BEING_REPAIRED } from "../../store/troubles";
import { agentsTopic } from "./agents";
import { approvalsTopic } from "./approvals";
import { appsTopic } from "./apps";
import { assistantTopic } from "./assistant";
import { browsersTopic } from "./browsers";
import { devicesTopic } from "./devices";
import { doctorTopic } from "./doctor";
import { feedbackTopic } from "./feedback";
import { groupsTopic } from "./groups";
import { holdsTopic } from "./holds";
import { logTopic } from "./log";
import { screenshotsTopic } from "./screenshots";
import { scriptsTopic } from "./scripts";
import { secretsTopic } from "./secrets";
import { settingsTopic } from "./settings";
import { statusTopic } from "./status";
import type { DashboardParts, Handlers, Publish } from "./topic";
import { watchTopic } from "./watch";
import { workflowsTopic } from "./workflows";

/** The host's side of the dashboard contract. IPC, the WebSocket and our commands all end here. */
export function createDashboard(parts: DashboardParts): DashboardApi {
  const events = new Emitter<{ name: EventName; payload: unknown }>();
  const publish: Publish = (name, payload) => events.emit({ name, payload });
  const handlers: Handlers<typeof REQUESTS> = {
    ...statusTopic(parts, publish),
    ...groupsTopic(parts, publish),
    ...browsersTopic(parts, publish),
    ...logTopic(parts, publish),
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
    ...watchTopic(parts),
    ...workflowsTopic(parts, publish),
    ...assistantTopic(parts, publish),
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
