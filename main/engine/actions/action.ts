import type { ActionName, ActionParams } from "../../contract/action-params";
import type { ActionResult } from "../../contract/action-results";
import type { StepNeeds } from "../run-step";
import type { Step } from "../step";

/** An action on one tab. */
export interface TabAction<Name extends ActionName> extends Partial<StepNeeds> {
  run(step: Step, params: ActionParams<Name>): Promise<ActionResult<Name>>;
}

export type TabActions<Names extends ActionName> = { [Name in Names]: TabAction<Name> };
