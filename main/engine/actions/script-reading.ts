// What a script reads between its actions. Each is one look: the script does the waiting.

import type { ActionParams } from "../../contract/actions/params";
import type { ActionResult, Rect } from "../../contract/actions/results";
import { ToolError } from "../../contract/errors";
import { redact } from "../../contract/secrets/redact";
import { parseSelector } from "../../contract/selectors/parse";
import { refuseIfPdf, textOfPdf } from "../documents/read-pdfs";
import type { ElementHandle } from "../injected/identity/handles";
import type { Query } from "../injected/locate/queries";
import { notFound } from "../locate/explain-miss";
import { innerFrames } from "../locate/frames";
import { askAboutMatches, matchOne } from "../locate/match-selector";
import type { ActionContext } from "../run/action-context";
import { NAVIGATION_MS, unlessFrameFails } from "../run/timeouts";
import { documentOf, type Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { unlessNavigating, waitForNavigation } from "../wait/wait-for-navigation";
import { networkLog } from "./debug";

type Matches = Omit<ActionResult<"read_matches">, "quietMs">;

function quietMsOf({ requests, navigation }: Tab): number {
  const now = Date.now();
  // An older request with no answer is a long poll.
  const isOpen = requests.log.some(({ status, error, ts }) => !status && !error && now - ts < NAVIGATION_MS);
  return isOpen || navigation.expectedUntil ? 0 : now - Math.max(navigation.committedAt, requests.log.at(-1)?.ts ?? 0);
}

async function onSteadyPage<Result>(context: ActionContext, read: () => Promise<Result>): Promise<Result> {
  for (;;) {
    await waitForNavigation(context);
    const result = await unlessNavigating(context, read());
    if (result) return result;
  }
}

async function inViewport(context: ActionContext, { outer }: Frame, boxes: (Rect | null)[]): Promise<(Rect | null)[]> {
  if (!outer) return boxes;
  const { x, y } = await context.call(outer.frame, "frameOrigin", outer.owner);
  return inViewport(
    context,
    outer.frame,
    boxes.map((box) => box && { ...box, x: box.x + x, y: box.y + y }),
  );
}

export async function readMatches(
  context: ActionContext,
  { selector, property, name = "", one, required }: ActionParams<"read_matches">,
): Promise<ActionResult<"read_matches">> {
  const chain = parseSelector(selector);
  async function read(frame: Frame, which: Query | ElementHandle): Promise<Matches> {
    const { count, values } = await context.call(frame, "readMatches", which, property, name);
    const mayBePdf =
      (property === "innerText" || property === "textContent") && count === 1 && !String(values[0]).trim();
    const pdfText = mayBePdf && (await textOfPdf(context, frame));
    if (pdfText) return { count, values: [pdfText] };
    return { count, values: property === "box" ? await inViewport(context, frame, values as Rect[]) : values };
  }
  const answers = await onSteadyPage(context, async () => {
    if (!one) return askAboutMatches(context, chain, read, ({ count }) => count > 0);
    const found = await matchOne(context, chain);
    return found ? [await read(found.frame, found.handle)] : [];
  });
  const count = answers.reduce((sum, answer) => sum + answer.count, 0);
  // A path leads to an element only within its own document.
  if (property === "path" && answers.filter((answer) => answer.count > 0).length > 1)
    throw new ToolError("ambiguous", "the matches are in several frames", "choose one with frameLocator()");
  if (count === 0) await refuseIfPdf(context);
  if (required && count === 0) throw await notFound(context, chain);
  return { count, values: answers.flatMap(({ values }) => values), quietMs: quietMsOf(context.tab) };
}

export async function readEvents(
  context: ActionContext,
  { withRequests }: ActionParams<"read_events">,
): Promise<ActionResult<"read_events">> {
  const { tab } = context;
  const { url, page, committedAt, parsedAt, isLoaded, expectedUntil } = tab.navigation;
  const now = Date.now();
  const { entries } = withRequests ? await networkLog(context) : { entries: [] };
  return {
    effects: { notices: tab.takeNotices() },
    quietMs: quietMsOf(tab),
    page: {
      url,
      status: page?.status,
      ageMs: now - committedAt,
      isParsed: parsedAt !== undefined && !expectedUntil,
      isLoaded: isLoaded && !expectedUntil,
    },
    dialog: tab.dialog,
    // Without `debug` an agent is not shown requests, so it must not learn their credentials here.
    requests: entries.map(({ id, method, url, status, type, ts }) => ({
      id,
      method,
      url: redact(url),
      status,
      type,
      ts,
      ageMs: now - ts,
    })),
  };
}

export function readFrames(context: ActionContext): Promise<ActionResult<"read_frames">> {
  const { refs } = context.group;
  const describe = async (frame: Frame): Promise<ActionResult<"read_frames">["frames"]> => {
    if (!frame.outer || !("key" in frame.outer.owner)) return [];
    const { frame: outer, owner } = frame.outer;
    refs.noteDocument(documentOf(owner.key), context.tab.id, outer);
    const { url } = await context.call(frame, "about");
    const { attributes } = await context.call(outer, "attributes", owner);
    return [{ selector: refs.refFor(owner.key), name: attributes.name ?? attributes.id ?? "", url }];
  };
  return onSteadyPage(context, async () => {
    const frames = await innerFrames(context, context.mainFrame);
    const described = await Promise.all(frames.map((frame) => unlessFrameFails(describe(frame))));
    return { frames: described.flatMap((each) => each ?? []) };
  });
}

export function readActivity(
  context: ActionContext,
  { ms }: ActionParams<"read_activity">,
): Promise<ActionResult<"read_activity">> {
  const { tab, group, mainFrame } = context;
  // A popup and its opener can reach into each other.
  const hasPartner = [...group.tabs.values()].some((other) => other.opener === tab || other === tab.opener);
  return onSteadyPage(context, async () => {
    if (hasPartner || tab.downloads.size > 0 || tab.requests.isAnyOpen || !tab.navigation.isLoaded)
      return { mayChange: true };
    const frames = [mainFrame, ...(await innerFrames(context, mainFrame))];
    const answers = await Promise.all(
      frames.map((frame) => unlessFrameFails(context.call(frame, "mayChangeWithin", ms))),
    );
    return { mayChange: tab.requests.isAnyOpen || answers.some((answer) => answer !== false) };
  });
}
