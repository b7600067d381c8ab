// Writes pictures, their maps, and gauges.
import type { Part } from "../../../contract/actions/lines";
import { oneLine } from "../../../contract/text";
import { areasOf } from "../visibility/image-maps";
import { ariaName, mentions, spokenName } from "./names";
import { nameFrom } from "./tokens";
import { bounded } from "./unseen-names";
import type { Visit, Walker } from "./walk-context";

const ICONS = "svg,i,[class*=icon]";
/** An icon, and the words that a screen reader gets in its place. */
const MOST_ICON_PARTS = 2;

function writeBetweenSpaces({ out }: Walker, part: Part): void {
  out.space();
  out.write(part);
  out.space();
}

function writePicture(walker: Walker, role: "img" | "image", name: string): void {
  walker.buffer.texts.push(`${role} "${name}"`);
  writeBetweenSpaces(walker, { kind: "image", role, name });
}

/** An icon's description often repeats the words beside it. */
function isRedundant({ element }: Visit, name: string): boolean {
  const parent = element.parentElement;
  return parent !== null && parent.childElementCount <= 3 && `${oneLine(parent.textContent)} `.startsWith(`${name} `);
}

export function writeImage(walker: Walker, visit: Visit): void {
  const { element, tag, scope } = visit;
  const { context, options } = walker;
  const name = ariaName(element) || bounded(element.getAttribute("alt") ?? "");
  const isExposed = name && (tag === "img" || element.ariaHidden !== "true") && !isRedundant(visit, name);
  if (isExposed && context.inControl) {
    if (tag === "img") walker.writeText(` ${name} `, scope);
  } else if (isExposed && (!options.plain || options.namesPictures))
    writePicture(walker, tag === "img" ? "img" : "image", name);
  if (!options.plain) for (const area of areasOf(element)) walker.unboxed(area);
}

/** For an element that showed no words. A status is often only an icon with a name. */
export function writeIfNamedIcon(walker: Walker, { element }: Visit): void {
  const isLabelled = element.matches("[aria-label],[aria-labelledby],[title]") && element.ariaHidden !== "true";
  const isCaptioned =
    element.childElementCount <= MOST_ICON_PARTS &&
    element.firstElementChild !== null &&
    (element.matches(ICONS) ||
      [...element.children].some((child) => child.matches(ICONS) && child.checkVisibility())) &&
    element.textContent.trim() !== "";
  if (!isLabelled && !isCaptioned) return;
  const { width, height } = element.getBoundingClientRect();
  const isDrawn = width > 1 && height > 1 && (element.localName === "svg" || height < 64);
  const name = isDrawn && element.ariaHidden !== "true" && spokenName(element);
  if (name) writePicture(walker, "image", name);
}

export function writeProgress(walker: Walker, visit: Visit): void {
  const { element, tag } = visit;
  const value = element.getAttribute("value") ?? element.ariaValueNow;
  const start = walker.out.position;
  if (tag !== "progress") walker.children(visit);
  const words = nameFrom(walker.out.tokens.slice(start));
  // A figure in its words makes it a gauge, as a value does.
  if (value === null && /\d/.test(words)) return;
  if (value === null) walker.buffer.busySigns.push(element);
  const max = element.getAttribute("max") ?? element.ariaValueMax;
  const figures = value === null ? {} : { value: bounded(value), max: max ? bounded(max) : undefined };
  const name = bounded(element.ariaLabel ?? "");
  writeBetweenSpaces(walker, { kind: "progress", name: name && !mentions(words, name) ? name : undefined, ...figures });
}
