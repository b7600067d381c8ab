import { type RefObject, useEffect, useState } from "react";
import type { Frame } from "../../main/contract/dashboard/watch";
import { host } from "../host/connection";

export interface Pace {
  /** The wait after a frame that differed from the one before. */
  liveMs: number;
  /** The wait grows to this while the page stands still. An action or a navigation ends it. */
  stillMs: number;
  /** This long after an action, a page that moves by itself, as with a video, counts as still. */
  attentionMs: number;
}

export interface Picture {
  /** The last frame that came. It stays when the tab stops drawing. */
  frame?: Frame;
  /** The last request brought no frame. */
  stalled: boolean;
}

/** Whether the element is scrolled into view, in a window that shows, and not behind a dialog. */
export function useOnScreen(element: RefObject<HTMLElement | null>): boolean {
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const target = element.current;
    if (!target) return;
    let inView = false;
    const update = (): void => {
      const covered = !target.closest("dialog") && document.querySelector("dialog[open]") !== null;
      setOnScreen(inView && !document.hidden && !covered);
    };
    const scrolling = new IntersectionObserver((changes) => {
      inView = changes.at(-1)?.isIntersecting ?? false;
      update();
    });
    scrolling.observe(target);
    const dialogs = new MutationObserver(update);
    dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
    document.addEventListener("visibilitychange", update);
    return () => {
      scrolling.disconnect();
      dialogs.disconnect();
      document.removeEventListener("visibilitychange", update);
    };
  }, [element]);
  return onScreen;
}

/** Asks for one frame after another. Returns the way to stop. */
function stream(place: { group: string; tabId?: number }, pace: Pace, show: (frame: Frame | null) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;
  let wait = pace.liveMs;
  let shownAt = 0;
  let wokenAt = Date.now();
  let shown: string | undefined;

  async function next(): Promise<void> {
    timer = undefined;
    const frame = await host.invoke("watch.frame", place).catch(() => null);
    if (stopped) return;
    const seen = JSON.stringify(frame);
    if (seen !== shown) show(frame);
    // A mark must go when its time is up, although the page stands still.
    const isLively = seen !== shown && Date.now() - wokenAt < pace.attentionMs;
    if (isLively || frame?.marks.length) wait = pace.liveMs;
    [shown, shownAt] = [seen, Date.now()];
    timer = setTimeout(next, wait);
    wait = Math.min(wait * 2, pace.stillMs);
  }

  function wake(): void {
    wokenAt = Date.now();
    wait = pace.liveMs;
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = setTimeout(next, shownAt + pace.liveMs - Date.now());
  }

  let tabs = "";
  const subscriptions = [
    host.subscribe("log.added", (entries) => entries.some(({ group }) => group === place.group) && wake()),
    host.subscribe("groups.changed", (groups) => {
      const before = tabs;
      tabs = JSON.stringify(groups.find(({ name }) => name === place.group));
      if (tabs !== before) wake();
    }),
  ];
  void next();
  return () => {
    stopped = true;
    clearTimeout(timer);
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}

/** A tab's picture, kept fresh while `wanted`. Without `tabId` it follows the group's active tab. */
export function useFrames(group: string, tabId: number | undefined, pace: Pace, wanted: boolean): Picture {
  const [picture, setPicture] = useState<Picture>({ stalled: false });
  useEffect(() => {
    if (!wanted) return;
    return stream({ group, tabId }, pace, (frame) =>
      setPicture((last) => (frame ? { frame, stalled: false } : { ...last, stalled: true })),
    );
  }, [group, tabId, pace, wanted]);
  return picture;
}
