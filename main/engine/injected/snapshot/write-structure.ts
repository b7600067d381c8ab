// Writes everything that is not a control: headings, lists, rows, dialogs, frames and landmarks.
import type { ControlPart, Part } from "../../../contract/actions/lines";
import { isFrame } from "../dom-tree";
import { isBackdrop, isDeclaredModal } from "../visibility/modals";
import { moreBeyond, scrolls } from "../visibility/visibility";
import { addState } from "./control-state";
import { bulletOf } from "./list-numbers";
import { ariaName, mentions } from "./names";
import { isTableRow } from "./table-columns";
import { nameFrom } from "./tokens";
import { bounded } from "./unseen-names";
import type { Visit, Walker } from "./walk-context";
import { writeIfNamedIcon, writeImage, writeProgress } from "./write-pictures";
import { LONGEST_ROW, writeRow } from "./write-row";

const LANDMARKS = new Map([
  ["nav", "navigation"],
  ["navigation", "navigation"],
  ["footer", "footer"],
  ["contentinfo", "footer"],
  ["aside", "sidebar"],
  ["complementary", "sidebar"],
]);
const GROUPS = /^(group|radiogroup|tablist|toolbar|menubar|tree|treegrid|grid|table)$/;
/** The number of tokens within which a group's heading or legend stands. */
const GROUP_LEAD = 24;
/** Up to this length, what is in a list item or toolbar is read as one line. */
const LONGEST_BAR = 200;

/** The control for the line that is written next, which opens a frame, dialog, region or landmark. */
function containerControl(walker: Walker, visit: Visit, role: string): ControlPart {
  const name = ariaName(visit.element) || bounded(visit.element.getAttribute("title") ?? "");
  const control = walker.addControl(visit, { kind: "control", role, name }, walker.out.position);
  control.name = name;
  control.isContainer = true;
  return control.part;
}

function writeContainer(walker: Walker, visit: Visit, role: string, more?: string, modal?: true): void {
  walker.out.writeLine({ kind: "container", control: containerControl(walker, visit, role), modal, more });
  walker.children(visit);
  walker.out.writeLine({ kind: "end", role });
}

/** Where scrolling the element finds more, if anywhere. */
function moreByScrolling({ element, overflow }: Visit): string | undefined {
  return overflow !== "visible" && scrolls(element, overflow) ? moreBeyond(element) : undefined;
}

function writePrefixed(walker: Walker, visit: Visit, prefix: Part): void {
  const { out } = walker;
  const [slot, written] = [out.prefix(prefix), out.written];
  walker.children(visit);
  if (out.written === written) out.tokens[slot] = "";
}

function writeLandmark(walker: Walker, visit: Visit, role: string, more?: string): void {
  walker.out.writeLine({ kind: "landmark", control: containerControl(walker, visit, role) });
  if (more) walker.out.writeLine({ kind: "landmarkScrolls", more });
  walker.children(visit);
  walker.out.writeLine({ kind: "landmarkEnd" });
}

function isModal({ element, style, position }: Visit): boolean {
  return isDeclaredModal(element) || (position === "fixed" && isBackdrop(element, style));
}

function writePlain(walker: Walker, visit: Visit): void {
  if (isTableRow(visit)) writeRow(walker, visit);
  else if (walker.options.namesPictures) writeContent(walker, visit);
  else walker.children(visit);
}

function writeContent(walker: Walker, visit: Visit): void {
  const { out, context } = walker;
  const written = out.written;
  walker.children(visit);
  if (out.written > written || context.inControl || context.clickable === visit.element) return;
  if (visit.aria === null || visit.aria === "img") writeIfNamedIcon(walker, visit);
}

/** A closed menu shows only the words that open it. */
function writeMenu(walker: Walker, visit: Visit, role: string, more?: string): void {
  const { out, buffer } = walker;
  const [slot, controls] = [out.position, buffer.controls.length];
  writeContainer(walker, visit, role, more);
  const [own, item] = buffer.controls.slice(controls, controls + 2);
  const words = nameFrom(out.tokens.slice(slot));
  if (!own || item || more || words.length > LONGEST_BAR) return;
  out.erase(slot);
  out.tokens[slot] = own.part;
  if (!mentions(own.name, words)) own.part.words = [words];
  addState(own.part, visit.element);
}

/** Tells a group's name, unless the page shows it. */
function writeGroup(walker: Walker, visit: Visit, role: string, name: string): void {
  const { out } = walker;
  const [slot, written] = [out.prefix(""), out.written];
  writeFlow(walker, visit);
  const lead = nameFrom(out.tokens.slice(slot, slot + GROUP_LEAD));
  if (out.written === written || mentions(lead, name)) return;
  const part: Part = { kind: "group", role, name };
  // A table's name is no part of its first cell.
  out.tokens[slot] = /table|grid/.test(role) ? { kind: "line", line: { kind: "text", parts: [part] } } : part;
}

function groupName({ element, tag }: Visit): string {
  const legend = tag === "fieldset" ? element.querySelector(":scope>legend") : null;
  return bounded(element.ariaLabel ?? (legend?.checkVisibility() ? legend.textContent : ""));
}

function writeFlow(walker: Walker, visit: Visit): void {
  const { element, display, style } = visit;
  const start = walker.out.position;
  writeContent(walker, visit);
  const isBar = display.endsWith("flex") && style.flexDirection.startsWith("row");
  if (isBar && !element.querySelector("li,tr,h1,h2,h3,p"))
    walker.out.joinLines(start, walker.out.position, LONGEST_BAR);
}

/** A narrow column that stays at the side of the window, whatever its markup. */
function isSideColumn({ element, position }: Visit): boolean {
  if (position !== "fixed" && position !== "sticky") return false;
  const { left, right, width, height } = element.getBoundingClientRect();
  const isAtEdge = left <= 0 || right >= document.documentElement.clientWidth;
  return isAtEdge && width > 0 && width <= innerWidth / 4 && height >= innerHeight * 0.8;
}

export function writeStructure(walker: Walker, visit: Visit): void {
  const { element, tag, aria, display, scope } = visit;
  const { buffer, context } = walker;
  if (context.unseen !== "no") walker.children(visit);
  else if (isFrame(element)) {
    if (element.clientWidth > 1 && element.clientHeight > 1)
      walker.out.writeLine({ kind: "frame", control: containerControl(walker, visit, "frame") });
  } else if (tag === "img" || (aria === "img" && ariaName(element))) writeImage(walker, visit);
  else if (walker.options.plain) writePlain(walker, visit);
  else if (context.inControl && context.inButton) walker.children(visit);
  else if (tag === "progress" || aria === "progressbar") writeProgress(walker, visit);
  else if (display === "table-cell" || (display === "inline" && aria === null)) writeContent(walker, visit);
  else if (isTableRow(visit)) writeRow(walker, visit);
  else if (tag === "dialog" || aria === "dialog" || aria === "alertdialog") {
    const modal = isModal(visit);
    if (modal) buffer.modals.push(scope);
    else if (visit.position === "fixed") buffer.panels.push(scope);
    writeContainer(walker, visit, "dialog", moreByScrolling(visit), modal || undefined);
  } else writeBlock(walker, visit);
}

function writeBlock(walker: Walker, visit: Visit): void {
  const { element, tag, aria, position, scope } = visit;
  const { out, buffer } = walker;
  const landmark = LANDMARKS.get(aria ?? "") ?? LANDMARKS.get(tag) ?? (isSideColumn(visit) ? "sidebar" : undefined);
  const group = aria ?? (tag === "fieldset" ? "group" : tag);
  const name = GROUPS.test(group) && (scope.isRow || !walker.context.inRow) && groupName(visit);
  if ((aria ?? tag) === "main") out.writeLine({ kind: "main" });
  const more = moreByScrolling(visit);
  const [start, written] = [out.position, out.written];
  if (visit.hasAttributes && element.ariaBusy === "true") buffer.busySigns.push(element);
  if (landmark) writeLandmark(walker, visit, landmark, more);
  else if (aria === "listbox" || aria === "menu") writeMenu(walker, visit, aria, more);
  else if (more) writeContainer(walker, visit, "region", more);
  else if (/^h[1-6]$/.test(tag) || aria === "heading") {
    const level = Math.trunc(Number(element.ariaLevel ?? tag[1])) || 2;
    writePrefixed(walker, visit, { kind: "heading", level: Math.max(1, Math.min(6, level)) });
    out.joinLines(start, out.position, LONGEST_ROW);
  } else if (tag === "li" || aria === "listitem") {
    writePrefixed(walker, visit, bulletOf(visit));
    if (!element.querySelector("li")) out.joinLines(start, out.position, LONGEST_BAR);
  } else if (name) writeGroup(walker, visit, group, name);
  else writeFlow(walker, visit);
  if (position !== "fixed") return;
  if (out.written > written) (isModal(visit) ? buffer.modals : buffer.panels).push(scope);
  else if (isBackdrop(element, visit.style)) buffer.backdrops.push(scope);
}
