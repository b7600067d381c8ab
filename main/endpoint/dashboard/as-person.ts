import type { OwnedGroup } from "../../browsers/claims";
import type { ActionParams } from "../../contract/actions/params";
import type { ActionResult } from "../../contract/actions/results";

/** All that the dashboard does to a group, with the time allowed in ms. Only `live_input` gives input to a page. */
const TIMEOUTS = {
  activate: 15_000,
  close: 15_000,
  release: 5000,
  preview: 5000,
  describe: 5000,
  live_look: 15_000,
  live_input: 30_000,
  live_end: 5000,
};

/**
 * Runs an action for the person. It does not take the pipeline, which enforces an agent's limits: the person has
 * none, and must be able to watch, show and close a group whose agent is stopped or whose tab is busy.
 */
export function runAsPerson<Name extends keyof typeof TIMEOUTS>(
  { target, state }: OwnedGroup,
  action: Name,
  params: Omit<ActionParams<Name>, "group">,
  timeoutMs = TIMEOUTS[action] as number,
): Promise<ActionResult<Name>> {
  const inGroup = { ...params, group: state.name } as ActionParams<Name>;
  return target.executor.run(action, inGroup, { signal: AbortSignal.timeout(timeoutMs) });
}
