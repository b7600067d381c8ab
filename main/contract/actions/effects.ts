// What an action brought about. It stays data until a tool presents it, so no page can imitate it.
import { z } from "zod";
import { BrowserPrompt } from "./browser-prompts";
import { Line } from "./lines";

export const Dialog = z.object({
  kind: z.enum(["alert", "confirm", "prompt", "beforeunload"]),
  message: z.string(),
  defaultText: z.string(),
});
export type Dialog = z.infer<typeof Dialog>;

/** `status` is the HTTP status of the response that brought the page. */
export const PageInfo = z.object({ url: z.string(), title: z.string(), status: z.number().optional() });
export type PageInfo = z.infer<typeof PageInfo>;

/** The lines that fit a reply, and how many more there are. */
export const Excerpt = z.object({ lines: z.array(Line), more: z.number() });
export type Excerpt = z.infer<typeof Excerpt>;

/** Something that happened in a tab and that a snapshot does not show. */
export const Notice = z.discriminatedUnion("type", [
  /** `refusal` says why the new tab was kept from loading. `look`, here and below, is the start of a document. */
  PageInfo.extend({
    type: z.literal("tabOpened"),
    tabId: z.number(),
    refusal: z.string().optional(),
    look: Excerpt.optional(),
  }),
  z.object({ type: z.literal("tabClosed"), tabId: z.number() }),
  /** The browser had closed, and these tabs took the place of the group's old ones. */
  z.object({ type: z.literal("tabsReopened"), tabIds: z.array(z.number()), notLoaded: z.array(z.number()).optional() }),
  z.object({
    type: z.literal("download"),
    name: z.string(),
    state: z.enum(["started", "saved", "failed"]),
    path: z.string().optional(),
    look: Excerpt.optional(),
  }),
  z.object({ type: z.literal("popupBlocked"), url: z.string() }),
  z.object({ type: z.literal("popupClosed"), tabId: z.number() }),
  z.object({ type: z.literal("browserPrompt"), prompt: BrowserPrompt }),
  /** `isAfterRequest`: the action had reached the site by then, so a "no" may come too late to call it off. */
  z.object({ type: z.literal("dialogWaiting"), dialog: Dialog, isAfterRequest: z.boolean().optional() }),
  z.object({ type: z.literal("alertDismissed"), message: z.string() }),
  z.object({ type: z.literal("fileChooser") }),
  /** The element got the press of a click, and was gone or covered by the release. */
  z.object({ type: z.literal("pressOnly"), element: z.string() }),
  z.object({
    type: z.literal("requestFailed"),
    method: z.string(),
    url: z.string(),
    status: z.number().optional(),
    error: z.string().optional(),
    /** It went to another site than the page's. */
    isThirdParty: z.boolean().optional(),
    /** The page then asked the same address again, with success. */
    wasRetried: z.boolean().optional(),
  }),
  /** The browser's own validation kept a form from being sent. `field` names the field, with its ref. */
  z.object({ type: z.literal("formInvalid"), field: z.string(), message: z.string() }),
  /** A message that came and went while the action was awaited. */
  z.object({ type: z.literal("shownBriefly"), text: z.string() }),
  /** A phrase of a field, from `start` to `end` of `text`, which has the words around it too. */
  z.object({ type: z.literal(["selected", "edited"]), text: z.string(), start: z.number(), end: z.number() }),
  /** A field that takes its value when it is left still has the focus. */
  z.object({ type: z.literal("notLeft"), field: z.string() }),
  /** A field took a text whole, and the page then added to it. */
  z.object({ type: z.literal("reformatted"), field: z.string() }),
  /** The first of the tools that the page offers, and how many more it has. */
  z.object({ type: z.literal("webMcpTools"), names: z.array(z.string()), more: z.number() }),
  z.object({ type: z.literal("webMcpFormFilled") }),
  /** A guess. `maker` is empty for a check that is known only by its shape. */
  z.object({ type: z.literal("humanCheck"), maker: z.string() }),
  /** What an executor could not do as a person's input would, in its own words. */
  z.object({ type: z.literal("executorLimit"), text: z.string() }),
]);
export type Notice = z.infer<typeof Notice>;

/** A frame in which a search or a wait could not look. One that `failed` to load has no content. */
export const UnreadFrame = z.object({ name: z.string(), why: z.enum(["unresponsive", "blocked", "failed"]) });
export type UnreadFrame = z.infer<typeof UnreadFrame>;

const Point = z.object({ x: z.number(), y: z.number() });

/** The place is named by at most one of `lines`, or by a point in the viewport. With neither, it is the page. */
const LookChange = z.object({ lines: z.array(Line), at: Point.optional(), what: z.array(z.string()) });
export type LookChange = z.infer<typeof LookChange>;

const Look = z.object({
  changes: z.array(LookChange),
  more: z.number(),
  /** All of the page could be compared, so no changes means that there were none. */
  isComplete: z.boolean(),
  /** A PNG of an area of the viewport. */
  picture: z.object({ base64: z.string(), area: Point.extend({ width: z.number(), height: z.number() }) }).optional(),
});
export type Look = z.infer<typeof Look>;

export const Effects = z.object({
  /** Where the tab has gone. Without `isNewDocument`, only the address changed. */
  navigation: PageInfo.extend({ isNewDocument: z.boolean() }).optional(),
  notices: z.array(Notice),
  /** New and changed lines, or the first look at a new document. */
  added: Excerpt.optional(),
  removed: Excerpt.optional(),
  /** The page was still at work when the wait for it ended. */
  isBusy: z.boolean().optional(),
  /** Text was still arriving by then. */
  isStreaming: z.boolean().optional(),
  /** Compared only when the rest tells of no change. */
  look: Look.optional(),
});
export type Effects = z.infer<typeof Effects>;

export function hasChanges({ navigation, notices, added, removed }: Effects): boolean {
  return notices.length > 0 || [navigation, added, removed].some(Boolean);
}

export function noticesOf<Type extends Notice["type"]>(
  effects: Effects | undefined,
  type: Type,
): Extract<Notice, { type: Type }>[] {
  return effects?.notices.filter((notice): notice is Extract<Notice, { type: Type }> => notice.type === type) ?? [];
}

/** The effects in the result of any tool, if it has them. */
export function effectsIn(result: unknown): Effects | undefined {
  return (result as { effects?: Effects } | undefined)?.effects;
}
