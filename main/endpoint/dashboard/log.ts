import type { LogDetail, logRequests } from "../../contract/dashboard/log";
import { ToolError } from "../../contract/errors";
import type { DashboardParts, Handlers, Publish } from "./topic";

export function logTopic({ store: { log } }: DashboardParts, publish: Publish): Handlers<typeof logRequests> {
  log.added.on((entries) => publish("log.added", entries));
  return {
    "log.list": (query) => log.list(query),
    "log.get"({ id }): LogDetail {
      const entry = log.get(id);
      if (!entry) throw new ToolError("not_found", "That entry is not in the log.");
      return entry;
    },
  };
}
