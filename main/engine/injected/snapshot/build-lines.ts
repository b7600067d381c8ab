// Turns a walk's tokens into lines: folds white space, merges neighbouring texts, and finds each line's kind.
import { isSpan } from "../../../contract/actions/line-parts";
import type { Line, Part, Span } from "../../../contract/actions/lines";
import { flattened, type Token } from "./tokens";

const MOST_EMPTY_LINES = 5;

/** The parts of one line or cell. */
class PartsBuilder {
  #parts: Part[] = [];
  #text = "";
  /** At the start, after a space, and after a part that is rendered with a space of its own. */
  #skipsSpace = true;

  addText(text: string): void {
    const added = this.#skipsSpace && text[0] === " " ? text.slice(1) : text;
    if (!added) return;
    this.#text += added;
    this.#skipsSpace = added.endsWith(" ");
  }

  addSpaces(text: string): void {
    this.#text += text;
    this.#skipsSpace = true;
  }

  add(part: Part): void {
    if (typeof part === "string") return void this.addText(part);
    const last = this.#parts.at(-1);
    const continuesStruck = part.kind === "styled" && part.struck && !part.raised && !this.#text.trim();
    if (continuesStruck && typeof last === "object" && last.kind === "styled" && last.struck) {
      this.#parts[this.#parts.length - 1] = { ...last, text: last.text + this.#text + part.text };
    } else if (this.#text) this.#parts.push(this.#text, part);
    else this.#parts.push(part);
    this.#text = "";
    this.#skipsSpace =
      part.kind === "heading" ||
      part.kind === "item" ||
      part.kind === "group" ||
      (part.kind === "control" && !!part.wraps);
  }

  /** Gives the parts so far, and starts again. */
  take(): Part[] {
    const parts = this.#parts;
    const text = this.#text.trimEnd();
    if (text) parts.push(text);
    this.#parts = [];
    this.#text = "";
    this.#skipsSpace = true;
    return parts;
  }
}

function lineOf(parts: Part[]): Line {
  const [first] = parts;
  if (typeof first === "object" && first.kind === "item")
    return { kind: "item", number: first.number, parts: parts.slice(1) };
  if (typeof first === "object" && first.kind === "heading")
    return { kind: "heading", level: first.level, parts: parts.slice(1) };
  return { kind: "text", parts };
}

export function buildLines(tokens: Token[]): Line[] {
  const lines: Line[] = [];
  const builder = new PartsBuilder();
  let cells: Part[][] = [];
  let isHeader = false;
  /** Empty lines of preformatted text count only between two of its lines. */
  let [afterLineFeed, emptyLines]: [number | undefined, number] = [undefined, 0];
  const endLine = (): void => {
    const parts = builder.take();
    if (afterLineFeed === undefined) emptyLines = 0;
    for (; emptyLines > 0 && parts.length > 0; emptyLines--)
      if (lines.length > 0) lines.push({ kind: "text", parts: [] });
    if (cells.length > 0) {
      cells.push(parts);
      if (cells.some((cell) => cell.length > 0))
        lines.push(isHeader ? { kind: "row", header: true, cells } : { kind: "row", cells });
      cells = [];
    } else if (parts.length > 0) lines.push(isHeader ? { kind: "row", header: true, cells: [parts] } : lineOf(parts));
    isHeader = false;
  };
  for (const token of tokens) {
    if (typeof token === "string") builder.addText(token);
    else if (token.kind === "break") {
      endLine();
      afterLineFeed = undefined;
    } else if (token.kind === "lineFeed") {
      endLine();
      if (afterLineFeed === lines.length) emptyLines = Math.min(emptyLines + 1, MOST_EMPTY_LINES);
      afterLineFeed = lines.length;
    } else if (token.kind === "nextCell") for (let left = token.columns; left > 0; left--) cells.push(builder.take());
    else if (token.kind === "badge") builder.addText(token.text);
    else if (token.kind === "spaces") builder.addSpaces(token.text);
    else if (token.kind === "headerRow") isHeader = true;
    else if (token.kind === "line") {
      endLine();
      lines.push(token.line);
    } else builder.add(token);
  }
  endLine();
  return lines;
}

/** What a control shows. Undefined if that is just this text. */
export function wordsUnless(text: string, content: Token[]): Span[] | undefined {
  if (content.length === 1 && content[0] === text) return undefined;
  const builder = new PartsBuilder();
  for (const span of flattened(content)) builder.add(span);
  const words = builder.take().filter(isSpan);
  const [only] = words;
  return only === undefined || (words.length === 1 && only === text) ? undefined : words;
}
