// The parts of a page's line or address that another run will show too, with each parameter in its value's place.
import { CHANGING } from "../../contract/workflows/recording";
import { findValues, rewrite } from "../value-spellings";
import { isChance, isOrdinaryWord, isSmallNumber, mayBeSerial, wordsIn } from "./coincidence-guesses";
import { type Entered, followInAddress, occurrencesIn } from "./follow";

export interface Piece {
  /** With placeholders. */
  text: string;
  /** As the page said it. */
  said: string;
  /** The values that it repeats. */
  values: Entered[];
}

const CUT = "\0";
/** Stands for a value while the text around it is cut. */
const MARK = "\ue000";
const CALENDAR =
  /\b(Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?|Oct(ober)?|Nov(ember)?|Dec(ember)?|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b|\b(today|tomorrow|yesterday|(?<!is |are )(just )?now|(an? )?\w+ ago)\b/g;
/** With the word after it, which is "item" or "items". */
const NUMBER = /[^\s\ue000]*\d[^\s\ue000]*(?:(?<=\d) \p{Ll}+)?/gu;
const EDGES = /^[\s,.:;!?#)|×*·•–—-]+|[\s,:;#(|×*·•–—\p{Sc}-]+$/gu;

/** "Thanks, Ada" and "2 apples" come from the values "Ada Lovelace" and "apple" in ways that cannot be repeated. */
function withoutDerived(text: string, params: Entered[]): string {
  const stems = params
    .flatMap(({ value }) => wordsIn(value))
    .filter((word) => word.length > 2 && !isOrdinaryWord(word))
    .map((word) => (word.length > 4 ? word.replace(/[aeiouy]$/, "") : word));
  const isDerived = (word: string): boolean =>
    stems.some((stem) => word.startsWith(stem) && word.length <= stem.length + 3);
  const uncut = text.replace(/[\p{L}\p{M}\p{N}]+/gu, (word) => (isDerived(word.toLowerCase()) ? CUT : word));
  const byChance = findValues(
    uncut,
    params.filter(({ value }) => !/^\d/.test(value)),
  );
  return rewrite(uncut, byChance, () => CUT);
}

export function withoutTexts(line: string, texts: string[]): string {
  const found = findValues(
    line,
    texts.map((value) => ({ value })),
  );
  return rewrite(line, found, () => CUT);
}

/** `followed` holds the small numbers that an earlier line has repeated: the next 2 is some other 2. */
export function lastingPieces(line: string, entered: Entered[], followed = new Set<Entered>()): Piece[] {
  const params = entered.filter(({ name }) => name);
  const kept: { words: string; value: Entered }[] = [];
  const marked = rewrite(line.replaceAll(MARK, CUT), occurrencesIn(line, entered), ({ values, start, end }, words) => {
    const [value = values[0], rival] = values.filter(({ name }) => name);
    const isDoubtful =
      rival ||
      followed.has(value) ||
      (isSmallNumber(value.value) && values.length > 1) ||
      mayBeSerial(value, line.slice(0, start));
    // A number is left to be cut like any other, with the word that it counts.
    if (isDoubtful || isChance(value, line, start, end)) return value.name && !/^\d/.test(words) ? CUT : words;
    if (isSmallNumber(value.value)) followed.add(value);
    kept.push({ words, value });
    return value.name && /^\d+$/.test(value.value) ? `${MARK}${MARK}` : MARK;
  });
  const cut = withoutDerived(marked, params)
    // "1 item" and "2 items", "an apple" and "a pear".
    .replace(/\ue000\ue000( \p{L}+)?/gu, (_whole, noun) => (noun ? MARK + CUT : MARK))
    .replace(/\ban? (?=\ue000)/gi, CUT)
    .replace(/[^\ue000]+/g, (rest) => rest.replace(CHANGING, CUT).replace(NUMBER, CUT).replace(CALENDAR, CUT));
  return cut.split(CUT).flatMap((part) => {
    const trimmed = part.replace(EDGES, "");
    const own = kept.splice(0, trimmed.split(MARK).length - 1);
    const filled = (spell: (each: (typeof own)[number]) => string): string =>
      trimmed.split(MARK).reduce((text, rest, index) => text + spell(own[index - 1] as (typeof own)[number]) + rest);
    const text = filled(({ words, value }) => (value.name ? `{{${value.name}}}` : words));
    return trimmed ? { text, said: filled(({ words }) => words), values: own.map(({ value }) => value) } : [];
  });
}

function isId(part: string): boolean {
  return /\d|•|%E2%80%A2|[a-f]{8,}/.test(part.replace(/\{\{.*?\}\}|%[0-7]\w|^v\d\/?$/g, ""));
}

function followed(address: string, params: Entered[]): string {
  const telling = params.filter(({ value }) => !isSmallNumber(value));
  return followInAddress(address, telling).replace(/\|\w+(?=\}\})/g, "");
}

/** An id in the path differs from run to run, so the part stops before it. */
export function lastingPath(url: string | undefined, params: Entered[]): string {
  const { pathname = "", hash = "" } = URL.parse(url ?? "") ?? {};
  const parts = followed(`${pathname}${hash}`, params).split(/(?<=[/#])/);
  const id = parts.findIndex(isId);
  return parts.slice(0, id < 0 ? undefined : id).join("");
}

/** An address or a message that a step's `allow` names, as another run will meet it. */
export function lastingAllowance(about: string, entered: Entered[]): string {
  const [, method = "", address = "", answer] = /^([A-Z]+ )?(https?:.*) (\w+)$/.exec(about) ?? [];
  const url = URL.parse(address);
  if (!url) return lastingPieces(about, entered).toSorted((a, b) => b.text.length - a.text.length)[0]?.text ?? about;
  const params = entered.filter(({ name }) => name);
  const path = followed(url.pathname, params).replace(/[^/]+/g, (part) => (isId(part) ? "*" : part));
  return `${method}${path} ${answer}`;
}
