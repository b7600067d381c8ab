import { CONTROL_PATH, HEALTH_PATH, type Health } from "../contract/control";
import type { DashboardApi, RequestName } from "../contract/dashboard";
import { messageOf } from "../contract/errors";
import { REVISION, VERSION } from "../contract/version";
import { isSameToken } from "../store/tokens";
import { bearerOf, type Route, readJson, sendJson } from "./http";
import { needsCredential } from "./server";

export function healthRoute(instance: string): Route {
  const health: Health = { ok: true, name: "pilothouse", version: VERSION, revision: REVISION, instance };
  return { path: HEALTH_PATH, handle: (_request, response) => sendJson(response, 200, health) };
}

/** Lets our own commands do what the dashboard can. */
export function controlRoute(controlKey: string, dashboard: DashboardApi): Route {
  return {
    path: CONTROL_PATH,
    async handle(request, response, name): Promise<void> {
      if (!isSameToken(bearerOf(request), controlKey)) throw needsCredential();
      const input = await readJson(request);
      try {
        sendJson(response, 200, { output: await dashboard.invoke(name as RequestName, input as never) });
      } catch (error) {
        sendJson(response, 400, { error: messageOf(error) });
      }
    },
  };
}
