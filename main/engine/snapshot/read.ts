import type { Line, LineOf } from "../../contract/actions/lines";
import { verdictFor } from "../../contract/sites";
import type { ElementHandle } from "../injected/identity/handles";
import type { PageOutline } from "../injected/snapshot/outline";
import type { ReportedGrowth } from "../injected/wait/page-activity";
import type { ActionContext } from "../run/action-context";
import { unlessFrameFails } from "../run/timeouts";
import { offerOfSecrets } from "../secrets/offer";
import type { HumanChecks } from "../tabs/human-check-notice";
import type { Frame } from "../tabs/refs";
import { finishReading, readMainFrame } from "./reuse";

export interface Growth extends ReportedGrowth {
  grewAt: number;
}

export interface Outline {
  url: string;
  title: string;
  lines: Line[];
  busySigns: number;
  /** Those of them that lie behind a modal of the same document. */
  coveredSigns: number;
  /** Of each frame whose text has grown since its last input. */
  growths: Growth[];
  humanChecks?: HumanChecks;
}

export interface ReadOptions {
  plain?: boolean;
  frame?: Frame;
  within?: ElementHandle;
}

const DEEPEST_FRAME = 8;

export async function enterFrame(
  context: ActionContext,
  frame: Frame,
  owner: ElementHandle,
): Promise<Frame | undefined> {
  const id = await context.port.frameWithin(frame.id, owner);
  return id === undefined ? undefined : { id, outer: { frame, owner } };
}

/** The frame, then those around it. */
export function framesAround(frame: Frame): Frame[] {
  return frame.outer ? [frame, ...framesAround(frame.outer.frame)] : [frame];
}

async function linesOfFrame(
  context: ActionContext,
  outer: Frame,
  line: LineOf<"frame">,
  plain: boolean,
): Promise<Pick<Outline, "lines" | "busySigns" | "growths" | "humanChecks">> {
  const read = async (): Promise<Outline | undefined> => {
    const frame = await enterFrame(context, outer, { key: line.control.key ?? "" });
    return frame && framesAround(frame).length <= DEEPEST_FRAME ? readOutline(context, { frame, plain }) : undefined;
  };
  const inner = await unlessFrameFails(read());
  const isShown =
    inner && !inner.url.startsWith("chrome-error:") && verdictFor(context.limits.sites, inner.url) !== "block";
  if (!isShown) {
    const why = !inner ? "unresponsive" : inner.url.startsWith("chrome-error:") ? "failed" : "blocked";
    context.unreadFrames.set(line.control.key ?? "", { outer, why });
  }
  if (plain) return isShown ? inner : { lines: [], busySigns: 0, growths: [] };
  if (isShown && inner.lines.length > 0)
    return { ...inner, lines: [line, ...inner.lines, { kind: "end", role: "frame" }] };
  const unread = isShown ? "empty" : inner ? "failed" : "unresponsive";
  return { lines: [{ ...line, unread }], busySigns: 0, growths: [] };
}

/** Reads a frame's outline, with those of the frames inside it in their places. */
export async function readOutline(context: ActionContext, options: ReadOptions = {}): Promise<Outline> {
  const { plain = false, frame = context.mainFrame, within = null } = options;
  const walk = (): Promise<PageOutline> => context.call(frame, "outline", plain, within);
  const isWhole = !plain && !within && !frame.outer;
  const page = await (isWhole ? readMainFrame(context) : finishReading(context, frame, await walk(), walk));
  context.group.refs.noteDocument(page.document, context.tab.id, frame);
  const { url, title, busySigns, coveredSigns } = page;
  const growths = page.growth ? [{ ...page.growth, grewAt: page.readAt - page.growth.quietMs }] : [];
  const offer = page.asksToSignIn && !within ? offerOfSecrets(context, url) : [];
  const lines = offer.length > 0 ? offer.concat(page.lines) : page.lines;
  if (!frame.outer) context.tab.handleEvent({ type: "titled", title });
  for (const line of lines) if (line.kind === "pdf") line.frame = frame.id;
  const owners = lines.filter((line) => line.kind === "frame");
  const humanChecks = { own: page.humanCheck, inFrames: undefined };
  if (owners.length === 0) return { url, title, lines, busySigns, coveredSigns, growths, humanChecks };

  const frames = await Promise.all(owners.map((owner) => linesOfFrame(context, frame, owner, plain)));
  const inner = new Map<Line, Line[] | undefined>(owners.map((owner, index) => [owner, frames[index]?.lines]));
  return {
    url,
    title,
    lines: lines.flatMap((line) => inner.get(line) ?? line),
    busySigns: frames.reduce((sum, part) => sum + part.busySigns, busySigns),
    coveredSigns,
    growths: growths.concat(frames.flatMap((part) => part.growths)),
    humanChecks: {
      ...humanChecks,
      inFrames: frames.map(({ humanChecks }) => humanChecks?.own ?? humanChecks?.inFrames).find(Boolean),
    },
  };
}
