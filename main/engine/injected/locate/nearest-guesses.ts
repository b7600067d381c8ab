// Where a chain ran out, and guesses at what it was meant to find. They are only ever shown, never acted on.
import type { ComplexSelector, Link, TextMatch } from "../../../contract/selectors/chain";
import { isFrame } from "../dom-tree";
import { mentionsOf } from "../identity/handles";
import type { Message } from "../message";
import { pageSecrets } from "../secrets/secret-fields";
import { isPutAway } from "../visibility/sight";
import { isVisible } from "../visibility/visibility";
import { accessibleName } from "./accessible-name";
import { ariaRole } from "./aria-roles";
import { matchChain, traceChain } from "./match-chain";
import type { Query } from "./queries";
import { Search, type SearchRoot } from "./search";

export interface Miss {
  /** How many of the chain's links still left something. */
  linksMatched: number;
  /** How many elements the last of those left. */
  left: number;
  /** One of them is a frame, which a chain does not enter unless told to. */
  endsAtFrame: boolean;
  /** Elements that only their being hidden kept from matching. */
  hidden: number;
  nearest: Message[];
  /** Of the nearest one, from 0 up. */
  likeness: number;
}

const MOST_NEAREST = 4;
const MOST_CHECKED = 50;
const LEAST_LIKENESS = 0.4;
const SAME_KIND_BONUS = 0.2;
const LONGEST_COMPARED = 200;
const FILTERS = /^(nth|visible|has|has-not|has-text|has-not-text|and)$/;
const MARKS = ["id", "name", "class", "placeholder", "title", "alt", "data-testid"];

function wordsOfText(match: TextMatch | undefined): string[] {
  return !match ? [] : ["text" in match ? match.text : match.source.replace(/\\./g, " ")];
}

function wordsOfCss(list: ComplexSelector[]): string[] {
  return list.flatMap((complex) => {
    const texts = complex
      .flatMap(({ pseudoClasses }) => pseudoClasses)
      .flatMap((it) => ("list" in it ? wordsOfCss(it.list) : "text" in it ? wordsOfText(asMatch(it.text)) : []));
    const marks = complex.at(-1)?.native.match(/(?<=[#.])[\w-]+|(?<==)[^\]]+/g) ?? [];
    return texts.length > 0 ? texts : marks;
  });
}

function asMatch(text: TextMatch | string): TextMatch {
  return typeof text === "string" ? { text, exact: true } : text;
}

/** The words that a link looks for. */
function wordsOf(link: Link): string[] {
  if (link.kind === "css") return wordsOfCss(link.list);
  if (link.kind === "xpath") return link.source.match(/"[^"]*"|'[^']*'/g) ?? [];
  if ("chain" in link) return link.chain.flatMap(wordsOf);
  if ("text" in link) return wordsOfText(asMatch(link.text));
  return "name" in link && link.name ? wordsOfText(asMatch(link.name)) : [];
}

function letterPairs(text: string): Set<string> {
  const letters = ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `.slice(0, LONGEST_COMPARED);
  return new Set(Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2)));
}

/** From 0 to 1: mostly how much of the wanted text is there, and partly how little else is. */
function likenessOf(wanted: Set<string>, text: string): number {
  if (!text) return 0;
  const pairs = letterPairs(text.slice(0, 4 * LONGEST_COMPARED));
  const shared = [...wanted].filter((pair) => pairs.has(pair)).length;
  return (shared / wanted.size) * (0.6 + (0.4 * shared) / pairs.size);
}

/** Elements of the kind that the link looks for, whatever their words. */
function sameKind(search: Search, roots: SearchRoot[], link: Link): Element[] {
  const within = (css: string): Element[] => roots.flatMap((root) => search.select(root, css));
  if (link.kind === "role" || link.kind === "control") return within("*").filter((it) => ariaRole(it) === link.role);
  if (link.kind === "label" || (link.kind === "attribute" && link.name === "placeholder")) {
    return within("input,select,textarea");
  }
  const tag = link.kind === "css" && /^[a-z][\w-]*/i.exec(link.list[0]?.at(-1)?.native ?? "")?.[0];
  return tag ? within(tag) : [];
}

function nearestTo(search: Search, left: Element[] | undefined, link: Link): { element: Element; likeness: number }[] {
  const roots = left ?? [document];
  const isFilter = FILTERS.test(link.kind);
  const inside = isFilter ? [] : roots.flatMap((root) => search.select(root, "*"));
  const kin = new Set(isFilter ? left : sameKind(search, roots, link));
  const readsText = link.kind === "text" || link.kind === "text-node";
  const others = inside.filter((it) => search.controls.has(it) || (readsText && it.childElementCount === 0));
  const wanted = wordsOf(link).map(letterPairs);
  const rate = (element: Element): { element: Element; likeness: number } => {
    const texts = [
      search.controls.get(element)?.name || search.texts.of(element).trim(),
      link.kind === "role" && kin.has(element) ? accessibleName(element, search.labels, false) : "",
      ...(link.kind === "css" || link.kind === "attribute"
        ? MARKS.map((name) => element.getAttribute(name) ?? "")
        : []),
    ];
    const best = Math.max(
      0,
      ...wanted.flatMap((pairs) => texts.map((text) => likenessOf(pairs, pageSecrets().mask(text)))),
    );
    return { element, likeness: best + (kin.has(element) ? SAME_KIND_BONUS : 0) };
  };
  const rated = [...new Set([...kin, ...others])]
    .filter(isVisible)
    .map(rate)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_CHECKED)
    .filter(({ element }) => search.controls.has(element) || !isPutAway(element));
  const least = Math.max(LEAST_LIKENESS, (rated[0]?.likeness ?? 0) * 0.75);
  const near = rated.filter(({ likeness }) => likeness >= least);
  // With nothing alike, a short list of what is there still spares a look at the page.
  const present = left ? rated : rated.filter(({ element }) => kin.has(element));
  return (near.length > 0 ? near : left || kin.size <= MOST_NEAREST ? present : []).slice(0, MOST_NEAREST);
}

export function explainMiss({ chain, handles }: Query): Miss {
  const search = new Search(handles);
  const trace = traceChain(search, chain);
  // An `or` may bring a chain back after it ran out.
  const linksMatched = trace.findLastIndex((elements) => elements.length > 0) + 1;
  const [left, link] = [trace[linksMatched - 1], chain[linksMatched]];
  const nearest = link ? nearestTo(search, left, link) : [];
  const ifShown = link?.kind === "role" ? [...chain.slice(0, linksMatched), { ...link, includeHidden: true }] : [];
  return {
    linksMatched,
    left: left?.length ?? 0,
    endsAtFrame: left?.some(isFrame) ?? false,
    hidden: matchChain(search, ifShown).length,
    nearest: nearest.length > 0 ? mentionsOf(nearest.map(({ element }) => element)) : [],
    likeness: nearest[0]?.likeness ?? 0,
  };
}
