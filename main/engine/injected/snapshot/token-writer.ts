import type { Line } from "../../../contract/actions/lines";
import { foldSpace } from "../../../contract/text";
import { BREAK, isBlank, LINE_FEED, lengthOf, type Token } from "./tokens";

/** A line feed, or spaces that folding would change. */
const EXACT_SPACE = /(\n|[ \t\xa0]{2,}|\t|^[ \xa0])/m;

/** Collects tokens at fixed positions, so that a stretch can be joined, dropped or moved after it was written. */
export class TokenWriter {
  readonly tokens: Token[] = [];
  /** A break here would only make an empty line. */
  #isAtLineStart = true;
  /** The position of the outermost prefix that waits for its text. A break would part the two. */
  #waitingPrefix: number | undefined;
  /** Counts the tokens that say something, to tell an empty stretch without reading it. */
  written = 0;
  /** The page's last text, while no space or break has followed it. */
  openText = "";

  get position(): number {
    return this.tokens.length;
  }

  write(token: Token): void {
    this.tokens.push(token);
    this.#openLine();
    this.openText = "";
    this.written++;
  }

  /** Keeps the text's spaces and lines as they are. What lies between them goes to `writeWords`. */
  writePreformatted(text: string, writeWords = (words: string): void => this.write(words)): void {
    for (const [index, piece] of text.split(EXACT_SPACE).entries()) {
      if (index % 2 === 0) {
        if (piece) writeWords(foldSpace(piece));
        continue;
      }
      this.tokens.push(piece === "\n" ? LINE_FEED : { kind: "spaces", text: piece.replaceAll("\xa0", " ") });
      this.#openLine();
      this.openText = "";
    }
  }

  /** Writes a line of its own, even after a prefix. */
  writeLine(line: Line): void {
    this.write({ kind: "line", line });
    this.#isAtLineStart = true;
  }

  space(): void {
    this.tokens.push(" ");
    this.openText = "";
  }

  /** Writes what must stay on one line with the text that follows. Returns its position. */
  prefix(token: Token): number {
    if (token) this.openText = "";
    this.#waitingPrefix ??= this.position;
    return this.tokens.push(token) - 1;
  }

  /** A cell takes its place in the line even if it stays empty. */
  beginCell(columns: number): void {
    this.prefix({ kind: "nextCell", columns });
    this.#isAtLineStart = false;
  }

  /** At the end of the element that began at `start`, its prefixes can get no more text. */
  endPrefixes(start: number): void {
    if (this.#waitingPrefix !== undefined && this.#waitingPrefix >= start) this.#waitingPrefix = undefined;
  }

  break(): void {
    this.openText = "";
    if (this.#isAtLineStart || this.#waitingPrefix !== undefined) return;
    this.tokens.push(BREAK);
    this.#isAtLineStart = true;
  }

  /** Empties a stretch but keeps its positions, which others hold. */
  erase(start: number): void {
    this.tokens.fill("", start);
    this.#openLine();
  }

  /** Takes back a token that was written. */
  unwrite(position: number): void {
    this.tokens[position] = " ";
    this.written--;
  }

  /** Like `joinRow`, for a card, an item or a bar. A table within it keeps its rows. */
  joinLines(start: number, end: number, longest: number): void {
    let rows = 0;
    for (let at = start, hasCells = false; at < end && rows < 2; at++) {
      const token = this.tokens[at];
      if (token === BREAK) hasCells = false;
      else if (!hasCells && typeof token === "object" && token.kind === "nextCell") [rows, hasCells] = [rows + 1, true];
    }
    if (rows < 2) this.joinRow(start, end, longest);
  }

  /** Puts a stretch on one line if it is short and has no line that must stand alone. Says whether it is on one. */
  joinRow(start: number, end: number, longest: number): boolean {
    const { tokens } = this;
    let [first, last] = [start, end - 1];
    while (first < last && isBlank(tokens[first])) first++;
    while (first < last && isBlank(tokens[last])) last--;
    const stretch = tokens.slice(first, last + 1);
    if (!stretch.includes(BREAK) && !stretch.includes(LINE_FEED)) return true;
    let [length, hasLineFeed] = [0, false];
    for (const token of stretch) {
      if (isBlank(token)) hasLineFeed ||= token === LINE_FEED;
      else {
        const kind = typeof token === "string" ? "text" : token.kind;
        // Preformatted text keeps its lines, but a cell may end with a line feed.
        if (kind === "line" || (hasLineFeed && kind !== "nextCell")) return false;
        hasLineFeed = false;
      }
      length += lengthOf(token);
      if (length > longest) return false;
    }
    for (let at = first; at < last; at++) if (tokens[at] === BREAK || tokens[at] === LINE_FEED) tokens[at] = " ";
    return true;
  }

  #openLine(): void {
    this.#isAtLineStart = false;
    this.#waitingPrefix = undefined;
  }
}
