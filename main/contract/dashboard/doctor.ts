import { z } from "zod";
import { Empty, Nothing } from "./shared";

export const Check = z.object({
  /** `browser`, `port`, `data-folder`, `apps`, or `app:` and an app's id. */
  id: z.string(),
  title: z.string(),
  ok: z.boolean(),
  detail: z.string(),
  /** What to do about it; every failed check has one. */
  mend: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

export const DownloadProgress = z.object({ percent: z.number(), megabytes: z.number() });
export type DownloadProgress = z.infer<typeof DownloadProgress>;

export const doctorRequests = {
  "doctor.check": { input: Empty, output: z.array(Check) },
  /** For when the `browser` check fails. Answers when the browser is ready; a second call joins the first. */
  "browser.download": { input: Empty, output: Nothing },
  "browser.cancelDownload": { input: Empty, output: Nothing },
};

/** Comes in steps of a tenth. After 100 the browser is being unpacked. */
export const doctorEvents = { "browser.downloadProgress": DownloadProgress };
