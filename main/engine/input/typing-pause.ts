// An editor may save or preview its text a second after the last key. A script that types line by line waits for that
// once, before whatever it does next, and not after every line.
import type { ActionContext } from "../run/action-context";
import { AFTER_RESULT_MS, LONG_TIMER_MS, RETRY_MS } from "../run/timeouts";
import type { Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { unlessReplaced } from "./verify-value";

const putOff = new WeakMap<Tab, { frame: Frame; commits: number; until: number }>();

export function putOffTypingPause(context: ActionContext): void {
  const { tab, frame } = context;
  context.awaitsLateResult = false;
  putOff.set(tab, { frame, commits: tab.navigation.commits, until: Date.now() + LONG_TIMER_MS });
}

export async function awaitTypingPause(context: ActionContext): Promise<void> {
  const { tab } = context;
  const typed = putOff.get(tab);
  putOff.delete(tab);
  if (typed?.commits !== tab.navigation.commits || tab.health !== "well") return;
  const { frame, until } = typed;
  const isScheduled = async (): Promise<boolean> =>
    (await unlessReplaced(context, () => context.call(frame, "quiet", until - Date.now()))) === "scheduled";
  tab.requests.beginAction(frame.id);
  try {
    while (Date.now() < until && (await isScheduled())) await context.pause(RETRY_MS);
    await context.until(() => tab.requests.awaitedUntil === 0, Date.now() + AFTER_RESULT_MS);
  } finally {
    tab.requests.endAction();
  }
}
