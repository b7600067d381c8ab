// Finds known secrets in a text, however a page or a URL spells them. The host, the engine and the page script share it.
import { foldLines, oneLine } from "../text";
import { INLINE_TAGS, type Unescaped, unescaped, withoutInlineTags } from "./unescape";

export const HIDDEN = "••••••";

/** Where a secret starts and ends in a text. */
export type Range = [start: number, end: number];

/** Any of our credentials, or a piece of one, so that it can be masked without being known. */
const TOKEN = /pht_[0-9a-f]{8,}/g;
/** A start of this length is taken for the secret. */
const TELLING_START = 12;
/** So is a start of this length that ends in "…", where a long text was cut short. */
const CUT_START = 6;
/** The Base64 of a shorter one turns up by chance. */
const SHORTEST_ENCODED = 8;
/** As in an address within an address, within HTML. */
const MOST_ESCAPINGS = 3;

interface Spelling {
  text: string;
  /** What is searched for: the whole of a short spelling, and the start of a longer one. */
  start: string;
  secretLength: number;
}

const asItIs = (text: string): Unescaped => ({ text, sourceOf: (position) => position });

/** The text, and then the text with each further layer of escapes undone. A form sends a space as a plus. */
function layersOf(first: Unescaped): Unescaped[] {
  const layers = [first];
  for (let layer = layers[0]; layer && layers.length <= MOST_ESCAPINGS; ) {
    layer = unescaped(layer);
    if (layer) layers.push(layer);
  }
  return layers.map((layer) => ({ ...layer, text: layer.text.replace(/[+\u00a0]/g, " ") }));
}

/** As a card number or a code is shown in groups. */
function groupingsOf(secret: string): string[] {
  const digits = secret.replace(/[ -]/g, "");
  if (!/^\d{6,19}$/.test(digits)) return [];
  const groups = [digits.match(/.{1,3}/g), digits.match(/.{1,4}/g), /^(.{4})(.{6})(.{4,5})$/.exec(digits)?.slice(1)];
  return groups.flatMap((parts) => ["", " ", "-"].flatMap((gap) => parts?.join(gap) ?? []));
}

/** Base64 takes three bytes at a time, so within a longer text, such as `user:password`, a secret has three spellings. */
function base64sOf(secret: string): string[] {
  if (secret.length < SHORTEST_ENCODED) return [];
  const bytes = Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join("");
  // The letters at either end that also depend on the neighbouring bytes are left out.
  return [0, 1, 2].map((before) =>
    btoa(" ".repeat(before) + bytes).slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3)),
  );
}

function spellingsOf(secret: string): Spelling[] {
  // In another case a plain word, such as "password", is more likely the page's own.
  const cases = /^\p{L}{0,11}$/u.test(secret) ? [] : [secret.toUpperCase(), secret.toLowerCase()];
  const forms = [secret, oneLine(secret), foldLines(secret), secret.normalize("NFC"), secret.normalize("NFD")];
  const texts = [...new Set([...forms, ...cases, ...groupingsOf(secret), ...base64sOf(secret)])]
    .map(asItIs)
    .flatMap(layersOf)
    .map(({ text }) => text);
  return [...new Set(texts)]
    .filter((text) => text.trim())
    .map((text) => ({ text, start: text.slice(0, CUT_START), secretLength: secret.length }));
}

/** A short secret also occurs by chance, so the shorter it is, the more it must stand apart. */
function standsApart(text: string, [start, end]: Range, secretLength: number): boolean {
  if (secretLength >= 8) return true;
  const [before, after] = [text.slice(Math.max(0, start - 62), start), text.charAt(end)];
  if (secretLength >= 4) return !/[A-Za-z0-9]/.test(before.slice(-1) + after);
  return /[?&][^=&\s]{1,60}=$/.test(before) && /^[&#\s"]?$/.test(after);
}

/** Where the spelling that starts here ends, if it is one. */
function endOf(text: string, at: number, spelling: Spelling): number | undefined {
  let length = spelling.start.length;
  while (length < spelling.text.length && text[at + length] === spelling.text[length]) length++;
  const end = at + length;
  if (length === spelling.text.length) return standsApart(text, [at, end], spelling.secretLength) ? end : undefined;
  return length >= TELLING_START || text[end] === "…" ? end : undefined;
}

/** The parts of the range that are text, so that masking leaves the tags in pairs. */
function betweenTags(html: string, [start, end]: Range): Range[] {
  const parts: Range[] = [];
  let from = start;
  for (const { 0: tag, index } of html.slice(start, end).matchAll(INLINE_TAGS)) {
    parts.push([from, start + index]);
    from = start + index + tag.length;
  }
  return [...parts, [from, end] as Range].filter(([a, b]) => a < b);
}

function merged(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const range of ranges.sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && range[0] < last[1]) last[1] = Math.max(last[1], range[1]);
    else result.push(range);
  }
  return result;
}

export class SecretFinder {
  readonly #secrets: string[];
  readonly #spellings: Spelling[];
  /** A selector asks once for each element. */
  #forSearch: { search: string; finder: SecretFinder } | undefined;

  constructor(secrets: Iterable<string>) {
    this.#secrets = [...new Set(secrets)];
    this.#spellings = this.#secrets.flatMap(spellingsOf);
  }

  get isEmpty(): boolean {
    return this.#spellings.length === 0;
  }

  /**
   * For answering a search. Whoever names a secret whole knows it already, and may well mean an ordinary word that is
   * also a password, such as "admin".
   */
  unlessNamedIn(search: string): SecretFinder {
    if (this.#forSearch?.search !== search) {
      const lowered = search.toLowerCase();
      const unnamed = this.#secrets.filter((secret) => !lowered.includes(secret.toLowerCase()));
      this.#forSearch = { search, finder: unnamed.length === this.#secrets.length ? this : new SecretFinder(unnamed) };
    }
    return this.#forSearch.finder;
  }

  /** In order, and none overlapping. */
  find(given: string): Range[] {
    const found: Range[] = [];
    if (given.includes("pht_")) {
      for (const { 0: token, index } of given.matchAll(TOKEN)) found.push([index, index + token.length]);
    }
    if (this.isEmpty) return found;
    const tagless = given.includes("</") ? withoutInlineTags(asItIs(given)) : undefined;
    const split = tagless ? this.#findIn(tagless).flatMap((range) => betweenTags(given, range)) : [];
    return merged([...found, ...this.#findIn(asItIs(given)), ...split]);
  }

  #findIn(source: Unescaped): Range[] {
    const found: Range[] = [];
    for (const { text, sourceOf } of layersOf(source)) {
      for (const spelling of this.#spellings) {
        for (let at = text.indexOf(spelling.start); at >= 0; ) {
          const end = endOf(text, at, spelling);
          if (end !== undefined) found.push([sourceOf(at), sourceOf(end)]);
          at = text.indexOf(spelling.start, end ?? at + 1);
        }
      }
    }
    return found;
  }

  mask(text: string): string {
    let [masked, at] = ["", 0];
    for (const [start, end] of this.find(text)) [masked, at] = [masked + text.slice(at, start) + HIDDEN, end];
    return masked + text.slice(at);
  }
}
