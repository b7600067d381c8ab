import type { DashboardApi, EventName } from "../../main/contract/dashboard";

/** What a busy agent sets off many times a second. */
const FREQUENT = new Set<EventName>(["log.added", "groups.changed"]);
const BEAT_MS = 1000;

/**
 * Passes the frequent events on at once after a quiet spell, and otherwise together on a beat. Drawing each as it came
 * would take the processor from the agents.
 */
export function paced(api: DashboardApi): DashboardApi {
  let waiting: (() => void)[] = [];
  let isBeating = false;

  function beat(): void {
    const due = waiting;
    waiting = [];
    isBeating = due.length > 0;
    if (isBeating) setTimeout(beat, BEAT_MS);
    for (const deliver of due) deliver();
  }

  return {
    invoke: api.invoke,
    subscribe(name, listener): () => void {
      if (!FREQUENT.has(name)) return api.subscribe(name, listener);
      let wanted = true;
      const unsubscribe = api.subscribe(name, (payload) => {
        waiting.push(() => wanted && listener(payload));
        if (!isBeating) setTimeout(beat);
        isBeating = true;
      });
      return () => {
        wanted = false;
        unsubscribe();
      };
    },
  };
}
