import { z } from "zod";

export const HEALTH_PATH = "/health";

export const Health = z.object({
  ok: z.literal(true),
  name: z.literal("pilothouse"),
  version: z.string(),
  revision: z.number().optional(),
  instance: z.string(),
});
export type Health = z.infer<typeof Health>;

/** Our own commands POST a dashboard request's input to this path plus its name, with the key in host.json. */
export const CONTROL_PATH = "/control/";

export const ControlReply = z.object({ output: z.unknown().optional(), error: z.string().optional() });

/** A host that an agent started closes on a POST to this path, with the same key. */
export const YIELD_PATH = "/yield";
