import { unlessInUse } from "../files/in-use";
import type { Store } from "../store";

/** Soon after the start, when the first calls have been answered. */
const FIRST_MS = 10_000;
const EVERY_MS = 5 * 60_000;

/** Keeps the history within the person's limits. Returns a function that stops it. */
export function startHousekeeping(store: Store): () => Promise<void> {
  const { log, gallery, runs, tasks, pictures, downloads, settings, troubles } = store;
  const stop = new AbortController();
  let sweeping = Promise.resolve();
  let timer = setTimeout(sweep, FIRST_MS).unref();

  function sweep(): void {
    clearTimeout(timer);
    timer = setTimeout(sweep, EVERY_MS).unref();
    sweeping = sweeping
      .then(async () => {
        const limits = settings.get();
        await log.prune({ days: limits.logDays, megabytes: limits.logMegabytes }, stop.signal);
        await unlessInUse(
          gallery.prune({ days: limits.screenshotDays, megabytes: limits.screenshotMegabytes }, stop.signal),
        );
        await unlessInUse(runs.prune({ days: limits.runDays, megabytes: limits.runMegabytes }, stop.signal));
        tasks.prune();
        await unlessInUse(
          pictures.prune({ days: limits.pictureDays, megabytes: limits.pictureMegabytes }, stop.signal),
        );
        await downloads.prune();
      })
      .catch((error: unknown) => troubles.report(error));
  }

  const subscriptions = [settings.changed.on(sweep), pictures.grown.on(sweep)];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    clearTimeout(timer);
    stop.abort();
    return sweeping;
  };
}
