// Says why a selector matched nothing, with enough to act on in the next call.

import { ToolError } from "../../contract/errors";
import type { Chain } from "../../contract/selectors/chain";
import { counted } from "../../contract/text";
import { refuseIfPdf } from "../documents/read-pdfs";
import type { Miss } from "../injected/locate/nearest-guesses";
import type { ActionContext } from "../run/action-context";
import { unlessFrameFails } from "../run/timeouts";
import type { Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { framesBelow, type Scope, scopeOf, showChain } from "./match-selector";
import { otherTabMatching } from "./other-tab";

type ShownMiss = Omit<Miss, "nearest"> & { nearest: string[] };

/** Of the document in which the chain came furthest, with its keys made refs. */
async function closestMiss(context: ActionContext, scope: Scope): Promise<ShownMiss | undefined> {
  const missIn = async (frame: Frame): Promise<(Miss & { frame: Frame })[]> => {
    const miss = await unlessFrameFails(context.call(frame, "explainMiss", scope.query));
    return miss ? [{ ...miss, frame }] : [];
  };
  const misses = (await Promise.all([scope.frame, ...(await framesBelow(context, scope))].map(missIn))).flat();
  const [best] = misses.sort(
    (a, b) => b.linksMatched - a.linksMatched || b.hidden - a.hidden || b.likeness - a.likeness,
  );
  return best && { ...best, nearest: best.nearest.map((name) => context.show(best.frame, name)) };
}

/** Such as `; nearest: [e4] button "Save"`, or nothing. */
export async function nearestTo(context: ActionContext, chain: Chain): Promise<string> {
  return nearestNote(await closestMiss(context, await scopeOf(context, chain)));
}

function nearestNote(miss: ShownMiss | undefined): string {
  return miss?.nearest.length ? `; nearest: ${miss.nearest.join("; ")}` : "";
}

function whereItEnded(whole: Chain, { query: { chain }, isLast }: Scope, miss: ShownMiss | undefined): string {
  const matched = miss?.linksMatched ?? 0;
  const failed = chain.slice(matched, matched + 1);
  if (failed.length === 0 && !isLast) return `the frame ${showChain(chain)} has not loaded`;
  if (miss && matched > 0 && failed.length > 0) {
    return `${showChain(chain.slice(0, matched))} matches ${counted(miss.left, "element")}, but then ${showChain(failed)} matches nothing`;
  }
  const inFrame = whole[0] === chain[0] ? "" : " in that frame";
  return `nothing${inFrame} matches ${showChain(failed.length > 0 ? failed : chain)}`;
}

function adviceOn(miss: ShownMiss | undefined, otherTab: Tab | undefined): string {
  if (otherTab) return `tab ${otherTab.id} has a match, so give tabId ${otherTab.id} if that tab is meant`;
  if (miss?.endsAtFrame) return "to look inside a frame, add >> frame=content after it";
  return miss?.nearest.length ? "use a ref if one is meant" : "take a snapshot, or wait for it";
}

export async function notFound(context: ActionContext, chain: Chain): Promise<ToolError> {
  await refuseIfPdf(context);
  const scope = await scopeOf(context, chain);
  const miss = await closestMiss(context, scope);
  const hidden = miss?.hidden ? `, apart from ${counted(miss.hidden, "hidden element")}` : "";
  const advice = adviceOn(miss, await otherTabMatching(context, chain));
  return new ToolError("not_found", `${whereItEnded(chain, scope, miss)}${hidden}${nearestNote(miss)}`, advice);
}
