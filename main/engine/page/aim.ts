// Finds a point at which input would reach an element, or what is in the way.
import type { ActedElement } from "../../contract/action-results";
import type { Point } from "../port";
import { quote } from "../text";
import { armGuard, reaches } from "./guard";
import { beginAction, isMoving } from "./motion";
import { Refusal } from "./refusal";
import { whyDisabled } from "./roles";
import { isVisible } from "./sight";
import { describe, elementOf, hold, mention, type Target } from "./targets";
import { elementAt, holds, lineOf } from "./tree";

export type Purpose = "click" | "hover" | "enter" | "drop";

export interface Obstacle {
  code: "not_visible" | "covered" | "disabled" | "unstable";
  /** What covers the target. */
  cover?: Target;
  reason?: string;
}

export type Aim = { element: ActedElement; origin: string } & ({ points: Point[] } | { obstacle: Obstacle });

const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;
export const CONTROLS = "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=checkbox]";

function boxesOf(element: Element): DOMRect[] {
  const own = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  return own.length > 0 ? own : [...element.children].flatMap(boxesOf);
}

function spotsOn(element: Element): Point[] {
  return boxesOf(element)
    .slice(0, 3)
    .flatMap((box) => {
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      if (right - left < 1 || bottom - top < 1) return [];
      return SPOTS.map(([x, y]) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y }));
    });
}

/** A floating label or a fake placeholder lies over its field without standing in the way of typing. */
function isDecoration(hit: Element, field: Element): boolean {
  const wrapper = hit.parentElement;
  if (!wrapper || wrapper === document.body || !holds(wrapper, field) || hit.matches(CONTROLS)) return false;
  return hit.getBoundingClientRect().height <= field.getBoundingClientRect().height * 1.5 && hit.matches("span,label");
}

/** A click on a card must not land on a button inside it. */
function isInnerControl(hit: Element, element: Element): boolean {
  const line = lineOf(hit);
  return line.slice(0, Math.max(0, line.indexOf(element))).some((inner) => inner.matches(CONTROLS));
}

function reachableSpots(element: Element, purpose: Purpose, all: boolean): { points: Point[]; cover?: Element } {
  const points: Point[] = [];
  const overInnerControls: Point[] = [];
  let cover: Element | undefined;
  for (const spot of spotsOn(element)) {
    // What is being dragged may lie over the place where it is to go.
    const hit = purpose === "drop" ? element : elementAt(spot.x, spot.y);
    if (!hit) continue;
    if (!reaches(hit, element) && !(purpose === "enter" && isDecoration(hit, element))) cover ??= hit;
    else if (isInnerControl(hit, element)) overInnerControls.push(spot);
    else if (points.push(spot) && !all) break;
  }
  // A wrapper that one control fills stands for that control.
  return {
    points: points.length > 0 || element.querySelectorAll(CONTROLS).length > 1 ? points : overInnerControls,
    cover,
  };
}

/** A hidden checkbox is worked through its label, and a hidden slider through its thumb. */
function handleOf(element: Element): Element {
  if (element.matches("input[type=range]") && getComputedStyle(element).clip !== "auto")
    return element.parentElement ?? element;
  if (!(element instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(element.type)) return element;
  const { width, height, right } = element.getBoundingClientRect();
  if (isVisible(element) && width > 1 && height > 1 && right > 0) return element;
  return [...(element.labels ?? [])].find(isVisible) ?? element;
}

/** A press on these never reaches the document's listeners, so a guard would take it for lost. */
function isHeardAt({ x, y }: Point): boolean {
  return !elementAt(x, y)?.matches("iframe,frame,object,embed,video[controls],audio");
}

function isAimed(purpose: Purpose): boolean {
  return purpose === "click" || purpose === "hover";
}

export function originOfPage(): string {
  return location.protocol === "about:" ? origin : location.href;
}

/**
 * `align` scrolls the element there first. `all` asks for every usable point, of which parent frames may cover some.
 * On success the page starts watching what the input causes.
 */
export async function aim(
  target: Target,
  purpose: Purpose,
  align: ScrollLogicalPosition | null,
  all: boolean,
): Promise<Aim> {
  const element = elementOf(target);
  const handle = handleOf(element);
  const answer = (found: { points: Point[] } | { obstacle: Obstacle }): Aim => ({
    element: describe(target, element),
    origin: originOfPage(),
    ...found,
  });
  if (!isVisible(handle)) return answer({ obstacle: { code: "not_visible", reason: "hidden" } });
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const reason = purpose === "hover" || purpose === "drop" ? undefined : whyDisabled(field);
  if (reason && !reason.includes("inert")) {
    const hint = field.getAttribute("title");
    return answer({ obstacle: { code: "disabled", reason: hint ? `${reason}, and says ${quote(hint)}` : reason } });
  }
  if (align) handle.scrollIntoView({ block: align, inline: align, behavior: "instant" });
  if (isAimed(purpose) && spotsOn(handle).length > 0 && (await isMoving(handle))) {
    return answer({ obstacle: { code: "unstable" } });
  }
  const { points, cover } = reachableSpots(handle, purpose, all);
  if (points.length > 0) {
    beginAction();
    if (purpose === "click" && points.every(isHeardAt)) armGuard(handle, target);
    return answer({ points });
  }
  if (cover && !holds(cover, handle)) return answer({ obstacle: { code: "covered", cover: hold(cover) } });
  if (reason) return answer({ obstacle: { code: "disabled", reason } });
  const ignoresPointer = getComputedStyle(handle).pointerEvents === "none";
  if (ignoresPointer) return answer({ obstacle: { code: "disabled", reason: "it ignores the pointer" } });
  // An ancestor is on top when it draws a veil with a pseudo-element, or when it clips the target.
  if (cover) return answer({ obstacle: { code: "covered", cover: hold(cover) } });
  return answer({ obstacle: { code: "not_visible", reason: "out of reach of scrolling" } });
}

/** Where a frame's own viewport begins in this one, and how large it is drawn. */
export function contentBoxOf(frame: HTMLElement): Point & { scale: number } {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth;
  const left = frame.clientLeft + Number.parseFloat(style.paddingLeft);
  const top = frame.clientTop + Number.parseFloat(style.paddingTop);
  return { x: box.left + left * scale, y: box.top + top * scale, scale };
}

/** Carries points from inside a frame into this document, keeping those at which the frame is on top. */
export async function aimThrough(
  frame: Target,
  inner: Point[],
  purpose: Purpose,
): Promise<{ points: Point[]; offset: Point } | { obstacle: Obstacle }> {
  const element = elementOf(frame);
  if (!(element instanceof HTMLElement)) throw new Refusal("internal", "a frame is not an HTML element");
  if (isAimed(purpose) && (await isMoving(element))) return { obstacle: { code: "unstable" } };
  const { scale, ...offset } = contentBoxOf(element);
  const outer = inner.map(({ x, y }) => ({ x: offset.x + x * scale, y: offset.y + y * scale }));
  const hits = outer.map(({ x, y }) => elementAt(x, y));
  const points = outer.filter((_, index) => hits[index] === element);
  if (points.length > 0) {
    beginAction();
    if (purpose === "click") armGuard(undefined, frame);
    return { points, offset };
  }
  const cover = hits.find(Boolean);
  return { obstacle: cover ? { code: "covered", cover: hold(cover) } : { code: "not_visible", reason: "out of view" } };
}

/** Names the whole banner or dialog rather than the word of it that lay over the target. */
export function nameCover(cover: Target): string {
  const element = elementOf(cover);
  const layer = lineOf(element).find((at) => /fixed|sticky|absolute/.test(getComputedStyle(at).position)) ?? element;
  const modal = document.querySelector(":modal");
  const whole = modal && holds(layer, modal) ? modal : layer;
  const controls = [...whole.querySelectorAll(CONTROLS)].filter(isVisible).slice(0, 3);
  const [name, ...inner] = mention([whole, ...controls]);
  return inner.length > 0 ? `${name}, which has ${inner.join(", ")}` : `${name}`;
}
