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
  isRightToLeft: boolean;
  followsSpace: boolean;
}

// Gaps are in multiples of the font size.
const WORD_GAP = 0.15;
const CELL_GAP = 1;
/** The shapes that Arabic and Hebrew letters take within a word, which no search would match. */
const LETTER_SHAPES = /[\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** Negative where the two overlap. */
export const gapBetween = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);
export const byStart = (a: Span, b: Span): number => a.start - b.start;

function pieceOf({ str, dir, transform, width }: TextItem, followsSpace: boolean): Piece {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const start = (x * a + y * b) / Math.hypot(a, b);
  const text = str.replace(LETTER_SHAPES, (shape) => shape.normalize("NFKC"));
  return { text, start, end: start + width, fontSize: Math.hypot(c, d), isRightToLeft: dir === "rtl", followsSpace };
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
  const goesLeft = ({ text, isRightToLeft }: Piece): boolean => (/[\p{L}\p{N}]/u.test(text) ? isRightToLeft : lead > 0);
  const drawn = pieces.map((piece) => ({ ...piece, followsSpace: false })).sort(byStart);
  const runs = runsOf(drawn, (piece, last) => goesLeft(piece) === goesLeft(last));
  return (lead > 0 ? runs.reverse() : runs).flatMap((run) => (run.some(goesLeft) ? run.reverse() : run));
}

function cellOf(stored: Piece[]): Cell {
  const pieces = stored.some(({ isRightToLeft }) => isRightToLeft) ? inReadingOrder(stored) : stored;
  const words = runsOf(
    pieces,
    (piece, last) => !piece.followsSpace && gapBetween(piece, last) < WORD_GAP * piece.fontSize,
  );
  return {
    text: oneLine(words.map((word) => word.map(({ text }) => text).join("")).join(" ")),
    start: pieces.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: pieces.reduce((most, { end }) => Math.max(most, end), -Infinity),
  };
}

/** A page's lines in the order in which they are stored, each with its cells from left to right. */
export function linesOfPage(items: TextItem[]): Cell[][] {
  return runsOf(items, (_, last) => !last.hasEOL).flatMap((line) => {
    const pieces = line.flatMap((item, index) => (item.str.trim() ? pieceOf(item, line[index - 1]?.str === " ") : []));
    const cells = runsOf(pieces, (piece, last) => gapBetween(piece, last) < CELL_GAP * piece.fontSize).map(cellOf);
    return cells.length > 0 ? [cells.sort(byStart)] : [];
  });
}
