// Reads and selects in a code editor, which alone knows its text, by the keys that move a selection and by copying.
// The keys are events made here. The browser does nothing for those, so an editor that ignores one stays as it was.

import { charactersOf } from "../../../contract/text";
import { CARET_PAUSE_EVERY_MS, CARET_TRAVEL_MS, pause } from "../../run/timeouts";
import { isMac } from "../input/system";
import { copyFrom } from "./clipboard-events";

export interface TextRange {
  start: number;
  end: number;
}

const KEY_CODES = { PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, a: 65 };
const IS_MAC = isMac();
const COMMAND = IS_MAC ? { metaKey: true } : { ctrlKey: true };
const EXTEND = { shiftKey: true };
const MOST_CORRECTIONS = 60;
/** More than a page of any editor. */
const MANY_LINES = 100;

/** Whether the editor took the key. */
function press(field: Element, key: keyof typeof KEY_CODES, modifiers: EventModifierInit = {}): boolean {
  const keyCode = KEY_CODES[key];
  const code = key === "a" ? "KeyA" : key;
  const init = { key, code, keyCode, which: keyCode, ...modifiers, bubbles: true, cancelable: true, composed: true };
  const wasTaken = !field.dispatchEvent(new KeyboardEvent("keydown", init));
  field.dispatchEvent(new KeyboardEvent("keyup", init));
  return wasTaken;
}

function goToEdge(field: Element, edge: "Home" | "End", modifiers: EventModifierInit = {}): boolean {
  return press(field, IS_MAC ? (edge === "Home" ? "ArrowUp" : "ArrowDown") : edge, { ...COMMAND, ...modifiers });
}

function selectedText(field: Element): string {
  return copyFrom(field)?.text ?? "";
}

/** The usual shortcut comes last, as with Vim's keys it changes a number. */
function selectAllCode(field: Element): void {
  if (goToEdge(field, "Home") && goToEdge(field, "End", EXTEND)) return;
  if (press(field, "a", COMMAND)) return;
  if (field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
}

/** Leaves all of the text selected. Undefined if the editor does not give it, or holds more than plain text. */
export function copyAllCode(field: Element): string | undefined {
  selectAllCode(field);
  const copied = copyFrom(field);
  if (!copied || (copied.isFormatted && (field as HTMLElement).isContentEditable)) return undefined;
  // An empty editor gives its one empty line.
  return copied.text === "\n" ? "" : copied.text;
}

/** Moves the selection's end from `anchor` to `target`. Wrapping and folding mislead the count, so it is checked. */
async function extendTo(
  field: Element,
  text: string,
  anchor: number,
  target: number,
  deadline: number,
): Promise<boolean> {
  let at = anchor;
  let lastPause = performance.now();
  const linesTo = (place: number): number =>
    text.slice(Math.min(at, place), Math.max(at, place)).split("\n").length - 1;
  const move = async (key: keyof typeof KEY_CODES, times: number): Promise<boolean> => {
    for (let count = 0; count < times; count++) {
      if (performance.now() > deadline || !press(field, key, EXTEND)) return false;
      if (performance.now() - lastPause < CARET_PAUSE_EVERY_MS) continue;
      await pause(0);
      lastPause = performance.now();
    }
    at = anchor + selectedText(field).length;
    return true;
  };
  let linesInPage = 0;
  if (linesTo(target) > MANY_LINES && (await move("PageDown", 1))) linesInPage = linesTo(anchor);
  for (let round = 0; at !== target && round < MOST_CORRECTIONS; round++) {
    const [lines, isForward] = [linesTo(target), at < target];
    const characters = (): number => charactersOf(text.slice(Math.min(at, target), Math.max(at, target))).length;
    let hasMoved: Promise<boolean>;
    // Lines wrap unevenly, so only half of the way is gone by pages at a time.
    if (isForward && linesInPage > 0 && lines > 2 * linesInPage)
      hasMoved = move("PageDown", Math.floor(lines / linesInPage / 2));
    else if (lines > 1) hasMoved = move(isForward ? "ArrowDown" : "ArrowUp", lines - 1);
    else hasMoved = move(isForward ? "ArrowRight" : "ArrowLeft", Math.ceil(characters() / 2));
    if (!(await hasMoved)) return false;
  }
  return at === target;
}

/** False if the editor's keys do not lead there in time. Nothing is selected then. */
export async function selectInCode(field: Element, text: string, { start, end }: TextRange): Promise<boolean> {
  if (start === text.length) return goToEdge(field, "End");
  const deadline = performance.now() + CARET_TRAVEL_MS;
  const isAtStart = goToEdge(field, "Home") && (await extendTo(field, text, 0, start, deadline));
  if (isAtStart && start > 0) press(field, "ArrowRight");
  if (isAtStart && (await extendTo(field, text, start, end, deadline))) return true;
  goToEdge(field, "End");
  return false;
}

/** With nothing selected, many editors copy the caret's line, so each copy is checked against the others. */
function takeSelection(field: Element): { text: string | undefined; range?: TextRange } {
  const selected = selectedText(field);
  const grows = press(field, "ArrowRight", EXTEND);
  const isEmpty = charactersOf(selectedText(field).slice(0, 20)).length === 1;
  const before = grows && goToEdge(field, "Home", EXTEND) ? selectedText(field) : undefined;
  const after = grows && goToEdge(field, "End", EXTEND) ? selectedText(field) : undefined;
  const text = copyAllCode(field);
  if (text === undefined || before === undefined) return { text };
  const isAtStart = after === text && (isEmpty || before !== text);
  const anchor = before + after === text ? before.length : isAtStart ? 0 : text.length;
  if (!isEmpty && text.startsWith(selected, anchor))
    return { text, range: { start: anchor, end: anchor + selected.length } };
  const isBackward = !isEmpty && text.endsWith(selected, anchor) && !(anchor === text.length && selected === after);
  return { text, range: { start: isBackward ? anchor - selected.length : anchor, end: anchor } };
}

/** The whole text of the focused editor. Its selection is put back. */
export async function readAllCode(field: Element): Promise<string | undefined> {
  const { text, range } = takeSelection(field);
  if (text !== undefined && range) await selectInCode(field, text, range);
  else goToEdge(field, "End");
  return text;
}

export function putCaretAtEndOfCode(field: Element): boolean {
  return goToEdge(field, "End");
}
