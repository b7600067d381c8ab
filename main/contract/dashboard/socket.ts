import { z } from "zod";

/**
 * The dashboard under `pilothouse serve`. Its link is `/app/KEY/#code=CODE`. The key opens the static files and nothing
 * else. The code works once: the page trades it for a session, which it keeps in web storage to log in after a reload.
 * A cookie would not do, because the browser sends it to every port of 127.0.0.1.
 */
export const DASHBOARD_SOCKET_PATH = "/dashboard";
export const LOGIN_CODE_PARAM = "code";

export const ClientFrame = z.discriminatedUnion("type", [
  /** The first frame. Send both when there are both: either one that is valid lets the page in. */
  z.object({ type: z.literal("login"), code: z.string().optional(), session: z.string().optional() }),
  z.object({ type: z.literal("request"), id: z.number(), name: z.string(), input: z.unknown() }),
]);
export type ClientFrame = z.infer<typeof ClientFrame>;

export const ServerFrame = z.discriminatedUnion("type", [
  /** From here on every event is sent; there is no frame to subscribe. */
  z.object({ type: z.literal("ready"), session: z.string() }),
  /** The socket then closes. Trying again will not help: `pilothouse dashboard` prints a new link. */
  z.object({ type: z.literal("refused"), message: z.string() }),
  z.object({ type: z.literal("result"), id: z.number(), output: z.unknown().optional() }),
  z.object({ type: z.literal("error"), id: z.number(), message: z.string() }),
  z.object({ type: z.literal("event"), name: z.string(), payload: z.unknown() }),
]);
export type ServerFrame = z.infer<typeof ServerFrame>;
