// Guesses from a page's words whether its work is done.
import {
  cellsOf,
  controlsOf,
  isContent,
  isControl,
  isSpan,
  linesOfModal,
  textOfSpan,
  wordsOf,
} from "../../contract/actions/line-parts";
import type { Line, Part } from "../../contract/actions/lines";
import type { Changes } from "../snapshot/changes";

const WORDS =
  "saving|searching|submitting|sending|processing|uploading|working|fetching|updating|signing in|logging in";
const TRAIL = String.raw`( [\w ]{1,20})?(…|\.\.\.)`;
const SURE = new RegExp(`^((loading|please wait)(${TRAIL})?|(${WORDS})${TRAIL})$`, "i");
/** In any language. An order's status, or text that was cut short, reads the same. */
const POSSIBLE = new RegExp(String.raw`^(${WORDS}|loading\b.*|[\p{L}\p{M} ,'’-]{2,40}(…|\.\.\.))$`, "iu");
const LONGEST_NOTICE = 80;
const FEWEST_COMMANDS = 4;

function ownWordsOf(parts: Part[]): string {
  return parts.filter(isSpan).map(textOfSpan).join("");
}

/** The words of a line that could be a notice: a short text, or a button, which often says what it is doing. */
function noticeIn(line: Line): string {
  if (line.kind !== "text" && (line.kind !== "item" || line.number)) return "";
  const [first] = line.parts;
  if (isControl(first)) return first.role === "button" ? (first.name ?? "") : "";
  return line.parts.some(isControl) ? "" : ownWordsOf(line.parts).trim();
}

function isNotice(line: Line, pattern: RegExp): boolean {
  const words = noticeIn(line);
  return words.length <= LONGEST_NOTICE && pattern.test(words);
}

export function saysItIsWorking(lines: Line[]): boolean {
  return lines.some((line) => isNotice(line, SURE));
}

export function maySayItIsWorking(lines: Line[]): boolean {
  // A button that was pressed may say so. Among several new controls, "Save as…" is a command.
  const isMenu = lines.flatMap(controlsOf).length >= FEWEST_COMMANDS;
  const isCommand = (line: Line): boolean => isMenu && controlsOf(line).length > 0 && !isDisabled(controlsOf(line)[0]);
  return lines.some((line) => isNotice(line, POSSIBLE) && !isCommand(line));
}

/** The lines of an open modal that gives a choice. One that only shows progress has a single button at most. */
export function questionIn(page: Line[]): Line[] | undefined {
  const modal = linesOfModal(page);
  const choices = modal.flatMap(controlsOf).filter((control) => control.role === "button" && !isDisabled(control));
  return choices.length > 1 ? modal : undefined;
}

function isDisabled(part: Part | undefined): boolean {
  return isControl(part) && (part.states?.includes("disabled") ?? false);
}

/** A field's new value, a disabled button or an empty frame is what an action leaves before its result comes. */
function isEcho(line: Line): boolean {
  if (line.kind === "frame") return line.unread === "empty" || line.unread === "unresponsive";
  return isDisabled(cellsOf(line).at(-1)?.at(-1)) || controlsOf(line).some(({ value, chosen }) => value || chosen);
}

export function showsNoResult({ added, removed }: Changes): boolean {
  return removed.length === 0 && added.every(isEcho);
}

/** A toast can often be clicked away, or has one button. A menu's item is mostly a single word. */
function isPlainOrToast(line: Line): boolean {
  const controls = controlsOf(line);
  if (controls.length === 0) return true;
  const ownWords = line.kind === "text" ? ownWordsOf(line.parts) : "";
  const buttons = controls.filter(({ role, wraps }) => role !== "" || !wraps);
  return (
    /\p{L} \p{L}/u.test(ownWords) && buttons.length < 2 && buttons.every(({ role }) => /^(button|link|)$/.test(role))
  );
}

/** The words of the lines that say something, and not just that work is under way. */
export function messagesIn(lines: Line[]): string[] {
  const isMessage = (line: Line): boolean =>
    isContent(line) && isPlainOrToast(line) && !isNotice(line, SURE) && !isNotice(line, POSSIBLE);
  return lines
    .filter(isMessage)
    .map(wordsOf)
    .filter((words) => /\p{L}/u.test(words));
}
