import { type ReactNode, useState } from "react";
import type { Schedule } from "../../../main/contract/dashboard/schedules";
import { asSentence } from "../../../main/contract/plain-words";
import { type ParamValues, planOf, type WorkflowEntry } from "../../../main/contract/workflows/workflow";
import { FormDialog } from "../../design/dialog";
import { Checkbox, TextField } from "../../design/fields";
import { host } from "../../host/connection";
import { BrowserChoice } from "../browser-choice";
import { dayAndTime, useAnswer } from "./data";
import { ApproveAhead, ParamFields } from "./fields";

interface Props {
  entry: WorkflowEntry;
  /** The one to edit. */
  schedule?: Schedule;
  onClose(): void;
}

export function ScheduleDialog({ entry, schedule, onClose }: Props): ReactNode {
  const { key: workflowKey, workflow } = entry;
  const [when, setWhen] = useState(schedule?.when ?? "every day at 9:00");
  const known = Object.entries(schedule?.params ?? {}).filter(([name]) => name in workflow.params);
  const [params, setParams] = useState<ParamValues>(Object.fromEntries(known));
  const [target, setTarget] = useState(schedule?.target);
  const [tellsChanges, setTellsChanges] = useState(schedule?.tellsChanges ?? true);
  const [approves, setApproves] = useState(false);
  const reading = useAnswer(when, () => host.invoke("schedules.preview", { when }));
  const plan = planOf(entry, params);
  const extracts = workflow.steps.some(({ type }) => /^(extract|script)/.test(type));
  async function save(): Promise<void> {
    const typed = Object.entries(params).filter(([name, value]) => value || !schedule?.secretParams.includes(name));
    const request = { id: schedule?.id, workflowKey, when, params: Object.fromEntries(typed), target, tellsChanges };
    await host.invoke("schedules.save", { ...request, approves });
    onClose();
  }
  return (
    <FormDialog title={`Schedule ${workflow.name}`} action="Save schedule" onSubmit={save} onClose={onClose}>
      <div className="stack tight">
        <TextField data-autofocus required label="When" maxLength={300} value={when} onChange={setWhen} />
        <p className={reading.error ? "flow-bad small wrap" : "muted small wrap"} role="status">
          {reading.value
            ? `${asSentence(reading.value.when)} Next: ${reading.value.next.map(dayAndTime).join("; ")}.`
            : reading.error}
        </p>
      </div>
      <ParamFields
        params={Object.entries(workflow.params)}
        values={params}
        stored={schedule?.secretParams}
        onChange={setParams}
      />
      {extracts && (
        <Checkbox label="Tell me when what it reads has changed" value={tellsChanges} onChange={setTellsChanges} />
      )}
      <ApproveAhead
        plan={plan}
        otherwise="Otherwise such a step asks you, and the run fails if you are away."
        value={approves}
        onChange={setApproves}
      />
      <div className="row">
        <p className="grow muted small">
          It runs while Pilothouse is open, by this computer’s clock. A run that was missed is made up once.
        </p>
        <BrowserChoice value={target} onChange={setTarget} />
      </div>
    </FormDialog>
  );
}
