// A script gets a page's whole snapshot. If it prints that, it wants the page's layout, for which a few records of a
// long list do as well as all.
import { controlsOf, isContent } from "../contract/actions/line-parts";
import type { Line } from "../contract/actions/lines";
import { renderLine } from "../contract/actions/render-lines";
import { renderSnapshot } from "../contract/actions/render-reading";
import type { SnapshotLines } from "../contract/actions/results";
import { LONGEST_OUTPUT } from "./limits";

const LONG_LIST = 15;
const RECORDS_KEPT = 3;
const MOST_REMEMBERED = 10;
const SHORTEST_RECORD = 12;
/** Lines with any other control make a form, in which each asks for something else. */
const ROLES_IN_RECORDS = new Set(["link", "button", "checkbox", "radio", ""]);

/** The records of one list begin with the same kind of control. A line with fewer than two is cheap, or is data. */
function recordKindOf(line: Line | undefined): string | undefined {
  const controls = line && isContent(line) ? controlsOf(line) : [];
  const isRecord = controls.length > 1 && controls.every(({ role }) => ROLES_IN_RECORDS.has(role));
  return isRecord ? `${line?.kind} ${controls[0]?.role}` : undefined;
}

function sampleRecords(lines: Line[]): Line[] {
  const kept: Line[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const kind = recordKindOf(lines[start]);
    for (end = start + 1; kind && recordKindOf(lines[end]) === kind; ) end++;
    const shown = end - start >= LONG_LIST ? RECORDS_KEPT : end - start;
    kept.push(...lines.slice(start, start + shown));
    if (shown < end - start) kept.push({ kind: "skipped", count: end - start - shown, of: "row" });
  }
  return kept.length < lines.length ? [...kept, { kind: "notShown", landmarks: [], lines: 0 }] : lines;
}

interface Sample {
  text: string;
  /** Its lines that say what it leaves out. */
  notes: string[];
}

/** Models often print only the start of a snapshot. That becomes the start of the sample, if it is shorter. */
function withSampledStart(printed: string, whole: string, { text, notes }: Sample): string {
  if (printed.includes(text)) return printed;
  const start = printed.indexOf(whole.slice(0, whole.indexOf("\n") + 1));
  if (start < 0) return printed;
  let length = 0;
  while (length < whole.length && printed[start + length] === whole[length]) length++;
  // A broken line stays if more follows, since it cannot be told where that begins.
  if (start + length < printed.length) length = whole.lastIndexOf("\n", length - 1);
  // A script that prints later lines too is paging or filtering.
  const later = new Set(whole.slice(length).split("\n").slice(1));
  const others = (printed.slice(0, start) + printed.slice(start + length)).split("\n");
  if (others.some((line) => later.has(line) && line.length > SHORTEST_RECORD)) return printed;
  const wanted = new Set([...whole.slice(0, length).split("\n"), ...notes]);
  const lines = text.split("\n");
  const end = lines.findIndex((line) => !wanted.has(line));
  const shown = end < 0 ? text : [...lines.slice(0, end), notes.at(-1)].join("\n");
  return shown.length < length ? printed.slice(0, start) + shown + printed.slice(start + length) : printed;
}

export class PrintedSnapshots {
  /** From a snapshot as it is printed to what a reply shows of it. The oldest comes first. */
  readonly #samples = new Map<string, Sample>();

  /** Gives the text that may stand in for the snapshot's. */
  note(snapshot: SnapshotLines, whole: string): string {
    const lines = sampleRecords(snapshot.lines);
    if (lines === snapshot.lines) return "";
    const text = renderSnapshot({ ...snapshot, lines });
    const notes = lines.filter(({ kind }) => kind === "skipped" || kind === "notShown").map(renderLine);
    this.#samples.set(whole.slice(0, LONGEST_OUTPUT), { text, notes });
    const [oldest = ""] = this.#samples.keys();
    if (this.#samples.size > MOST_REMEMBERED) this.#samples.delete(oldest);
    return text;
  }

  shorten(printed: string): string {
    return [...this.#samples].reduce((all, [whole, { text }]) => all.replaceAll(whole, () => text), printed);
  }

  /** Takes all that a reply has of a script's output. */
  shortenStarts(output: string): string {
    return [...this.#samples].reduceRight((all, each) => withSampledStart(all, ...each), output);
  }
}
