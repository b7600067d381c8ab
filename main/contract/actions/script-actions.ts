// The engine's actions for scripts. Agents do not see them as tools.

import { z } from "zod";
import { tab } from "../tools/arguments";
import { Dialog, Effects, Excerpt } from "./effects";
import type { GroupState } from "./groups";
import { Rect } from "./result-parts";
import { inFrame, WebMcpAnswer, WebMcpTool } from "./webmcp";

export const Property = z.enum([
  "count",
  "innerText",
  "textContent",
  "value",
  "attribute",
  "state",
  "box",
  "options",
  "path",
  "rows",
]);
export type Property = z.infer<typeof Property>;

export const ElementState = z.object({
  visible: z.boolean(),
  enabled: z.boolean(),
  editable: z.boolean(),
  takesText: z.boolean(),
  focused: z.boolean(),
  checked: z.boolean().optional(),
});
export type ElementState = z.infer<typeof ElementState>;

const SelectOption = z.object({ value: z.string(), label: z.string(), selected: z.boolean() });

export const DrawnRows = z.object({
  /** `top` is measured from the start of what scrolls. `index` is the page's own number for the row. */
  drawn: z.array(
    z.object({
      cells: z.array(z.string()),
      /** The page's own number for each cell's column. */
      columns: z.array(z.number()).optional(),
      top: z.number(),
      height: z.number(),
      index: z.string().optional(),
      isHeader: z.boolean(),
    }),
  ),
  /** The list leaves room for rows that it has not drawn. */
  isPartial: z.boolean(),
  /** An XPath from the first match to the parent of the rows. */
  parent: z.string(),
  scrollTop: z.number(),
  viewHeight: z.number(),
  /** The grid leaves room for columns that it has not drawn. From right to left, `viewWidth` is negative. */
  sideways: z.object({ parent: z.string(), scrollLeft: z.number(), viewWidth: z.number() }).optional(),
});
export type DrawnRows = z.infer<typeof DrawnRows>;

const PROPERTY_VALUES = {
  count: z.null(),
  innerText: z.string(),
  textContent: z.string(),
  value: z.string().nullable(),
  attribute: z.string().nullable(),
  state: ElementState,
  box: Rect.nullable(),
  options: z.array(SelectOption),
  /** Child numbers from the document down. -1 enters a shadow root. */
  path: z.array(z.number()),
  rows: DrawnRows,
} satisfies Record<Property, z.ZodType>;
export type PropertyValue<Name extends Property> = z.infer<(typeof PROPERTY_VALUES)[Name]>;

export const SCRIPT_ACTION_PARAMS = {
  read_matches: z.object({
    ...tab,
    selector: z.string().min(1),
    property: Property,
    name: z.string().optional(),
    /** Read only the element that an action would take, and fail if that is ambiguous. */
    one: z.boolean().optional(),
    /** With no match, fail and name the nearest elements. */
    required: z.boolean().optional(),
  }),
  /** What has happened in the tab since the last reply. */
  read_events: z.object({ ...tab, withRequests: z.boolean().optional() }),
  /** The same at a script's end, with an open modal. `withChanges` adds the lines that its last action brought up. */
  read_last_look: z.object({ ...tab, withChanges: z.boolean().optional() }),
  read_frames: z.object(tab),
  read_webmcp_tools: z.object({ ...tab, ...inFrame }),
  read_webmcp_answer: z.object(tab),
  /** Whether the page could change by itself within this time. */
  read_activity: z.object({ ...tab, ms: z.number().min(0) }),
};

export const SCRIPT_ACTION_RESULTS = {
  read_matches: z.object({
    count: z.number(),
    values: z.array(z.union(Object.values(PROPERTY_VALUES))),
    /** How long ago the page last asked for something. 0 while a request is open. */
    quietMs: z.number(),
  }),
  read_events: z.object({
    effects: Effects,
    quietMs: z.number(),
    page: z.object({
      url: z.string(),
      status: z.number().optional(),
      ageMs: z.number(),
      isParsed: z.boolean(),
      isLoaded: z.boolean(),
    }),
    dialog: Dialog.optional(),
    requests: z.array(
      z.object({
        id: z.number().optional(),
        method: z.string(),
        url: z.string(),
        status: z.number().optional(),
        type: z.string().optional(),
        ts: z.number(),
        ageMs: z.number(),
      }),
    ),
  }),
  read_last_look: z.object({ effects: Effects, modal: Excerpt.optional() }),
  /** `selector` finds the frame's element. */
  read_frames: z.object({ frames: z.array(z.object({ selector: z.string(), name: z.string(), url: z.string() })) }),
  read_webmcp_tools: z.object({ tools: z.array(WebMcpTool) }),
  read_webmcp_answer: WebMcpAnswer,
  read_activity: z.object({ mayChange: z.boolean() }),
};

/** A script's call for the whole of one of its agent's downloads. */
export const FILE_CONTENT = z.object({
  ...tab,
  file: z.string(),
  as: z.enum(["text", "rows"]),
  sheet: z.string().optional(),
});
export type FileContent = { text?: string; rows?: string[][]; isGarbled?: boolean };

/** What the host tells a script of its group. */
export type GroupTabs = Pick<GroupState, "tabs" | "activeTabId">;
