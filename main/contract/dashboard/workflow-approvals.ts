import { z } from "zod";
import { Grant } from "../agents";
import { Plan } from "../workflows/workflow";
import { Empty, Nothing } from "./shared";

/** What the person has allowed one workflow to do unasked, in the runs that they start or schedule. */
export const WorkflowApproval = z.object({
  /** The workflow's key. A file has none, and goes by its digest. */
  id: z.string(),
  name: z.string(),
  /** Of the workflow as it stood. */
  digest: z.string(),
  grants: z.array(Grant),
});
export type WorkflowApproval = z.infer<typeof WorkflowApproval>;

/** In a request that starts or schedules runs: allows every kind of weighty act on the workflow's own hosts, unless it is refused. */
export const Approves = z.boolean().default(false);

export const workflowApprovalRequests = {
  "workflows.approvals": { input: Empty, output: z.array(WorkflowApproval) },
  /** The hosts that the workflow's own steps open. */
  "workflows.sites": { input: z.object({ plan: Plan }), output: z.array(z.string()) },
  "workflows.withdrawApproval": { input: z.object({ id: z.string() }), output: Nothing },
};

export const workflowApprovalEvents = { "workflows.approvalsChanged": z.array(WorkflowApproval) };
