import { z } from "zod";
import { Empty, Nothing } from "./shared";

export const BrowserStatus = z.object({
  state: z.enum(["stopped", "starting", "running"]),
  /** Why the last launch failed, and what to do about it. */
  problem: z.string().optional(),
});
export type BrowserStatus = z.infer<typeof BrowserStatus>;

/** Something that has gone wrong in the data folder. */
export const Trouble = z.object({ id: z.string(), text: z.string() });
export type Trouble = z.infer<typeof Trouble>;

export const Status = z.object({
  version: z.string(),
  port: z.number(),
  mcpUrl: z.string(),
  bridgeUrl: z.string(),
  dataFolder: z.string(),
  headless: z.boolean(),
  browser: BrowserStatus,
  troubles: z.array(Trouble),
});
export type Status = z.infer<typeof Status>;

export const statusRequests = {
  "status.get": { input: Empty, output: Status },
  /** A new one-time link to the dashboard in a browser. */
  "status.link": { input: Empty, output: z.string() },
  "status.dismiss": { input: Trouble.pick({ id: true }), output: Nothing },
  "browser.launch": { input: Empty, output: Nothing },
  "browser.close": { input: Empty, output: Nothing },
};

export const statusEvents = { "status.changed": Status };
