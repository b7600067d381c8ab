import { z } from "zod";
import { Empty, Nothing } from "./shared";

/** What a restart would interrupt. */
export const Work = z.enum([
  "request",
  "take-over",
  "sign-in",
  "recording",
  "workflow",
  "assistant",
  "paused-agent",
  "agent",
  "download",
]);
export type Work = z.infer<typeof Work>;

/** Why nothing is ever checked: the host is not the desktop app, was not installed, or was built with no feed. */
export const NoFeed = z.enum(["command", "source", "build"]);
export type NoFeed = z.infer<typeof NoFeed>;

/** Why the person has to install a version themselves. */
export const Obstacle = z.enum(["unsigned", "package", "read-only", "install-failed"]);
export type Obstacle = z.infer<typeof Obstacle>;

export const UpdateFailure = z.enum(["unreachable", "feed", "checksum", "signature", "disk-full", "download"]);
export type UpdateFailure = z.infer<typeof UpdateFailure>;

/** Both come from the feed, and are shown only as text. */
export const Release = z.object({ version: z.string(), notes: z.string() });
export type Release = z.infer<typeof Release>;

export const UpdateState = z.discriminatedUnion("state", [
  z.object({ state: z.literal("no-feed"), reason: NoFeed }),
  z.object({ state: z.enum(["off", "unchecked", "checking"]) }),
  z.object({ state: z.literal("current"), checkedAt: z.number() }),
  z.object({ state: z.literal("failed"), failure: UpdateFailure, release: Release.optional() }),
  z.object({ state: z.literal("manual"), release: Release, obstacle: Obstacle }),
  z.object({ state: z.literal("downloading"), release: Release, percent: z.number() }),
  z.object({ state: z.literal("ready"), release: Release }),
  z.object({ state: z.literal("waiting"), release: Release, work: Work }),
  z.object({ state: z.literal("restarting"), release: Release }),
]);
export type UpdateState = z.infer<typeof UpdateState>;

export const updateRequests = {
  "updates.get": { input: Empty, output: UpdateState },
  /** Answers once the check, and any download that follows from it, has ended. */
  "updates.check": { input: Empty, output: UpdateState },
  /** Restarts into the version that is ready, as soon as nothing is at work. */
  "updates.restart": { input: Empty, output: Nothing },
  "updates.cancelRestart": { input: Empty, output: Nothing },
  /** Opens the page that the build names in the person's own browser. */
  "updates.openDownloadPage": { input: Empty, output: Nothing },
};

export const updateEvents = { "updates.changed": UpdateState };
