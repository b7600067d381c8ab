// Where a rule's text counts as found: "valid" is not in "invalid", "Order 12" in "Order 123", nor "paid" in "not paid".
import { decodedAddress, foldLines, literally, oneLine } from "../contract/text";
import { isDenied } from "./denial-guesses";
import { findValues, IN_WORD, rewrite, spellingsOf } from "./value-spellings";

/** A capital starts a word, since a page's text may run two elements together, as in "SavedUndo". */
const INSIDE_WORD = new RegExp(
  String.raw`(?<=[\p{Lu}\p{Ll}]\p{M}*)(?:\p{Ll}|\p{M}|['’]t\b)|(?<=\p{Lu}\p{M}*)\p{Lu}(?!\p{Ll})|(?<=(?=${IN_WORD})\p{Lo}\p{M}*)[\p{Lo}\p{M}]`,
  "uy",
);
const INSIDE_NUMBER = /(?<=\d[.,]?)\d|(?<=\d)[.,]\d/y;
const MOST_AROUND = 30;

interface Found {
  times: number;
  /** The first longer words that it is a part of. */
  near?: string;
  /** The first place where it stands whole, but is denied. */
  denial?: string;
}

function isAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** The match, and what the two patterns leave of the text on either side. */
function around(text: string, start: number, end: number, [head, tail]: [RegExp, RegExp]): string {
  const before = text.slice(Math.max(0, start - MOST_AROUND), start).replace(head, "");
  return before + text.slice(start, end) + text.slice(end, end + MOST_AROUND).replace(tail, "");
}

/** With `exact`, case counts. The parameters' `values` in the phrase may be spelt as a site likes. */
export function findPhrase(texts: string[], phrase: string, exact = false, values: string[] = []): Found {
  const wanted = oneLine(phrase).normalize();
  const source = rewrite(
    wanted,
    findValues(
      wanted,
      values.map((value) => ({ value })),
    ),
    (_found, words) => spellingsOf(words),
    (rest) => literally(rest).replaceAll(" ", String.raw`\s`),
  );
  const pattern = new RegExp(source, exact ? "gu" : "giu");
  const found: Found = { times: 0 };
  for (const text of texts.map((each) => foldLines(each).normalize())) {
    for (const { index: start, 0: match } of text.matchAll(pattern)) {
      const end = start + match.length;
      const isCut = [INSIDE_WORD, INSIDE_NUMBER].some((inside) => isAt(inside, text, start) || isAt(inside, text, end));
      if (isCut) found.near ??= around(text, start, end, [/^.*\s/s, /\s.*/s]);
      else if (isDenied(text, start, end)) found.denial ??= around(text, start, end, [/^.*\n/s, /\n.*/s]);
      else found.times++;
    }
  }
  return found;
}

const withoutAccents = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "");

const comparable = (address: string): string => withoutAccents(decodedAddress(address));

/** A value may stand in an address as a slug. */
function patternOfAddress(part: string, values: string[]): string {
  const asSlug = (words: string): string =>
    (words.match(/[\p{L}\p{N}]+/gu) ?? []).map(spellingsOf).join(String.raw`[^\p{L}\p{N}]{0,3}`);
  const wanted = comparable(part);
  return rewrite(
    wanted,
    findValues(
      wanted,
      values.map((value) => ({ value: withoutAccents(value) })),
    ),
    (_found, words) => String.raw`${asSlug(words)}(?![\p{L}\p{N}])[^\p{L}\p{N}/?#]{0,3}?`,
    (rest) => literally(rest).replaceAll(" ", "[ +]"),
  );
}

/** An address runs its words together, so only a number at the end must be whole. */
export function hasInAddress(url: string, part: string, values: string[] = []): boolean {
  return new RegExp(patternOfAddress(part, values) + (/\d$/.test(part) ? "(?!\\d)" : ""), "u").test(comparable(url));
}

/** Whether the address has just this path, in which `*` is any one part. */
export function hasPath(url: string, path: string, values: string[]): boolean {
  const pieces = path.split("*").map((piece) => patternOfAddress(piece, values));
  return new RegExp(`^${pieces.join("[^/]+")}$`, "u").test(comparable(URL.parse(url)?.pathname ?? ""));
}
