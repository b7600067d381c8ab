import type { ActionParams } from "../../contract/action-params";
import type { ActionResult } from "../../contract/action-results";
import type { Step } from "../step";

export async function evaluate(step: Step, { code }: ActionParams<"eval">): Promise<ActionResult<"eval">> {
  step.allowInput(step.tab.navigation.url);
  return { result: (await step.port.evaluate(code)) ?? null };
}

export async function consoleLog({ tab }: Step): Promise<ActionResult<"console">> {
  return { entries: [...tab.console] };
}

export async function networkLog({ tab }: Step): Promise<ActionResult<"network">> {
  return { entries: tab.traffic.log.map((entry) => ({ ...entry })) };
}
