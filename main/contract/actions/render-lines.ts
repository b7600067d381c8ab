// From lines to the text that a model reads. The engine uses it too, to tell how many lines fit in a reply.

import { counted, shorten } from "../text";
import { ABRIDGED, isControl, isSpan, mapControls, textOfSpan } from "./line-parts";
import type { ControlPart, ControlState, Line, LineOf, Part, Rest, Span } from "./lines";
import {
  hasLooseBracket,
  quoted,
  quotedIf,
  readsAsNote,
  readsAsRoleOrState,
  startsAsState,
  withoutFalseCells,
  withoutFalseRefs,
} from "./quoting";
import { renderDocument, renderPage } from "./render-document";

const NAMED_LANDMARKS = 3;
const OPTIONS_WORTH_SHARING = 6;
const GUESSED = " (name guessed)";
const STATE_WORDS: Partial<Record<ControlState, string>> = {
  current: "(current)",
  ascending: "sorted ascending",
  descending: "sorted descending",
};
const WHY_UNREAD = {
  empty: "empty or not loaded yet",
  failed: "blocked or failed to load",
  unresponsive: "not responding",
};

function renderSpan(span: Span): string {
  if (typeof span === "string") return span;
  return `${span.raised ? "^" : ""}${span.struck ? `~~${span.text}~~` : span.text}`;
}

function renderSpans(spans: Span[]): string {
  return spans.map(renderSpan).join("");
}

function renderWords(text: string): string {
  return quotedIf(readsAsRoleOrState(text), text);
}

function inBrackets(lead: string, text: string): string {
  const needsQuotes = hasLooseBracket(text) || (!lead && startsAsState(`(${text})`));
  return ` (${lead}${quotedIf(needsQuotes, text)})`;
}

function renderOptions({ options = [], optionsAs, abridged }: ControlPart): string {
  if (optionsAs) return ` (or: same as [${optionsAs}])`;
  const shown = abridged ? options.slice(0, ABRIDGED.options) : options;
  const labels = shown.map(
    ({ label, disabled }) =>
      quotedIf(hasLooseBracket(label) || /, |^"|\(disabled\)$/.test(label), label) + (disabled ? " (disabled)" : ""),
  );
  return ` (or: ${labels.join(", ")}${shown.length < options.length ? "…" : ""})`;
}

function renderRange({ min, max }: ControlPart): string {
  if (min === undefined) return max === undefined ? "" : inBrackets("up to ", max);
  return inBrackets("from ", max === undefined ? min : `${min} to ${max}`);
}

function renderStates({ role, level, states = [], guessed }: ControlPart): string {
  const words = states.flatMap((state) => (state === "multiple" ? [] : (STATE_WORDS[state] ?? state)));
  if (level) words.unshift(`level ${level}`);
  if (words.length === 0) return guessed ? GUESSED : "";
  // With no role before them, they could be taken for the page's words.
  const text = role ? words.join(" ") : `(${words.join(", ").replace(/[()]/g, "")})`;
  return ` ${text}${guessed ? GUESSED : ""}`;
}

/** A link is its words, as in the sentence around it. A name that is not shown is quoted, as a button's is. */
function renderLink(link: ControlPart): string {
  const { name = "", words } = link;
  if (link.wraps) return "";
  if (!words) return (name ? renderWords(name) : "link") + renderStates(link);
  if (words.length === 0) return `link ${quoted(name)}${renderStates(link)}`;
  const hasLabel = name !== words.map(textOfSpan).join("");
  return renderWords(renderSpans(words)) + renderStates(link) + (hasLabel ? inBrackets("", name) : "");
}

function describeControl(control: ControlPart): string {
  const { role, tag, name, words, hint, value, chosen } = control;
  if (role === "link") return renderLink(control);
  let text = role || tag || "";
  if (control.draggable) text = `draggable ${text}`.trim();
  if (name) text += ` ${quoted(name)}`;
  if (words) text += ` ${renderWords(renderSpans(words))}`;
  if (hint) text += inBrackets("hint: ", hint);
  if (control.states?.includes("multiple")) text += " multiple";
  if (value) text += ` = ${quoted(control.abridged ? shorten(value, ABRIDGED.characters) : value)}`;
  if (control.partial) text += " (part shown; a snapshot of its ref has all)";
  if (chosen) text += ` = ${chosen.map(quoted).join(", ")}`;
  if (control.options) text += renderOptions(control);
  text = (text + renderRange(control) + renderStates(control)).trimStart();
  return control.wraps && text ? `${text} ` : text;
}

function renderControl(control: ControlPart): string {
  return control.ref ? `[${control.ref}] ${describeControl(control)}` : describeControl(control);
}

/** A ref marks the start of an item as well as a dash does. */
function bullet(number: string | undefined, next: Part | undefined): string {
  if (number) return `${number}. `;
  return isControl(next) && next.ref ? "" : "- ";
}

/** The text of a part that is neither a span nor a control. */
export function renderSign(part: Exclude<Part, Span | ControlPart>, next?: Part): string {
  switch (part.kind) {
    case "heading":
      return `${"#".repeat(part.level)} `;
    case "item":
      return bullet(part.number, next);
    case "image":
      return `${part.role} ${quoted(part.name)}`;
    case "group":
      return `${part.role} ${quoted(part.name)}: `;
    case "progress": {
      const name = part.name ? ` ${quoted(part.name)}` : "";
      if (part.value === undefined) return `(in progress${name})`;
      return inBrackets(`progress${name} `, part.max ? `${part.value} of ${part.max}` : part.value).trim();
    }
  }
}

function renderRun(text: string, after: Part | undefined): string {
  if (!isControl(after)) return withoutFalseRefs(text);
  // Text that comes straight after a control could pass for more of it.
  const words = text.trim();
  const isFalse = after.wraps ? readsAsRoleOrState(words) : startsAsState(words);
  return isFalse ? text.replace(words, () => quoted(words)) : withoutFalseRefs(text);
}

function renderParts(parts: Part[]): string {
  let rendered = "";
  let text = "";
  let previous: Part | undefined;
  for (const [index, part] of parts.entries()) {
    if (isSpan(part)) {
      text += renderSpan(part);
      continue;
    }
    if (text) rendered += renderRun(text, previous);
    rendered += isControl(part) ? renderControl(part) : renderSign(part, parts[index + 1]);
    previous = part;
    text = "";
  }
  return (text ? rendered + renderRun(text, previous) : rendered).trimEnd();
}

function joinCells(cells: string[]): string {
  let row = "";
  for (const [index, cell] of cells.entries()) {
    if (index > 0) row += row ? " |" : "|";
    if (cell) row += row ? ` ${cell}` : cell;
  }
  return row;
}

/** Quotes the page's text at the start of a line if the line could pass for a note of ours. */
function unlikeNote(rendered: string, first: Part[] = []): string {
  if (!readsAsNote(rendered)) return rendered;
  const end = first.findIndex((part) => !isSpan(part));
  const start = end === 0 ? rendered : renderParts(end < 0 ? first : first.slice(0, end));
  return rendered.startsWith(start) ? quoted(start) + rendered.slice(start.length) : quoted(rendered);
}

function renderNotShown({ landmarks, lines, isDocument }: LineOf<"notShown">): string {
  const named = landmarks.map(renderControl);
  if (named.length > NAMED_LANDMARKS) named.splice(NAMED_LANDMARKS - 1, named.length, "more such parts");
  if (lines !== undefined) named.push(lines > 0 ? counted(lines, "more line") : "rows");
  return `(Not shown: ${named.join(", ")}; ${isDocument ? "browser_snapshot with find searches them" : "use browser_snapshot"}.)`;
}

export function renderLine(line: Line): string {
  switch (line.kind) {
    case "text":
      return unlikeNote(renderParts(line.parts), line.parts);
    case "heading":
    case "item":
      return (renderSign(line, line.parts[0]) + renderParts(line.parts)).trimEnd();
    case "row":
      return unlikeNote(joinCells(line.cells.map((cell) => withoutFalseCells(renderParts(cell)))), line.cells[0]);
    case "frame":
      return `${renderControl(line.control)}:${line.unread ? ` (${WHY_UNREAD[line.unread]})` : ""}`;
    case "container":
      return `${renderControl(line.control)}${line.modal ? " (modal)" : ""}${line.more ? ` (scroll for more ${line.more})` : ""}:`;
    case "end":
      return `(end of ${line.role})`;
    case "landmark":
      return renderControl(line.control);
    case "landmarkEnd":
    case "main":
      return "";
    case "behindModal":
      return "(behind the modal:)";
    case "landmarkScrolls":
      return `(scroll for more ${line.more})`;
    case "pageGoesOn":
      return "(the page goes on below; scroll for more)";
    case "secrets": {
      const names = line.offered.map(({ name, isCode }) => `{{secret:${name}}}${isCode ? " for a one-time code" : ""}`);
      return `(the person has stored values that you can enter here: ${names.join(", ")})`;
    }
    case "pdf":
      return "(Document: PDF; browser_snapshot reads it.)";
    case "document":
      return renderDocument(line);
    case "page":
      return renderPage(line);
    case "skipped":
      return `(${counted(line.count, `more ${line.of}`)})`;
    case "notShown":
      return renderNotShown(line);
    case "insideWords":
      return `(Not shown: ${counted(line.count, "line")} with it only inside a word; end find with * for those.)`;
  }
}

/** A form may repeat one long list of options in every row. */
function withSharedOptions(lines: Line[]): Line[] {
  const firstRefs = new Map<string, string>();
  const share = (control: ControlPart): ControlPart => {
    const { ref, options = [], abridged } = control;
    if (!ref || options.length < OPTIONS_WORTH_SHARING) return control;
    const list = JSON.stringify([options, abridged]);
    const optionsAs = firstRefs.get(list);
    if (!optionsAs) firstRefs.set(list, ref);
    return { ...control, optionsAs };
  };
  return lines.map((line) => mapControls(line, share));
}

export function renderLines(lines: Line[]): string {
  return withSharedOptions(lines).map(renderLine).join("\n");
}

/** The last line of a reply that was cut. */
export function renderRest({ count, cursor }: Rest, unit: "line" | "character", otherWays = ""): string {
  return `(Cut: ${counted(count, `more ${unit}`)}. cursor "${cursor}" goes on, ${otherWays}full gives all.)`;
}

/** For a program and not a model: the text of a plain reading, with nothing quoted or escaped. */
export function renderVerbatim(line: Line): string {
  const textOf = (parts: Part[]): string => renderSpans(parts.filter(isSpan));
  if (line.kind === "row") return joinCells(line.cells.map(textOf));
  return "parts" in line ? textOf(line.parts) : renderLine(line);
}
