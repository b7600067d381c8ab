import { z } from "zod";

export const TabInfo = z.object({ tabId: z.number(), url: z.string(), title: z.string() });
export type TabInfo = z.infer<typeof TabInfo>;

/** A named group as its browser knows it. Who owns it is the host's knowledge. */
export const GroupState = z.object({
  name: z.string(),
  tabIds: z.array(z.number()),
  activeTabId: z.number().optional(),
  tabGroupId: z.number().optional(),
  createdAt: z.number(),
  tabs: z.array(TabInfo),
});
export type GroupState = z.infer<typeof GroupState>;
