import { z } from "zod";
import { Empty, Nothing } from "./shared";

export const CheckCause = z.enum([
  "not-found",
  "does-not-start",
  "in-use",
  "unusable",
  "shared",
  "low-space",
  "stale",
  "unreadable",
]);
export type CheckCause = z.infer<typeof CheckCause>;

export const Check = z.object({
  /** `browser`, `port`, `data-folder`, `apps`, or `app:` and an app's id. */
  id: z.string(),
  title: z.string(),
  ok: z.boolean(),
  detail: z.string(),
  /** What to do about it; every failed check has one. */
  mend: z.string().optional(),
  /** Every failed check has one. Unlike `detail`, it holds no path. */
  cause: CheckCause.optional(),
  /** Of the browser: its brand, if we know it, and its version, if it tells one. */
  product: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

export const DownloadProgress = z.object({ percent: z.number(), megabytes: z.number() });
export type DownloadProgress = z.infer<typeof DownloadProgress>;

export const doctorRequests = {
  "doctor.check": { input: Empty, output: z.array(Check) },
  /** Text to pass on to whoever helps, with nothing private in it. */
  "doctor.report": { input: Empty, output: z.string() },
  /** For when the `browser` check fails. Answers when the browser is ready; a second call joins the first. */
  "browser.download": { input: Empty, output: Nothing },
  "browser.cancelDownload": { input: Empty, output: Nothing },
};

/** Comes in steps of a tenth. After 100 the browser is being unpacked. */
export const doctorEvents = { "browser.downloadProgress": DownloadProgress };
