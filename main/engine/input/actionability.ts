// Brings an element within reach of input, through every frame around it, or says what is in the way.
import { nameOf } from "../../contract/actions/result-parts";
import type { ActedElement } from "../../contract/actions/results";
import { ToolError } from "../../contract/errors";
import type { Landing } from "../injected/input/click-guard";
import type { Purpose } from "../injected/input/click-points";
import type { AimRequest, Obstacle } from "../injected/input/hit-test";
import type { IntendedAct } from "../injected/weighty/intended-act";
import type { Located } from "../locate/find-element";
import { DocumentGone, type MouseButton, type Point } from "../port";
import type { ActionContext } from "../run/action-context";
import { ELEMENT_MS, MOVING_ELEMENT_MS, RETRY_MS } from "../run/timeouts";
import { framesAround } from "../snapshot/read";
import type { Frame } from "../tabs/refs";
import { unlessNavigating } from "../wait/wait-for-navigation";
import { weighClick } from "../weighty/weigh";
import { type Modifier, sendMouse, withModifiers } from "./held-input";
import { closeLastFieldsPopup } from "./leave-field";
import { clickAt, distanceBetween } from "./mouse-moves";

export interface Reached {
  point: Point;
  element: ActedElement;
  intended?: IntendedAct;
}

type Attempt = Reached | { obstacle: Obstacle; frame: Frame; element: ActedElement };

/** First without scrolling; then in the middle, which clears most sticky bars; then at and near either edge, and back. */
const ALIGNMENTS = [undefined, "center", "end", "start", "low", "high", "center"] as const;

/** A menu within a menu takes a hover for each level, and scrolling may undo one. */
const MOST_HOVERS = 4;

/** Carries points of a frame into the tab's viewport, with the offset that this adds. */
async function throughFrames(
  context: ActionContext,
  frame: Frame,
  inner: Point[],
  purpose: Purpose,
): Promise<{ points: Point[]; offset: Point } | { obstacle: Obstacle; frame: Frame }> {
  let [points, offset] = [inner, { x: 0, y: 0 }];
  for (const { outer } of framesAround(frame)) {
    if (!outer) break;
    const through = await context.call(outer.frame, "aimThrough", outer.owner, points, purpose);
    if ("obstacle" in through) return { obstacle: through.obstacle, frame: outer.frame };
    points = through.points;
    offset = { x: offset.x + through.offset.x, y: offset.y + through.offset.y };
  }
  return { points, offset };
}

async function attempt(
  context: ActionContext,
  { frame, handle }: Located,
  { purpose, align, position }: Pick<AimRequest, "purpose" | "align" | "position">,
): Promise<Attempt> {
  const isWeighed = purpose === "click" && context.limits.weighty !== undefined;
  const request = { purpose, position, isWeighed, all: frame.outer !== undefined };
  let aim = await context.call(frame, "aim", handle, { ...request, align });
  if (purpose !== "look") context.allowInput(aim.origin);
  if ((align || purpose === "look") && frame.outer) {
    // Scrolling crosses processes late, and the browser routes a click by the last frame that it drew.
    await context.call(context.mainFrame, "nextFrames", 3);
    aim = await context.call(frame, "aim", handle, request);
  }
  const { element } = aim;
  if ("obstacle" in aim) return { obstacle: aim.obstacle, frame, element };
  const outer = await throughFrames(context, frame, aim.points, purpose);
  if ("obstacle" in outer) return { ...outer, element };
  element.rect.x += outer.offset.x;
  element.rect.y += outer.offset.y;
  const [point] = outer.points;
  return point ? { point, element, intended: aim.intended } : { obstacle: { code: "not_visible" }, frame, element };
}

async function explain(
  context: ActionContext,
  frame: Frame,
  { code, cover, reason }: Obstacle,
  what: string,
): Promise<ToolError> {
  const named = cover && (await context.call(frame, "nameCover", cover));
  const by = named ? context.show(frame, named.cover) : "";
  const wayOut = named?.closer ? `${context.show(frame, named.closer)} should close it` : "deal with that first";
  const messages = {
    covered: [`${what} is covered by ${by}`, wayOut],
    ambiguous: [`${what} is filled by other controls`, "click the one that you mean"],
    disabled: [`${what} is disabled: ${reason}`, "see what the page still needs"],
    not_visible: [`${what} is ${reason ?? "out of view"}`, "open or hover what shows it, or take a new snapshot"],
    unstable: [`${what} keeps moving`, "wait for it to stop, or give x and y"],
  } as const;
  const [message, advice] = messages[code];
  return new ToolError(code, message, advice);
}

/** The guards that a check arms in each frame say where the press went. */
async function disarm(context: ActionContext, frame: Frame): Promise<Landing[]> {
  const landings = framesAround(frame).map((each) =>
    context.call(each, "disarmGuard").catch((error): Landing => {
      // If the document has gone, the press must have arrived and caused that.
      if (error instanceof DocumentGone) return each === frame ? "hit" : "unseen";
      throw error;
    }),
  );
  return Promise.all(landings);
}

/** `position` is a point within the element, from its top left corner. Without it, the best point is found. */
export async function reach(
  context: ActionContext,
  located: Located,
  purpose: Purpose,
  position?: Point,
): Promise<Reached> {
  let start = Date.now();
  const hovered: Point[] = [];
  for (let round = 0; ; round++) {
    const result = await attempt(context, located, { purpose, align: ALIGNMENTS[round], position });
    if ("point" in result) return result;
    if (located.frame.outer) await disarm(context, located.frame);
    const { obstacle, frame, element } = result;
    if (obstacle.code === "covered" && purpose !== "look" && (await closeLastFieldsPopup(context))) start = Date.now();
    const outer = obstacle.hoverPoint && (await throughFrames(context, frame, [obstacle.hoverPoint], "hover"));
    const point = outer && "points" in outer ? outer.points[0] : undefined;
    const last = hovered.at(-1);
    if (point && hovered.length < MOST_HOVERS && !(last && distanceBetween(last, point) < 1)) {
      hovered.push(point);
      await sendMouse(context, [{ type: "move", ...point }]);
      [start, round] = [Date.now(), -1];
      continue;
    }
    // Scrolling would take what is hovered from under the pointer, before it has shown the element.
    if (point && last && obstacle.reason === "hidden") round = ALIGNMENTS.length;
    const isScrollable = obstacle.code === "covered" || obstacle.code === "not_visible";
    if (isScrollable && round < ALIGNMENTS.length - 1) continue;
    if (Date.now() - start > (obstacle.code === "unstable" ? MOVING_ELEMENT_MS : ELEMENT_MS)) {
      const error = await explain(context, frame, obstacle, nameOf(element));
      const isHiddenField = purpose === "enter" && obstacle.code === "not_visible";
      const standIn = isHiddenField && (await context.call(located.frame, "nameStandIn", located.handle));
      if (!standIn) throw error;
      const advice = `${context.show(located.frame, standIn)} beside it may have taken its place, so try that`;
      throw new ToolError(error.code, error.message, advice);
    }
    // The element may yet be enabled or stop moving, and then every alignment is tried afresh.
    if (!isScrollable) round = -1;
    await context.pause(RETRY_MS);
  }
}

const CLICK_TRIES = 4;

interface ClickOptions {
  button?: MouseButton | undefined;
  times?: number;
  modifiers?: Modifier[] | undefined;
  position?: Point | undefined;
  /** The click is the action's final input. */
  isLast: boolean;
}

/** Clicks, and makes sure that the press reached the element. */
export async function deliverClick(
  context: ActionContext,
  located: Located,
  { button = "left", times = 1, modifiers, position, isLast }: ClickOptions,
): Promise<{ element: ActedElement; landing: Landing }> {
  for (let tries = 1; ; tries++) {
    const { point, element, intended } = await reach(context, located, "click", position);
    await weighClick(context, located, { button, times, point }, intended).catch(async (error: unknown) => {
      await disarm(context, located.frame);
      throw error;
    });
    if (isLast) context.partial.acted ??= [element];
    const { outcome } = context;
    context.beginInput(located.frame);
    context.isDelivered = isLast;
    await withModifiers(context, modifiers, () => sendMouse(context, clickAt(point, button, times)));
    const landings = (await unlessNavigating(context, disarm(context, located.frame))) ?? ["hit"];
    const [landing = "hit"] = landings;
    if (landing !== "missed" && landing !== "unseen") return { element, landing };
    context.isDelivered = false;
    if (landings.includes("missed")) context.outcome = outcome;
    if (tries === CLICK_TRIES) {
      throw new ToolError(
        "unstable",
        `the page changed under the pointer each time, so ${nameOf(element)} was not clicked`,
        "take a new snapshot",
      );
    }
    await context.call(context.mainFrame, "nextFrames", 2 * tries);
  }
}

/** For an action that goes on to check what the click did. */
export async function clickOn(context: ActionContext, located: Located, options: ClickOptions): Promise<ActedElement> {
  return (await deliverClick(context, located, options)).element;
}
