import type { UpdateState } from "../../contract/dashboard/updates";
import { describeUpdate } from "../../contract/update-wording";

const LOOK_MS = 60_000;
/** A tray app is rarely quit, so an update could wait for months. */
const REMIND_MS = 3 * 24 * 3_600_000;

export interface AnnounceParts {
  state(): UpdateState;
  isAtWork(): boolean;
  notify(title: string, body: string): void;
}

/**
 * Tells the person of a version that needs a step of theirs, and again every three days. It waits until nothing is at
 * work, since the window comes up where notifications fail. Returns the function to call when the state changes.
 */
export function announceUpdates({ state, isAtWork, notify }: AnnounceParts): () => void {
  let last = { version: "", at: 0 };
  function look(): void {
    const update = state();
    if (update.state !== "ready" && update.state !== "manual") return;
    const { version } = update.release;
    if ((version === last.version && Date.now() - last.at < REMIND_MS) || isAtWork()) return;
    last = { version, at: Date.now() };
    const { headline, detail } = describeUpdate(update);
    notify(`Pilothouse: ${headline}`, detail);
  }
  setInterval(look, LOOK_MS).unref();
  return look;
}
