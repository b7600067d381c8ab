import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { EventName, EventPayload } from "../../main/contract/dashboard";
import { messageOf } from "../../main/contract/errors";
import { createStore } from "../design/store";
import { showFailure } from "../design/toast";
import { connection, host } from "./connection";

/** Makes a hook for a value that the host sends whole on each change. It is undefined until first loaded. */
export function live<Name extends EventName>(
  event: Name,
  load: () => Promise<EventPayload<Name>>,
): () => EventPayload<Name> | undefined {
  const store = createStore<EventPayload<Name> | undefined>(undefined);
  const refresh = (): void => {
    if (connection.get() !== "ready") return;
    const before = store.get();
    load().then(
      // An event that came meanwhile is at least as new as this answer.
      (value) => store.get() === before && store.set(value),
      (error) => connection.get() === "ready" && showFailure(messageOf(error)),
    );
  };
  // Nothing is asked for until it is shown: the side panel shares this code, and may ask for little.
  let isWanted = false;
  const subscribe = (listener: () => void): (() => void) => {
    if (!isWanted) {
      isWanted = true;
      host.subscribe(event, store.set);
      connection.subscribe(refresh);
      refresh();
    }
    return store.subscribe(listener);
  };
  return () => useSyncExternalStore(subscribe, store.get);
}

export const useStatus = live("status.changed", () => host.invoke("status.get", {}));
export const useAgents = live("agents.changed", () => host.invoke("agents.list", {}));
export const useGroups = live("groups.changed", () => host.invoke("groups.list", {}));
export const useBrowsers = live("browsers.changed", () => host.invoke("browsers.list", {}));
export const useSettings = live("settings.changed", () => host.invoke("settings.get", {}));
export const useApprovals = live("approvals.changed", () => host.invoke("approvals.list", {}));
export const useQuestions = live("feedback.changed", () => host.invoke("feedback.list", {}));

export function useHostEvent<Name extends EventName>(
  name: Name,
  listener: (payload: EventPayload<Name>) => void,
): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => host.subscribe(name, (payload) => onEvent(payload)), [name]);
}
