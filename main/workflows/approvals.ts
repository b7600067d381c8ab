// The weighty acts that the person has approved for a workflow as it stands.
import { createHash } from "node:crypto";
import { type Grant, isSameGrant } from "../contract/agents";
import { ToolError } from "../contract/errors";
import { siteOf } from "../contract/sites";
import type { Weight } from "../contract/weighty";
import type { Plan, Step, Workflow } from "../contract/workflows/workflow";
import { parseAddress } from "../engine/urls";
import type { Store } from "../store/store";
import { isSavedKey } from "../store/tables/workflows";
import type { Allowance } from "../tools/caller";
import { withValues } from "./params";
import { flowsInto } from "./record/script-flow";

/** What cannot be judged, such as a page's own tool, is only ever approved where it is met. */
const APPROVED_AHEAD: Weight[] = ["pay", "send", "delete", "access", "final"];

/** Of all that bears on what the workflow does, which its name and description do not. */
export function digestOf({ params, steps, verify, compare }: Workflow): string {
  const inOrder = (_key: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash("sha256")
    .update(JSON.stringify([params, steps, verify, compare], inOrder))
    .digest("hex");
}

function addressesOf({ args }: Step): string[] {
  if (!("code" in args)) return "url" in args ? [args.url] : [];
  // An address further on, as in `?next=`, is only a value.
  const texts = flowsInto(args.code, /^goto$/, args.params).map(({ sources }) => sources[0]);
  return texts.flatMap((text) => (text && /^https?:\/\/[^/]*[^/.-](\/|$)/.test(text) ? text : []));
}

/** The hosts that its steps open, with the plan's values. A host that only a row of a file names is not among them. */
export function ownSites({ workflow, params }: Plan): string[] {
  const defaults = Object.entries(workflow.params).flatMap(([name, param]) =>
    param.default === undefined ? [] : [[name, param.default]],
  );
  const sites = withValues(workflow, { ...Object.fromEntries(defaults), ...params }).steps.flatMap((step) => {
    try {
      return addressesOf(step).map((address) => siteOf(parseAddress(address)));
    } catch {
      return [];
    }
  });
  return [...new Set(sites)].filter((site) => site && !site.includes("{"));
}

export class WorkflowApprovals {
  constructor(private readonly store: Store) {
    store.workflows.changed.on(() => this.dropVoid());
  }

  allowanceFor({ workflow, workflow_key }: Plan): Allowance {
    const table = this.store.workflowApprovals;
    const digest = digestOf(workflow);
    const id = workflow_key ?? digest;
    const grants = (): Grant[] => {
      const approval = table.get(id);
      return approval?.digest === digest ? approval.grants : [];
    };
    const add = (added: Grant[]): void => {
      const kept = grants().filter((old) => !added.some((grant) => isSameGrant(grant, old)));
      table.put({ id, name: workflow.name, digest, grants: [...kept, ...added] });
    };
    return { words: `for “${workflow.name}” as it stands`, grants, add };
  }

  /** With `isWanted`, approves the plan's weighty acts once `begin` has succeeded, so that what is refused leaves no approval. */
  async approveAhead<Begun>(plan: Plan, isWanted: boolean, begin: () => Promise<Begun>): Promise<Begun> {
    if (!isWanted) return begin();
    const sites = ownSites(plan);
    if (sites.length === 0) {
      throw new ToolError(
        "bad_argument",
        `The steps of "${plan.workflow.name}" name no site, so nothing can be approved ahead. Run it once, and answer its request with "Always allow".`,
      );
    }
    const begun = await begin();
    this.allowanceFor(plan).add(sites.flatMap((site) => APPROVED_AHEAD.map((about) => ({ site, about }))));
    return begun;
  }

  /** So that changing a workflow back does not bring its approval back. */
  private dropVoid(): void {
    const { workflows, workflowApprovals: table } = this.store;
    for (const approval of table.list().filter(({ id }) => isSavedKey(id))) {
      const workflow = workflows.get(approval.id)?.workflow;
      if (!workflow || digestOf(workflow) !== approval.digest) table.delete(approval.id);
      else if (workflow.name !== approval.name) table.put({ ...approval, name: workflow.name });
    }
  }
}
