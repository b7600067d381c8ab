// Ways into the parts of a line, whatever its kind.
import type { ContentLine, ControlPart, Line, Part, Span } from "./lines";

/** How much an abridged control shows of its value and of its options. */
export const ABRIDGED = { characters: 300, options: 15 };

export function isContent(line: Line): line is ContentLine {
  return "parts" in line || line.kind === "row";
}

export function isSpan(part: Part): part is Span {
  return typeof part === "string" || part.kind === "styled";
}

export function isControl(part: Part | undefined): part is ControlPart {
  return typeof part === "object" && part.kind === "control";
}

export function textOfSpan(span: Span): string {
  return typeof span === "string" ? span : span.text;
}

/** A line that is no row counts as one cell. */
export function cellsOf(line: Line): Part[][] {
  if ("parts" in line) return [line.parts];
  if (line.kind === "row") return line.cells;
  if (line.kind === "notShown") return [line.landmarks];
  return "control" in line ? [[line.control]] : [];
}

export function controlsOf(line: Line): ControlPart[] {
  // This runs on every line of a page, where `flatMap` costs several times as much.
  const controls: ControlPart[] = [];
  for (const parts of cellsOf(line)) for (const part of parts) if (isControl(part)) controls.push(part);
  return controls;
}

export function mapControls(line: Line, change: (control: ControlPart) => ControlPart): Line {
  const changeAll = (parts: Part[]): Part[] =>
    parts.some(isControl) ? parts.map((part) => (isControl(part) ? change(part) : part)) : parts;
  if ("parts" in line) return { ...line, parts: changeAll(line.parts) };
  if (line.kind === "row") return { ...line, cells: line.cells.map(changeAll) };
  if (line.kind === "notShown") return { ...line, landmarks: line.landmarks.map(change) };
  return "control" in line ? { ...line, control: change(line.control) } : line;
}

export function withoutRefs(line: Line): Line {
  return mapControls(line, ({ key: _key, ref: _ref, ...control }) => control);
}

/** About how many characters the part takes in a reply. It is much quicker than rendering it. */
export function roughLength(part: Part): number {
  if (isSpan(part)) return textOfSpan(part).length;
  if (part.kind === "image" || part.kind === "group") return part.name.length + part.role.length + 3;
  if (part.kind === "progress")
    return (part.name?.length ?? 0) + (part.value?.length ?? 0) + (part.max?.length ?? 0) + 13;
  if (part.kind !== "control") return 3;
  const { key, role, name = "", tag = "", words, hint = "", value = "", chosen, options, states, abridged } = part;
  let length = (key ? 10 : 1) + (role === "link" ? 0 : role.length + 3) + name.length + tag.length + hint.length;
  length += abridged ? Math.min(value.length, ABRIDGED.characters) : value.length;
  if (words) for (const span of words) length += textOfSpan(span).length;
  if (chosen) for (const label of chosen) length += label.length + 4;
  if (states) for (const state of states) length += state.length + 1;
  if (options) for (const { label } of options.slice(0, abridged && ABRIDGED.options)) length += label.length + 2;
  return length;
}

function wordsOfControl({ role, name = "", words, hint, value, chosen = [] }: ControlPart): string {
  const shown = words?.map(textOfSpan).join("");
  if (role === "link") return shown || name;
  return [name, shown, hint, value, ...chosen].filter(Boolean).join(" ");
}

/** What the page says in this part, without our signs, roles and states, or the options of a closed select. */
function wordsOfPart(part: Part): string {
  if (isSpan(part)) return textOfSpan(part);
  if (part.kind === "control") return wordsOfControl(part);
  if (part.kind === "item") return part.number ? `${part.number}. ` : "";
  return part.kind === "image" ? part.name : "";
}

export function wordsOf(line: Line): string {
  const words = cellsOf(line)
    .map((parts) => parts.map(wordsOfPart).join(""))
    .join(" ");
  return line.kind === "item" && line.number ? `${line.number}. ${words}` : words;
}

/** The lines of the modal that covers a page, which come first. Empty if none does. */
export function linesOfModal(page: Line[]): Line[] {
  const end = page.findIndex(({ kind }) => kind === "behindModal");
  return end < 0 ? [] : page.slice(0, end);
}
