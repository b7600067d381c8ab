// Values that a script would take without complaint, and then do the wrong thing with.
import { ToolError } from "../contract/errors";
import type { ParamValues, Step, Workflow } from "../contract/workflows/workflow";
import { usesOfParams } from "./record/script-flow";

interface Demand {
  name: string;
  step: number;
  /** An empty text matches every element, and `Number` makes 0 of nothing, 7 of "007" and NaN of "1,5". */
  needs: "text" | "number";
}

const PLAIN_NUMBER = /^\s*-?(0|[1-9]\d{0,14})(\.\d+)?\s*$/;

/** Each row of a file is checked against the same workflow. */
const known = new WeakMap<Workflow, Demand[]>();

function demandsOf({ type, args }: Step, index: number): Demand[] {
  if (type !== "script") return [];
  const nameOf = (key: string): string[] => /^\{\{\s*([\w-]+)\s*\}\}$/.exec(args.params?.[key] ?? "")?.slice(1) ?? [];
  try {
    const { locating, counted } = usesOfParams(args.code, Object.keys(args.params ?? {}));
    const as = (needs: Demand["needs"], keys: string[]): Demand[] =>
      keys.flatMap(nameOf).map((name) => ({ name, needs, step: index + 1 }));
    return [...as("text", locating), ...as("number", counted)];
  } catch {
    // The run will name the script's syntax error.
    return [];
  }
}

export function checkScriptValues(workflow: Workflow, values: ParamValues): void {
  const demands = known.get(workflow) ?? workflow.steps.flatMap(demandsOf);
  known.set(workflow, demands);
  for (const { name, step, needs } of demands) {
    const value = values[name];
    if (value === undefined || (needs === "text" ? value.trim() : PLAIN_NUMBER.test(value))) continue;
    const problem =
      needs === "text"
        ? `cannot be empty, since the script of step ${step} looks for it`
        : `must be a plain number such as 1300.5, since the script of step ${step} takes it as one`;
    throw new ToolError("bad_argument", `"${name}" ${problem}`).with({
      forPerson: `“${workflow.params[name]?.label ?? name}” ${problem}.`,
    });
  }
}
