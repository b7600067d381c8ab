import { z } from "zod";

/** The input of a request that takes nothing, and the payload of an event that only says "ask again". */
export const Empty = z.object({});

/** The output of a request that only succeeds or fails. */
export const Nothing = z.void();

/** Lists come newest first. Pass the last row's id as `before` for the next page. */
export const paging = { before: z.int().optional(), limit: z.int().min(1).max(500).default(100) };

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; more: z.ZodBoolean }> {
  return z.object({ items: z.array(item), more: z.boolean() });
}
