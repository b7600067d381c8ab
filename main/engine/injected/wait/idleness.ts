// Whether a document could change by itself, so that sleeping on it could matter.
import { SETTLE_MS } from "../../run/timeouts";
import { allAnimations } from "../dom-tree";
import { SIGNAL } from "../signals";

export function mayChangeWithin(ms: number): boolean {
  const isPlaying = [...document.querySelectorAll<HTMLMediaElement>("video,audio")].some(({ paused }) => !paused);
  if (isPlaying || document.querySelector("meta[http-equiv=refresh i]")) return true;
  if (allAnimations().some(({ playState }) => playState === "running")) return true;
  return !dispatchEvent(new UIEvent(SIGNAL.askDue, { cancelable: true, detail: ms }));
}

/** Asked of a page with nothing to read. An application draws only once its scripts have all that they need. */
export function mayBeStarting(): boolean {
  // A smaller picture may be the logo that it shows meanwhile.
  const isLarge = ({ clientWidth, clientHeight }: Element): boolean =>
    clientWidth * clientHeight > (innerWidth * innerHeight) / 8;
  const showsPicture = [...document.querySelectorAll("img,svg,embed,object")].some(isLarge);
  return !showsPicture && !document.querySelector("canvas,video") && mayChangeWithin(SETTLE_MS);
}
