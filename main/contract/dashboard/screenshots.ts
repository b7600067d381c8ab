import { z } from "zod";
import { Empty, Nothing, pageOf, paging } from "./shared";

export const Screenshot = z.object({
  id: z.number(),
  at: z.number(),
  agentId: z.string(),
  agentName: z.string(),
  group: z.string(),
  url: z.string(),
  title: z.string(),
  width: z.number(),
  height: z.number(),
  bytes: z.number(),
});
export type Screenshot = z.infer<typeof Screenshot>;

export const screenshotRequests = {
  "screenshots.list": { input: z.object(paging), output: pageOf(Screenshot) },
  /** The original is a PNG; a thumbnail is a JPEG of the top of it, at most 480 by 300. */
  "screenshots.image": {
    input: z.object({ id: z.int(), size: z.enum(["original", "thumbnail"]) }),
    output: z.object({ dataUrl: z.string() }),
  },
  "screenshots.delete": { input: z.object({ id: z.int() }), output: Nothing },
};

export const screenshotEvents = { "screenshots.changed": Empty };
