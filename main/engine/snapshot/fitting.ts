// How many lines fit in a reply, and what is done to those that are too long for one.
import {
  ABRIDGED,
  cellsOf,
  controlsOf,
  isContent,
  isControl,
  mapControls,
  roughLength,
} from "../../contract/actions/line-parts";
import type { ControlPart, Line, Part } from "../../contract/actions/lines";
import { renderLine } from "../../contract/actions/render-lines";
import { breakLongLine, LONGEST_LINE } from "./long-lines";

/** Lines are measured before they have refs, since only those that are shown get any. */
const REF_BYTES = "[e1234] ".length;
/** A scanned page takes this much room, so that a reply has at most three pictures. */
const PICTURE_BYTES = 2000;
const encoder = new TextEncoder();

export function bytesOf(text: string): number {
  return encoder.encode(text).length + 1;
}

/** How many of the lines from `start` fit. */
export function countFitting(lines: Line[], bytes: number, start = 0): number {
  let end = start;
  for (let used = 0, line = lines[end]; line; line = lines[++end]) {
    used += bytesOf(renderLine(line));
    if (line.kind === "page" && line.pictureId) used += PICTURE_BYTES;
    for (const parts of cellsOf(line)) for (const part of parts) if (isControl(part)) used += REF_BYTES;
    if (used > bytes) break;
  }
  return end - start;
}

/** The lines that mark landmarks serve only the first look. */
export function isShown({ kind }: Line): boolean {
  return kind !== "landmark" && kind !== "landmarkEnd" && kind !== "main";
}

function hasLongList(part: Part): boolean {
  if (!isControl(part)) return false;
  return (part.value?.length ?? 0) > ABRIDGED.characters || (part.options?.length ?? 0) > ABRIDGED.options;
}

function abridge(line: Line): Line {
  if (!cellsOf(line).some((parts) => parts.some(hasLongList))) return line;
  return mapControls(line, (control) => (hasLongList(control) ? { ...control, abridged: true } : control));
}

/** For a reading that keeps long values. A select keeps its options if it is all that was asked for, or has what is sought. */
export function withShortOptionLists(lines: Line[], find: string | undefined): Line[] {
  if (!find && lines.length === 1 && lines.flatMap(controlsOf).length === 1) return lines;
  const sought = find?.replace(/\*$/, "").trim().toLowerCase();
  const mayBeSought = ({ label }: { label: string }): boolean =>
    sought !== undefined && label.toLowerCase().includes(sought);
  const isSpare = ({ options = [] }: ControlPart): boolean =>
    options.length > ABRIDGED.options && !options.some(mayBeSought);
  return lines.map((line) =>
    controlsOf(line).some(isSpare)
      ? mapControls(line, (each) => (isSpare(each) ? { ...each, abridged: true } : each))
      : line,
  );
}

function isLong(line: Line): boolean {
  let length = 0;
  for (const parts of cellsOf(line)) {
    length += " | ".length;
    for (const part of parts) length += roughLength(part);
  }
  return length > LONGEST_LINE;
}

/** The lines as a reply of limited size shows them. `whole` keeps long values and lists of options. */
export function forReply(lines: Line[], { whole = false } = {}): Line[] {
  const shown: Line[] = [];
  for (const given of lines) {
    if (!isShown(given)) continue;
    const line = whole ? given : abridge(given);
    if (!isLong(line)) shown.push(line);
    else if (isContent(line)) for (const piece of breakLongLine(line)) shown.push(piece);
    else shown.push(mapControls(line, (control) => ({ ...control, name: undefined })));
  }
  return shown;
}
