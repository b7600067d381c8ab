// What the engine asks about a chain's matches in one document.
import { HIDDEN } from "../../../contract/secrets/finder";
import type { Chain } from "../../../contract/selectors/chain";
import type { ControlFacts } from "../../locate/control-rules";
import { SHORT_ANIMATION_MS } from "../../run/timeouts";
import { isFrame, lineOf } from "../dom-tree";
import { type ElementHandle, handleFor, knownFor, mentionsOf } from "../identity/handles";
import type { Message } from "../message";
import { hasSecretContent } from "../secrets/masked-markup";
import { textReader } from "../snapshot/walk";
import { isPutAway } from "../visibility/sight";
import { isVisible } from "../visibility/visibility";
import { isMoving } from "../wait/motion";
import { checkChain, matchChain } from "./match-chain";
import { factsOf } from "./match-control";
import { Search } from "./search";

export interface Query {
  /** Without `frame` links. */
  chain: Chain;
  /** The element of each ref in the chain. */
  handles: Record<string, ElementHandle>;
}

export interface Found {
  /** The first of them. */
  handle: ElementHandle;
  count: number;
  visible: boolean;
  isFrame: boolean;
}

export interface Match {
  key: string;
  tag: string;
  text: string;
  href?: string;
}

const MOST_NAMED = 5;

/** The markup's text comes first, as in Playwright. */
export function matchesOf({ chain, handles }: Query): Element[] {
  checkChain(chain);
  const search = new Search(handles);
  const matches = matchChain(search, chain);
  if (matches.length > 0 || !search.texts.wasRead) return matches;
  const { drawn } = search;
  return drawn.isAnyDrawn ? matchChain(new Search(handles, drawn), chain) : [];
}

function tagPath(element: Element): string {
  return String(lineOf(element).map(({ localName }) => localName));
}

/** The one element that is not put away. Its like in another row or slide stays a rival: a hover or a timer may show it. */
function soleInSight(elements: Element[]): Element | undefined {
  const sole = elements.find((element) => !isPutAway(element));
  const path = sole && tagPath(sole);
  return elements.every((each) => each === sole || (tagPath(each) !== path && isPutAway(each))) ? sole : undefined;
}

/** The visible matches. Hidden ones count only when there is no other, as with a styled upload's input. */
function contenders(query: Query): Element[] {
  const matches = matchesOf(query);
  const visible = matches.filter(isVisible);
  const sole = visible.length > 1 && soleInSight(visible);
  if (sole) return [sole];
  return visible.length > 0 ? visible : matches;
}

/** A twin may be sliding shut. */
async function contendersAtRest(query: Query): Promise<Element[]> {
  for (const end = performance.now() + SHORT_ANIMATION_MS; ; ) {
    const matches = contenders(query);
    if (matches.length < 2 || performance.now() > end) return matches;
    const moving = await Promise.all(matches.slice(0, MOST_NAMED).map(isMoving));
    if (!moving.includes(true)) return contenders(query);
  }
}

export async function findMatch(query: Query): Promise<Found | undefined> {
  const matches = await contendersAtRest(query);
  const [first] = matches;
  if (!first) return undefined;
  // A ref on its own keeps its key, with which the element's identity is checked again as the press arrives.
  const [link, next] = query.chain;
  const handle = (link?.kind === "ref" && !next && query.handles[link.ref]) || handleFor(first);
  return { handle, count: matches.length, visible: isVisible(first), isFrame: isFrame(first) };
}

export function nameMatches(query: Query): Message[] {
  return mentionsOf(contenders(query).slice(0, MOST_NAMED));
}

export function countMatches(query: Query): { attached: number; visible: number } {
  const matches = matchesOf(query);
  return { attached: matches.length, visible: matches.filter(isVisible).length };
}

export function listMatches(query: Query, limit: number): { total: number; matches: Match[] } {
  const visible = matchesOf(query).filter(isVisible);
  const textOf = textReader(120);
  const matches = knownFor(visible.slice(0, limit)).flatMap((known) => {
    if (!known) return [];
    const { key, element, name } = known;
    const href = element instanceof HTMLAnchorElement && element.href ? element.href : undefined;
    return { key, tag: element.localName, text: hasSecretContent(element) ? HIDDEN : textOf(element) || name, href };
  });
  return { total: visible.length - Math.min(limit, visible.length) + matches.length, matches };
}

export function textsOf(query: Query): string[] {
  const textOf = textReader(Number.POSITIVE_INFINITY);
  return matchesOf(query)
    .filter(isVisible)
    .map((element) => (hasSecretContent(element) ? HIDDEN : textOf(element)));
}

/** The controls that each chain matches, from one reading of the page. */
export function findControls(chains: Chain[]): (ControlFacts & { key: string })[][] {
  const search = new Search();
  return chains.map((chain) =>
    matchChain(search, chain).flatMap((element) => {
      const known = search.controls.get(element);
      return known ? { ...factsOf(known), key: known.key } : [];
    }),
  );
}
