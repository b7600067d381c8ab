// Stops an action before a weighty act that the person has not allowed. Every kind of input comes through here.

import type { Dialog } from "../../contract/actions/effects";
import type { ActedElement } from "../../contract/actions/results";
import { noteOfAct } from "../../contract/actions/step-notes";
import { ApprovalNeeded, ToolError } from "../../contract/errors";
import { siteOf } from "../../contract/sites";
import { oneLine, shorten } from "../../contract/text";
import { type Evidence, isGranted, type Weight, type WeightyAct } from "../../contract/weighty";
import type { IntendedAct } from "../injected/weighty/intended-act";
import { chordInputs } from "../input/keys";
import { type Located, locateAt } from "../locate/find-element";
import { pictureBefore } from "../pictures/step-picture";
import type { Point } from "../point";
import type { MouseButton } from "../port";
import type { ActionContext } from "../run/action-context";
import type { Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { amountsIn, figureOf } from "./amounts";
import { pictureOf, wordsOf } from "./evidence";
import type { ActFacts, Gesture } from "./facts";
import { particularsOf } from "./particulars";
import { guessWeight, guessWeightOfDialog } from "./weight-guesses";

/** Where a control stands. A page's dialog may confirm what the page began, and a `confirm()` either of them. */
const DEPTH = { page: 0, dialog: 1, native: 2 };
const CONFIRMATION_MS = 10 * 60_000;

/** The act that a tab's last press made, if it was weighty. `shown` is the text of its document before that. */
const lastActs = new WeakMap<Tab, { act: WeightyAct; depth: number; commits: number; until: number; shown: string }>();

/** How a control is worked, where that makes it another act. */
interface Manner {
  /** What is about to be typed or chosen. */
  value?: string | undefined;
  times?: number;
  dropped?: ActedElement | undefined;
}

interface Control {
  frame: Frame;
  intended: IntendedAct;
}

const carriedApprovals = new WeakMap<ActionContext, string>();

/** For an act that takes two calls, as a press and its release do: the second goes by what the first was allowed. */
export function carryApproval(context: ActionContext, fingerprint: string): void {
  carriedApprovals.set(context, fingerprint);
}

function valuesOf({ particulars }: Evidence, ...labels: string[]): string[] {
  return particulars.flatMap(({ label, value }) => (labels.includes(label) ? value : []));
}

function figuresOf(act: Evidence): string[] {
  const values = valuesOf(act, "Amount");
  return values.flatMap((value) => (amountsIn(value).length > 0 ? amountsIn(value) : value)).map(figureOf);
}

/** Whether this only confirms the act before it, and names no other sum or person. */
function confirmsLastAct(tab: Tab, act: WeightyAct, depth: number, facts?: ActFacts): boolean {
  const last = lastActs.get(tab);
  if (!last || depth <= last.depth || last.commits !== tab.navigation.commits || Date.now() > last.until) return false;
  // A chat or a toolbar floats over the page as a dialog does, but that act did not bring it up.
  if (facts && [facts.name, ...(facts.lines ?? [])].every((line) => last.shown.includes(line.toLowerCase())))
    return false;
  if (facts?.fields?.some(({ type, value }) => type === "box" && value) && act.weight === "send") return false;
  const known = JSON.stringify([last.act.particulars, last.act.around]);
  return (
    (act.weight === last.act.weight || act.weight === "final") &&
    figuresOf(act).every((figure) => figuresOf(last.act).includes(figure)) &&
    valuesOf(act, "Recipient", "Address").every((value) => known.includes(value))
  );
}

export function scopeOf(
  { tab }: ActionContext,
  weight: Weight,
  url: string,
): Pick<WeightyAct, "weight" | "site" | "frameSite"> {
  const site = siteOf(tab.navigation.url);
  return { weight, site, frameSite: siteOf(url) === site ? undefined : siteOf(url) || undefined };
}

async function admit(context: ActionContext, act: WeightyAct, depth: number, control?: Control): Promise<void> {
  const { tab, limits } = context;
  if (!limits.weighty) return;
  // The person is asked only before any input, so an approval that meets its act after some has been spent.
  const isUntouched = context.outcome === "not_done";
  const isApproved = isUntouched && [limits.weighty.approved, carriedApprovals.get(context)].includes(act.fingerprint);
  const confirms = confirmsLastAct(tab, act, depth, control?.intended.facts);
  if (isApproved || confirms || isGranted(limits.weighty, act)) {
    if (control && !isApproved) await pictureBefore(context, control.frame, control.intended.control);
    context.note(noteOfAct(act, confirms || carriedApprovals.get(context) === act.fingerprint));
    const text = isApproved && control && depth === DEPTH.page ? await context.call(control.frame, "shownText") : "";
    const until = Date.now() + CONFIRMATION_MS;
    lastActs.set(tab, { act, depth, commits: tab.navigation.commits, until, shown: oneLine(text).toLowerCase() });
    return;
  }
  if (isUntouched) {
    const picture = control && (await pictureOf(context, control.frame, control.intended));
    throw new ApprovalNeeded(act.site, { ...act, picture });
  }
  // An approved action is run again from its start, which would repeat the input so far.
  throw new ToolError(
    "needs_approval",
    `the input so far was given, but the person must approve before you ${act.summary}`,
    "do that in a call of its own, and they will be asked",
  );
}

function summaryOf({ gesture, kind, name, choice }: ActFacts, { dropped }: Manner): string {
  const control = name ? `“${shorten(name, 80)}”` : "an unnamed control";
  if (gesture === "drop") return `drop ${dropped?.name ? `“${shorten(dropped.name, 80)}”` : "something"} on ${control}`;
  if (gesture === "erase") return `press Delete on ${control}`;
  if (kind === "select") return `choose “${shorten(choice ?? "", 80)}” in ${control}`;
  if (kind === "toggle") return `turn ${choice === "true" ? "on" : "off"} ${control}`;
  return kind === "field" || kind === "box" ? `submit what is in ${control}` : `press ${control}`;
}

async function weightyActOf(
  context: ActionContext,
  frame: Frame,
  intended: IntendedAct,
  manner: Manner = {},
): Promise<WeightyAct | undefined> {
  const { facts, url } = intended;
  const samples = context.limits.weighty?.samples;
  if (samples && url.startsWith(`${samples}/`)) return undefined;
  const weight = facts.kind === "frame" ? "unseen" : guessWeight(facts);
  if (!weight) return undefined;
  const { times = 1, dropped } = manner;
  const words = await wordsOf(context, frame, intended, weight);
  return {
    ...scopeOf(context, weight, url),
    ...words,
    fingerprint: JSON.stringify([words.fingerprint, weight, times, dropped?.name, dropped?.context]),
    summary: summaryOf(facts, manner) + (times > 1 ? ` ${times} times` : ""),
    control: { role: facts.kind, name: facts.name },
  };
}

/** Resolves only if the act is harmless or allowed. It gives the act if that is weighty. */
export async function weigh(
  context: ActionContext,
  frame: Frame,
  intended: IntendedAct | undefined,
  manner?: Manner,
): Promise<WeightyAct | undefined> {
  const act = intended && (await weightyActOf(context, frame, intended, manner));
  if (intended && act) {
    await admit(context, act, intended.facts.inDialog ? DEPTH.dialog : DEPTH.page, { frame, intended });
  } else if (!intended?.facts.inDialog) lastActs.delete(context.tab);
  return act;
}

export async function weighInput(
  context: ActionContext,
  { frame, handle }: Located,
  gesture: Gesture,
  manner: Manner = {},
): Promise<WeightyAct | undefined> {
  if (!context.limits.weighty) return undefined;
  return weigh(context, frame, await context.call(frame, "intendedAct", handle, gesture, manner.value ?? null), manner);
}

/** Given what the hit test found, an ordinary click costs no round trip. */
export async function weighClick(
  context: ActionContext,
  target: Located,
  { button, times = 1, point }: { button: MouseButton | undefined; times?: number; point: Point },
  intended?: IntendedAct,
): Promise<WeightyAct | undefined> {
  // The menu that it opens is about something else than the last act.
  if (button === "right") return void lastActs.delete(context.tab);
  const inner = intended ? intended.facts.kind === "frame" && (await locateAt(context, point)) : target;
  return inner ? weighInput(context, inner, "press", { times }) : weigh(context, target.frame, intended, { times });
}

/**
 * `worksSource` is for a drag that may work the control where it begins: one that ends there is a click, and one to a
 * mere point may slide a handle that confirms.
 */
export async function weighDrag(
  context: ActionContext,
  source: Located,
  destination: Located | undefined,
  worksSource: boolean,
  dropped: ActedElement | undefined,
): Promise<void> {
  if (worksSource && (await weighInput(context, source, "press"))) return;
  if (destination) await weighInput(context, destination, "drop", { dropped });
}

/** What was typed may have changed the total, or brought up a Send button. `before` is the act as it was allowed. */
export async function weighAfterTyping(
  context: ActionContext,
  { frame, handle }: Located,
  before?: WeightyAct,
): Promise<void> {
  if (!context.limits.weighty) return;
  // A field that the page has replaced leaves nothing to judge but what was judged already.
  const intended = await context.call(frame, "intendedAct", handle, "enter", null).catch(() => undefined);
  const act = intended && (await weightyActOf(context, frame, intended));
  if (!act || (act.weight === before?.weight && figuresOf(act).join() === figuresOf(before).join())) return;
  await admit(context, act, DEPTH.page);
}

export async function weighKey(
  context: ActionContext,
  focus: Located | undefined,
  chord: string,
  times = 1,
): Promise<WeightyAct | undefined> {
  const last = chordInputs(chord).findLast((input) => input.type === "down");
  if (!context.limits.weighty || !last || last.type === "insert") return undefined;
  const { key, modifiers } = last;
  const frame = focus?.frame ?? context.mainFrame;
  if (key === "Escape") lastActs.delete(context.tab);
  const isEnter = /^(Enter|\r|\n)$/.test(key);
  if (modifiers.includes("Alt") && /^\S$/.test(key)) {
    return weigh(context, frame, await context.call(frame, "intendedByAccessKey", key.toLowerCase()));
  }
  if (focus && (isEnter || key === " " || key === "Delete")) {
    const sends = modifiers.includes("Control") || modifiers.includes("Meta");
    const gesture = isEnter ? (sends ? "send" : "enter") : key === " " ? "press" : "erase";
    const intended = await context.call(frame, "intendedAct", focus.handle, gesture, null);
    const breaksLine = intended.facts.kind === "box" && !sends && modifiers.includes("Shift");
    if (!breaksLine) return weigh(context, frame, intended, { times });
  }
  return undefined;
}

export function wordsOfDialog({ message }: Dialog, url: string): Evidence {
  const lines = message.split("\n").map((line) => shorten(oneLine(line), 2000));
  const facts: ActFacts = {
    gesture: "press",
    kind: "button",
    name: "",
    page: "",
    row: lines.join(" "),
    lines,
    inDialog: true,
  };
  return particularsOf(facts, url);
}

export async function weighDialog(context: ActionContext, dialog: Dialog): Promise<void> {
  const { url } = context.tab.navigation;
  const weight = context.limits.weighty && guessWeightOfDialog(dialog);
  if (!weight) return;
  const summary = "accept the page's question";
  await admit(context, { ...scopeOf(context, weight, url), ...wordsOfDialog(dialog, url), summary }, DEPTH.native);
}

/** A script can press anything, and no reading of it tells what it will. `url` is that of its frame. */
export function weighScript(context: ActionContext, url: string, code: string): Promise<void> {
  const words = { particulars: [], around: "", fingerprint: JSON.stringify([context.tab.navigation.url, url, code]) };
  return admit(context, { ...scopeOf(context, "script", url), ...words, summary: "run a script" }, DEPTH.page);
}
