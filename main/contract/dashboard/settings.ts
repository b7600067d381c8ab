import { z } from "zod";
import { AssistantSettings, ContextParts, DEFAULT_CONTEXT } from "../assistant";
import { Empty } from "./shared";

const Days = z.int().min(1).max(3650);
const Megabytes = z.int().min(1).max(100_000);

/** What the person decides about the app as a whole. A new key needs a line here and one in the defaults. */
export const Settings = z.object({
  /** An agent has acted, so the first steps are over. */
  hasSeenAction: z.boolean(),
  logDays: Days,
  logMegabytes: Megabytes,
  screenshotDays: Days,
  screenshotMegabytes: Megabytes,
  /** The pictures of tasks' steps. */
  takesPictures: z.boolean(),
  pictureDays: Days,
  pictureMegabytes: Megabytes,
  /** With 0, a download is kept until the person deletes it. */
  downloadDays: Days.or(z.literal(0)),
  assistant: AssistantSettings,
  assistantContext: ContextParts,
  /** The paired agent that the assistant acts as, once there is one. */
  assistantAgentId: z.string(),
  runDays: Days,
  runMegabytes: Megabytes,
  checksForUpdates: z.boolean(),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  hasSeenAction: false,
  logDays: 90,
  logMegabytes: 500,
  screenshotDays: 30,
  screenshotMegabytes: 1000,
  takesPictures: true,
  pictureDays: 7,
  pictureMegabytes: 500,
  downloadDays: 0,
  assistant: AssistantSettings.parse({}),
  assistantContext: DEFAULT_CONTEXT,
  assistantAgentId: "",
  runDays: 90,
  runMegabytes: 1000,
  checksForUpdates: true,
};

export const Usage = z.object({ count: z.number(), bytes: z.number() });
export type Usage = z.infer<typeof Usage>;

export const settingsRequests = {
  /** How much is kept now, to set beside the limits. */
  "settings.usage": {
    input: Empty,
    output: z.object({ log: Usage, screenshots: Usage, runs: Usage, pictures: Usage }),
  },
  "settings.get": { input: Empty, output: Settings },
  /** Changes the settings that are given, and leaves the rest. */
  "settings.update": { input: Settings.partial().strict(), output: Settings },
};

export const settingsEvents = { "settings.changed": Settings };
