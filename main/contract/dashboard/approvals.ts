import { z } from "zod";
import { Empty, Nothing } from "./shared";

/** A call that waits for the person. It leaves the list when it is answered, cancelled or expires. */
export const Approval = z.object({
  id: z.string(),
  agentId: z.string(),
  agentName: z.string(),
  tool: z.string(),
  group: z.string().optional(),
  site: z.string().optional(),
  /** The sites of the frames that it would act in, where they differ from the page's. */
  frameSites: z.array(z.string()).optional(),
  /** Completes "NAME wants to …", such as "upload 2 files". */
  summary: z.string(),
  /** The text of the row or list item around the element. */
  row: z.string().optional(),
  /** A line each: for an upload, the files' real paths. */
  details: z.array(z.string()),
  /** A change to a text, as unified hunks. */
  diff: z.string().optional(),
  /** The label of the `always` answer, such as "Always allow /home/ada/Documents". Absent when it is not offered. */
  always: z.string().optional(),
  createdAt: z.number(),
  expiresAt: z.number(),
});
export type Approval = z.infer<typeof Approval>;

export const ApprovalAnswer = z.enum(["once", "always", "deny"]);
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>;

const Folder = z.object({ path: z.string().trim().min(1) });

export const approvalRequests = {
  "approvals.list": { input: Empty, output: z.array(Approval) },
  "approvals.answer": { input: z.object({ id: z.string(), answer: ApprovalAnswer }), output: Nothing },
  /** Folders from which any agent may upload without asking. */
  "uploadFolders.list": { input: Empty, output: z.array(z.string()) },
  "uploadFolders.add": { input: Folder, output: Nothing },
  "uploadFolders.remove": { input: Folder, output: Nothing },
};

export const approvalEvents = {
  "approvals.changed": z.array(Approval),
  "uploadFolders.changed": z.array(z.string()),
};
