import type { Store } from "./store";

/** Soon after the start, when the first calls have been answered. */
const FIRST_MS = 10_000;
const EVERY_MS = 5 * 60_000;

/** Keeps the log and the screenshots within the person's limits. Returns the way to stop. */
export function startHousekeeping({ log, gallery, settings }: Store): () => Promise<void> {
  const stop = new AbortController();
  let sweeping = Promise.resolve();
  let timer = setTimeout(sweep, FIRST_MS).unref();

  function sweep(): void {
    clearTimeout(timer);
    timer = setTimeout(sweep, EVERY_MS).unref();
    sweeping = sweeping
      .then(async () => {
        const { logDays, logMegabytes, screenshotDays, screenshotMegabytes } = settings.get();
        await log.prune({ days: logDays, megabytes: logMegabytes }, stop.signal);
        await gallery.prune({ days: screenshotDays, megabytes: screenshotMegabytes }, stop.signal);
      })
      .catch((error: unknown) => console.error("Cannot remove old entries:", error));
  }

  const unsubscribe = settings.changed.on(sweep);
  return () => {
    unsubscribe();
    clearTimeout(timer);
    stop.abort();
    return sweeping;
  };
}
