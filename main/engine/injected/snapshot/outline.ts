// Reads a document, or one element of it, as lines.

import type { Line } from "../../../contract/actions/lines";
import { oneLine } from "../../../contract/text";
import { isAncestorOf, shadowOf } from "../dom-tree";
import { DOCUMENT_KEY, forgetUnused, type Known, register } from "../identity/registry";
import { pdfShown } from "../pdfs";
import { topModal } from "../visibility/modals";
import { logMutations } from "../wait/mutation-log";
import { growthOfText, type ReportedGrowth } from "../wait/page-activity";
import { buildLines } from "./build-lines";
import { guessHumanCheck } from "./human-check-guesses";
import type { LineBuffer, Scope } from "./line-buffer";
import { type PackedLine, packLine } from "./packed-lines";
import { BREAK } from "./tokens";
import { isAsRead, watchFrom } from "./unchanged";
import { walk } from "./walk";
import type { WalkOptions } from "./walk-context";

/** `Each` is `Line` once the engine has unpacked it. */
export interface PageOutline<Each = PackedLine> {
  document: string;
  url: string;
  title: string;
  lines: Each[];
  busySigns: number;
  /** Those of them that lie behind a modal. */
  coveredSigns: number;
  growth?: ReportedGrowth;
  asksToSignIn: boolean;
  humanCheck?: string | undefined;
  /** The page may have closed shadow roots that only the browser can open; `takePossibleHosts` has them. */
  hasPossibleHosts: boolean;
  /** Names a reading that the page is being watched from. */
  id?: string;
}

const LONGEST_CARD = 200;
/** Fewer elements are walked in about the time that it takes to learn that they have not changed. */
const LARGE_PAGE = 500;
let possibleHosts: Element[] = [];

export function takePossibleHosts(): Element[] {
  const hosts = possibleHosts.filter((host) => !shadowOf(host));
  possibleHosts = [];
  return hosts;
}

/** Walks the whole page and gives each control its key. */
export function walkPage(options: WalkOptions): { buffer: LineBuffer; known: Known[] } {
  const buffer = walk(document.documentElement ?? document.createElement("html"), options);
  const known = register(buffer);
  const { writer } = buffer;
  for (const [index, { part, card, address }] of buffer.controls.entries()) {
    part.key = known[index]?.key;
    if (card && !address) writer.joinLines(card.firstToken, card.endToken, LONGEST_CARD);
  }
  possibleHosts = possibleHosts.concat(buffer.possibleHosts);
  if (!options.plain) forgetUnused(known.length);
  return { buffer, known };
}

function linesOf({ writer }: LineBuffer, scope: Scope): Line[] {
  return buildLines(writer.tokens.slice(scope.firstToken, scope.endToken));
}

/** An open modal comes first. */
function allLines(buffer: LineBuffer): Line[] {
  const { tokens } = buffer.writer;
  const modal = topModal(buffer);
  if (!modal) return buildLines(tokens);
  const behind = buildLines(tokens.toSpliced(modal.firstToken, modal.endToken - modal.firstToken, BREAK));
  return linesOf(buffer, modal).concat(behind.length > 0 ? [{ kind: "behindModal" }] : [], behind);
}

function countCoveredSigns(buffer: LineBuffer): number {
  const modal = buffer.busySigns.length > 0 && topModal(buffer);
  return modal ? buffer.busySigns.filter((sign) => !isAncestorOf(modal.element, sign)).length : 0;
}

/** A list that fills a tall page but draws only the rows in view would otherwise look complete. */
function hasUndrawnRows(buffer: LineBuffer): boolean {
  const root = document.scrollingElement;
  if (!root || root.scrollHeight < innerHeight * 5 || buffer.texts.length > root.scrollHeight / 200) return false;
  return root.scrollHeight - root.scrollTop - innerHeight > innerHeight;
}

function linesFor(buffer: LineBuffer, plain?: boolean, within?: Element): Line[] {
  const pdf = pdfShown();
  if (pdf) return [pdf];
  const control = within && buffer.controls.find(({ scope }) => scope.element === within);
  if (control?.isMereWrapper) buffer.writer.tokens[control.slot] = "";
  if (control) return linesOf(buffer, control.scope);
  const lines = allLines(buffer);
  if (!plain && hasUndrawnRows(buffer)) lines.push({ kind: "pageGoesOn" });
  return lines;
}

export function outline(options: { plain?: boolean; within?: Element; watches?: boolean }): PageOutline {
  const { plain, within, watches } = options;
  // Before the walk, during which no text can arrive.
  const growth = growthOfText();
  const { buffer } = walkPage({ plain, wanted: within && new Set([within]) });
  logMutations([document, ...buffer.shadowRoots]);
  return {
    document: DOCUMENT_KEY,
    url: location.href,
    title: oneLine(document.title),
    lines: linesFor(buffer, plain, within).map(packLine),
    busySigns: buffer.busySigns.length,
    coveredSigns: countCoveredSigns(buffer),
    growth,
    asksToSignIn: buffer.asksToSignIn,
    humanCheck: guessHumanCheck(),
    hasPossibleHosts: possibleHosts.length > 0,
    id: watches ? watchFrom(buffer) : undefined,
  };
}

/** A small page's outline. Of a large one, whether it is as the reading with this id found it. */
export function glance(id: string | null): PageOutline | { url: string; isAsRead: boolean } {
  const isLarge = document.getElementsByTagName("*").item(LARGE_PAGE) !== null;
  return isLarge ? { url: location.href, isAsRead: isAsRead(id) } : outline({});
}
