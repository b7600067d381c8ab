import { controlsOf, wordsOf } from "../../contract/actions/line-parts";
import type { Line } from "../../contract/actions/lines";
import { renderLine } from "../../contract/actions/render-lines";
import { foldSpace, oneLine } from "../../contract/text";
import { isShown } from "./fitting";

const SECTION_LINES = 10;
const LINES_TO_A_CONTROL = 3;
/** So few lines cost less than the turn that it would take to ask for them. */
const FEW_LINES = 5;
/** Two neighbours that belong to one word. Scripts that set no spaces between words have none. */
const WITHIN_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]{2}$/u;
const CLOSING_STAR = /(?<=[\p{L}\d])\*$/u;
const SIGNS = /~~(?=[^~])|(?<=[^~])~~|(?<=\d)\^(?=[-−+~]*\d)|\\+n?/g;

/** A search may be copied from a reply, so the signs and escapes of replies count on neither side. */
function comparable(text: string): string {
  const unsigned = /[~^\\]/.test(text) ? text.replace(SIGNS, (sign) => (sign.endsWith("n") ? " " : "")) : text;
  return foldSpace(unsigned).toLowerCase();
}

function hasControl(line: Line): boolean {
  return controlsOf(line).length > 0;
}

/** How many lines after a match belong with it: a heading's section, or a card's text down to its control. */
function linesAfter(match: Line, next: Line[]): number {
  if (match.kind === "row" || match.kind === "item") return 0;
  const sectionEnd = next.findIndex(({ kind }) => kind === "heading" || kind === "page");
  const section = sectionEnd < 0 ? next : next.slice(0, sectionEnd);
  if (match.kind === "heading" || match.kind === "page") return section.length;
  return hasControl(match) ? 0 : section.slice(0, LINES_TO_A_CONTROL).findIndex(hasControl) + 1;
}

/** A PDF's lines end where its margin is, even in the middle of a phrase. */
function runsOnInto(next: Line | undefined, words: string, wanted: string): boolean {
  if (next?.kind !== "text" || !wanted.includes(" ")) return false;
  const reach = wanted.length - 1;
  return `${words.slice(-reach)} ${comparable(renderLine(next)).slice(0, reach)}`.includes(wanted);
}

function hasAsWholeWords(words: string, wanted: string): boolean {
  const splitsWord = (at: number): boolean => WITHIN_WORD.test(words.charAt(at - 1) + words.charAt(at));
  for (let at = words.indexOf(wanted); at >= 0; at = words.indexOf(wanted, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + wanted.length)) return true;
  }
  return false;
}

function withoutBars(words: string): string {
  return oneLine(words.replaceAll("|", " "));
}

/** The lines that have the text only inside longer words, if they are many and another line has it whole. */
function linesToPassOver(texts: string[], wanted: string): Set<number> {
  const matches = texts.flatMap((words, index) => (words.includes(wanted) ? index : []));
  const partial = matches.filter((index) => !hasAsWholeWords(texts[index] ?? "", wanted));
  return new Set(partial.length > FEW_LINES && partial.length < matches.length ? partial : []);
}

/**
 * The lines that mention the text, each under its heading and, in a table, its header row.
 * All that a reply would show can be searched for, such as a role, a state or an option.
 */
export function findLines(outline: Line[], text: string): Line[] {
  const lines = outline.filter(isShown);
  const wanted = oneLine(comparable(text.replace(CLOSING_STAR, "")));
  const texts = lines.map((line) => comparable(renderLine(line)));
  const passedOver = CLOSING_STAR.test(text) ? new Set<number>() : linesToPassOver(texts, wanted);
  const chosen = new Set<number>();
  let [heading, header] = [-1, -1];
  for (const [index, line] of lines.entries()) {
    if (line.kind === "heading" || line.kind === "page") [heading, header] = [index, -1];
    else if (line.kind === "end" && lines[heading]?.kind === "page") heading = -1;
    else if (line.kind === "row" && line.header) header = index;
    // What could not be searched is always named.
    if (line.kind === "document" && (line.unread || line.scans || line.isGarbled)) chosen.add(index);
    const words = texts[index] ?? "";
    const isInPdf = lines[heading]?.kind === "page";
    const isWrapped = isInPdf && runsOnInto(lines[index + 1], words, wanted);
    // A PDF's cells are a guess, so a phrase may run across them.
    const hasText = words.includes(wanted) || (isInPdf && line.kind === "row" && withoutBars(words).includes(wanted));
    if (!isWrapped && (!hasText || passedOver.has(index))) continue;
    if (isWrapped) chosen.add(index + 1);
    chosen.add(heading);
    if (line.kind === "row") chosen.add(header);
    const following = linesAfter(line, lines.slice(index + 1, index + 1 + SECTION_LINES));
    for (let offset = 0; offset <= following; offset++) chosen.add(index + offset);
  }
  const found = lines.filter((_, index) => chosen.has(index));
  const count = [...passedOver].filter((index) => !chosen.has(index)).length;
  return count > 0 ? [...found, { kind: "insideWords", count }] : found;
}

/** Whether the page says the text, even across lines and cells. Our roles and states do not count as its words. */
export function saysText(lines: Line[], text: string): boolean {
  const flat = (words: string): string => withoutBars(comparable(words));
  const wanted = flat(text);
  if (flat(lines.map(wordsOf).join(" ")).includes(wanted)) return true;
  // Such a text was copied from a reply, with a role or a sign of ours.
  const isCopied = /"|^(#+|-) |\(.*\)/.test(text);
  return isCopied && flat(lines.filter(isShown).map(renderLine).join(" ")).includes(wanted);
}
