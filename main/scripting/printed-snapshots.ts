// A script gets a page's whole snapshot. If it prints that, it wants the page's layout, for which a few records of a
// long list do as well as all.
import { controlsOf, isContent } from "../contract/actions/line-parts";
import type { Line } from "../contract/actions/lines";
import { renderSnapshot } from "../contract/actions/render-reading";
import type { SnapshotLines } from "../contract/actions/results";
import { LONGEST_OUTPUT } from "./limits";

const LONG_LIST = 15;
const RECORDS_KEPT = 3;
const MOST_REMEMBERED = 10;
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

export class PrintedSnapshots {
  /** From a snapshot as it is printed to what a reply shows of it. The oldest comes first. */
  readonly #samples = new Map<string, string>();

  /** Gives the text that may stand in for the snapshot's. */
  note(snapshot: SnapshotLines, text: string): string {
    const lines = sampleRecords(snapshot.lines);
    if (lines === snapshot.lines) return "";
    const sample = renderSnapshot({ ...snapshot, lines });
    this.#samples.set(text.slice(0, LONGEST_OUTPUT), sample);
    const [oldest = ""] = this.#samples.keys();
    if (this.#samples.size > MOST_REMEMBERED) this.#samples.delete(oldest);
    return sample;
  }

  shorten(printed: string): string {
    return [...this.#samples].reduce((text, [whole, sample]) => text.replaceAll(whole, () => sample), printed);
  }
}
