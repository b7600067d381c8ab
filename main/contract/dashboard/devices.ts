import { z } from "zod";
import { Empty, Nothing } from "./shared";

export const Devices = z.object({
  isAllowed: z.boolean(),
  /** Where other devices reach the host, while it listens. */
  listening: z.object({ hosts: z.array(z.string()), port: z.number(), fingerprint: z.string() }).optional(),
  /** Why it does not listen although it is allowed to. */
  problem: z.string().optional(),
});
export type Devices = z.infer<typeof Devices>;

export const deviceRequests = {
  "devices.get": { input: Empty, output: Devices },
  /** Turning it off also drops the agents that are connected from other devices. */
  "devices.allow": { input: z.object({ isAllowed: z.boolean() }), output: Nothing },
  /** A link whose code can be exchanged for this token once. It withdraws the token's earlier link. */
  "pairing.link": {
    input: z.object({ token: z.string() }),
    output: z.object({ link: z.string(), expiresAt: z.number() }),
  },
};

export const deviceEvents = { "devices.changed": Devices, "pairing.used": z.object({ agentId: z.string() }) };
