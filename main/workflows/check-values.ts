import { z } from "zod";
import { ToolError } from "../contract/errors";
import { plainProblem } from "../contract/plain-words";
import { problemAt } from "../contract/workflows/field-words";
import { type ParamValues, Rule, Step, type Workflow } from "../contract/workflows/workflow";
import { describePath } from "./document-paths";
import { valuesFor, withValues } from "./params";
import { checkScriptValues } from "./script-values";

const Filled = z.object({ steps: z.array(Step), verify: z.array(Rule) });

/** Refuses values that would leave a step with nothing to look for, or a rule that any page bears out. */
export function checkValues(workflow: Workflow, given: ParamValues): void {
  const values = valuesFor(workflow, given);
  checkScriptValues(workflow, values);
  const problemWith = (tried: ParamValues): z.core.$ZodIssue | undefined =>
    Filled.safeParse(withValues(workflow, tried), { error: plainProblem }).error?.issues[0];
  const problem = problemWith(values);
  if (!problem) return;
  const [name, value] = Object.entries(values).find(([each, text]) => problemWith({ [each]: text })) ?? [];
  const place = describePath(problem.path);
  throw new ToolError(
    "bad_argument",
    name && !value?.trim()
      ? `"${name}" cannot be empty, since the workflow uses it in ${place}`
      : `with ${name ? `this value of "${name}"` : "these values"}, ${place}: ${problem.message}`,
  ).with({
    forPerson: `${name ? `That value of “${workflow.params[name]?.label ?? name}”` : "These values"} cannot be used. ${problemAt(problem)}`,
  });
}
