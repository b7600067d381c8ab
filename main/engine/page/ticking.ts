// Which changes to a text are only time passing or a value moving, and leave what it stands for the same.
import type { RecordSeen } from "./records";

const AGE = String.raw`(?:less than |about )?(?:\d+ ?|\ba few |\ban? )(?:sec(?:ond)?|min(?:ute)?|hour)s?\b`;
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m)?|(?:\d+ ?(?:ms|[smh])\b|${AGE})(?: ago)?|just now`;
const PRICE = String.raw`[-+▲▼]? ?(?:\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?(?:\p{Sc}|%|USD|EUR|GBP|JPY|CHF)|(?<![\w.])\d[\d,]*\.\d+(?![\w.]))`;
const TICKING = new RegExp(`${CLOCK}|${PRICE}`, "giu");
const MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
/** A count or a quantity. Four digits on end make an id or a year, and a date never ticks. */
const LONE_NUMBER = new RegExp(
  String.raw`(?<![\w#/.,-]|\b(?:${MONTH})\w*\.? )[-+]?\d{1,3}(?:,\d{3})*(?:\.\d+)?(?![\w/-]|[.,]\d|\.? (?:${MONTH}))`,
  "gi",
);
const COUNTDOWN = /\((?:\d+:\d\d|\d+ ?s)\)$|(?<= in )(?:\d+:\d\d|\d+ ?(?:s|seconds?))$/;

/** Ways to read a record's texts, from the most forgiving. The first text usually names the record. */
const READINGS: ((text: string, index: number) => string)[] = [
  (text, index) => (index === 0 ? text.replace(TICKING, "#") : text.replace(TICKING, "#").replace(LONE_NUMBER, "#")),
  (text) => text.replace(TICKING, "#"),
  (text) => text,
];
const tallies = new WeakMap<string[][], Map<string, number>[]>();

/** Numbers may tick only where the record stood out from its neighbours without them. */
function readingFor({ texts, peers }: RecordSeen): (text: string, index: number) => string {
  const byReading = tallies.get(peers) ?? [];
  tallies.set(peers, byReading);
  const fitting = READINGS.find((reading, level) => {
    if (level === 0 && peers.length < 2) return false;
    if (!byReading[level]) {
      const tally = new Map<string, number>();
      for (const key of peers.map((peer) => peer.map(reading).join("\t"))) tally.set(key, (tally.get(key) ?? 0) + 1);
      byReading[level] = tally;
    }
    return byReading[level].get(texts.map(reading).join("\t")) === 1;
  });
  return fitting ?? ((text) => text);
}

function isSubsequence(short: string[], long: string[]): boolean {
  let found = 0;
  for (const text of long) if (text === short[found]) found++;
  return found >= short.length;
}

/** Texts may come and go, as an error message or a hover hint does, but none may turn into another. */
export function readsTheSame(seen: RecordSeen, now: string[]): boolean {
  if (seen.texts.length === now.length && seen.texts.every((text, index) => text === now[index])) return true;
  const reading = readingFor(seen);
  const [before, after] = [seen.texts.map(reading), now.map(reading)];
  return before[0] === after[0] && (isSubsequence(before, after) || isSubsequence(after, before));
}

export function isSameName(seen: string, now: string): boolean {
  return seen === now || seen.replace(COUNTDOWN, "#") === now.replace(COUNTDOWN, "#");
}
