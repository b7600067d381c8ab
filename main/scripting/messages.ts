// What crosses between a script and the host. The host trusts none of it.
import { z } from "zod";
import { ErrorCode, Outcome } from "../contract/errors";

/** Where in the script: the line, and the method that it called, such as `locator.click`. */
export const Place = z.object({ line: z.int().optional(), method: z.string().max(60).optional() });
export type Place = z.infer<typeof Place>;

export const Failure = Place.extend({
  code: ErrorCode,
  message: z.string(),
  advice: z.string().optional(),
  outcome: Outcome.optional(),
});
export type Failure = z.infer<typeof Failure>;

export const ScriptCall = z.object({
  type: z.literal("call"),
  id: z.int(),
  tool: z.string().max(60),
  args: z.record(z.string(), z.unknown()),
  place: Place,
  /** The thread sleeps until the answer, for methods such as `page.url()` that return no promise. */
  isBlocking: z.boolean().optional(),
});
export type ScriptCall = z.infer<typeof ScriptCall>;

export const Ending = z.object({
  type: z.literal("end"),
  value: z.string().optional(),
  failure: Failure.optional(),
  /** Actions that failed without ending the script. */
  passedOver: z.array(Failure).optional(),
});
export type Ending = z.infer<typeof Ending>;

export const FromScript = z.discriminatedUnion("type", [
  ScriptCall,
  Ending,
  z.object({ type: z.literal("log"), text: z.string() }),
]);
export type FromScript = z.infer<typeof FromScript>;

/** `heldMs` is how long the script has been paused in all, which its timeouts do not count. */
export type Answer = { heldMs: number } & ({ data: unknown } | { failure: Failure });

export interface ScriptSource {
  code: string;
  tabId?: number;
  params?: Record<string, string>;
}

export type ToWorker = ({ type: "start" } & ScriptSource) | { type: "answer"; id: number; json: string };
