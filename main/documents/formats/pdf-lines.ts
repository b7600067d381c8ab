// A PDF stores pieces of text and their places. This makes lines of them, and cells where a line has wide gaps.
import { oneLine } from "../../contract/text";

export interface TextItem {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  hasEOL: boolean;
}

/** A stretch along the direction of writing, in points. */
export interface Span {
  start: number;
  end: number;
}

export interface Cell extends Span {
  text: string;
}

interface Piece extends Cell {
  fontSize: number;
  baseline: number;
  isRightToLeft: boolean;
  followsSpace: boolean;
}

// Gaps are in multiples of the font size.
const WORD_GAP = 0.15;
const CELL_GAP = 0.55;
const WIDEST_JUSTIFIED_GAP = 5;
const SUPERSCRIPT_RISE = 0.2;
/** The shapes that Arabic and Hebrew letters take within a word, which no search would match. */
const LETTER_SHAPES = /[\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** Negative where the two overlap. */
export const gapBetween = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);
export const byStart = (a: Span, b: Span): number => a.start - b.start;

function pieceOf({ str, dir, transform, width }: TextItem, followsSpace: boolean): Piece {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const [start, baseline] = [(x * a + y * b) / Math.hypot(a, b), (y * a - x * b) / Math.hypot(a, b)];
  const text = str.replace(LETTER_SHAPES, (shape) => shape.normalize("NFKC"));
  const fontSize = Math.hypot(c, d);
  return { text, start, end: start + width, fontSize, baseline, isRightToLeft: dir === "rtl", followsSpace };
}

function runsOf<Item>(items: Item[], continues: (item: Item, last: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    const last = items[index - 1];
    if (last && continues(item, last)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Programs store right-to-left text in either order, so only the places tell. */
function inReadingOrder(pieces: Piece[]): Piece[] {
  const lead = pieces.reduce((sum, { text, isRightToLeft }) => {
    const letters = text.replace(/\P{L}/gu, "").length;
    return sum + (isRightToLeft ? letters : -letters);
  }, 0);
  const drawn = pieces.map((piece) => ({ ...piece, followsSpace: false })).sort(byStart);
  const words = drawn.filter(({ text }) => /\p{L}/u.test(text));
  const startsRight = lead > 0 || Boolean(words[0]?.isRightToLeft && words.at(-1)?.isRightToLeft);
  const goesLeft = ({ text, isRightToLeft }: Piece): boolean =>
    /[\p{L}\p{N}]/u.test(text) ? isRightToLeft : startsRight;
  const runs = runsOf(drawn, (piece, last) => goesLeft(piece) === goesLeft(last));
  const ordered = (startsRight ? runs.reverse() : runs).flatMap((run) => (run.some(goesLeft) ? run.reverse() : run));
  // Some store a bracket as it is drawn, which is mirrored.
  const isMirrored = /^[^([]*[)\]].*[([]/.test(
    ordered.flatMap((piece) => (goesLeft(piece) ? piece.text : [])).join(""),
  );
  const mirror = (text: string): string => text.replace(/[()[\]]/g, (sign) => ")(]["["()[]".indexOf(sign)] ?? sign);
  return ordered.map((piece) => (isMirrored && goesLeft(piece) ? { ...piece, text: mirror(piece.text) } : piece));
}

/** A raised digit would otherwise make 106 of a million, and a footnote's number would join an amount. */
function joined(word: Piece[]): string {
  const texts = word.map(({ text, baseline, fontSize }, index) => {
    const last = word[index - 1];
    const rise = last ? (baseline - last.baseline) / Math.max(fontSize, last.fontSize) : 0;
    if (Math.abs(rise) < SUPERSCRIPT_RISE || !/^\d/.test(text)) return text;
    if (rise > 0) return fontSize < (last?.fontSize ?? 0) ? `^${text}` : text;
    return /\d$/.test(last?.text ?? "") ? ` ${text}` : text;
  });
  return texts.join("");
}

function cellOf(stored: Piece[]): Cell {
  const pieces = stored.some(({ isRightToLeft }) => isRightToLeft) ? inReadingOrder(stored) : stored;
  const words = runsOf(
    pieces,
    (piece, last) => !piece.followsSpace && gapBetween(piece, last) < WORD_GAP * piece.fontSize,
  );
  return {
    text: oneLine(words.map(joined).join(" ")),
    start: pieces.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: pieces.reduce((most, { end }) => Math.max(most, end), -Infinity),
  };
}

/** Single words at equal distances, which a header's capitals or a row's figures would not be. */
function isJustified(cells: Cell[], fontSize: number): boolean {
  const gaps = cells.slice(1).map((cell, index) => gapBetween(cell, cells[index] ?? cell) / fontSize);
  const [first = 0] = gaps;
  return (
    gaps.every((gap) => gap < WIDEST_JUSTIFIED_GAP && Math.abs(gap - first) < WORD_GAP) &&
    cells.every(({ text }) => !text.includes(" ")) &&
    cells.some(({ text }) => /^\p{Ll}/u.test(text)) &&
    cells.filter(({ text }) => /\p{L}/u.test(text)).length > cells.length / 2
  );
}

/** A page's lines in the order in which they are stored, each with its cells from left to right. */
export function linesOfPage(items: TextItem[]): Cell[][] {
  return runsOf(items, (_, last) => !last.hasEOL).flatMap((line) => {
    const pieces = line.flatMap((item, index) => (item.str.trim() ? pieceOf(item, line[index - 1]?.str === " ") : []));
    if (!pieces[0]) return [];
    const cells = runsOf(pieces, (piece, last) => gapBetween(piece, last) < CELL_GAP * piece.fontSize).map(cellOf);
    return [cells.length > 1 && isJustified(cells.sort(byStart), pieces[0].fontSize) ? [cellOf(pieces)] : cells];
  });
}
