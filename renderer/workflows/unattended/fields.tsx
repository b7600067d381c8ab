// What the dialogs for a schedule and for rows both ask.
import type { ReactNode } from "react";
import type { Param, ParamValues, Plan } from "../../../main/contract/workflows/workflow";
import { Checkbox, TextField } from "../../design/fields";
import { host } from "../../host/connection";
import { useAnswer } from "./data";

interface ParamFieldsProps {
  params: [string, Param][];
  values: ParamValues;
  /** Secret ones that have a value already, which is not shown. */
  stored?: string[];
  onChange(values: ParamValues): void;
}

export function ParamFields({ params, values, stored = [], onChange }: ParamFieldsProps): ReactNode {
  if (params.length === 0) return null;
  return (
    <div className="flow-columns">
      {params.map(([name, param]) => (
        <TextField
          key={name}
          label={param.label ?? name}
          type={(param.secret && param.default === undefined) || stored.includes(name) ? "password" : "text"}
          required={param.default === undefined && !stored.includes(name)}
          placeholder={stored.includes(name) ? "Kept as it is" : undefined}
          value={values[name] ?? (stored.includes(name) ? "" : (param.default ?? ""))}
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  );
}

interface ApproveAheadProps {
  plan: Plan;
  /** What happens without it. */
  otherwise: string;
  value: boolean;
  onChange(value: boolean): void;
}

export function ApproveAhead({ plan, otherwise, value, onChange }: ApproveAheadProps): ReactNode {
  const sites = useAnswer(JSON.stringify(plan), () => host.invoke("workflows.sites", { plan })).value ?? [];
  if (sites.length === 0) return null;
  return (
    <Checkbox
      label={`Let it pay, send, delete and change access on ${new Intl.ListFormat("en").format(sites)} without asking.`}
      hint={`This holds for this workflow alone, until it is changed. ${otherwise}`}
      value={value}
      onChange={onChange}
    />
  );
}
