import { FileSpreadsheet } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import {
  MOST_AT_ONCE,
  MOST_FAILURES_IN_A_ROW,
  MOST_ROWS_FILE_BYTES,
  ROWS_FILE_TOO_LARGE,
  type RowsPreview,
} from "../../../main/contract/dashboard/batches";
import { type ParamValues, planOf, type WorkflowEntry } from "../../../main/contract/workflows/workflow";
import { Button } from "../../design/button";
import { FormDialog } from "../../design/dialog";
import { Checkbox, Select } from "../../design/fields";
import { count } from "../../design/format";
import { Notice } from "../../design/notice";
import { useTask } from "../../design/use-task";
import { host } from "../../host/connection";
import { goTo } from "../../shell/route";
import { BrowserChoice } from "../browser-choice";
import { dayAndTime, useAnswer } from "./data";
import { ApproveAhead, ParamFields } from "./fields";

const AT_ONCE = Array.from({ length: MOST_AT_ONCE }, (_, index) => ({
  value: String(index + 1),
  label: index === 0 ? "One row at a time" : `${index + 1} rows at a time`,
}));

interface Chosen {
  name: string;
  base64: string;
  at: number;
}

async function read(file: File): Promise<Chosen> {
  if (file.size > MOST_ROWS_FILE_BYTES) throw new Error(`${file.name} cannot be used: ${ROWS_FILE_TOO_LARGE}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    name: file.name,
    base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    at: Date.now(),
  };
}

function FirstRows({ preview: { columns, first, total } }: { preview: RowsPreview }): ReactNode {
  return (
    <div className="card">
      <table className="flow-table" aria-label="The first rows">
        <thead>
          <tr>
            <th>Row</th>
            {columns.map(({ heading }) => (
              <th key={heading} className="unattended-heading">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {first.map(({ number, cells }) => (
            <tr key={number}>
              <td className="muted numeric">{number}</td>
              {columns.map(({ heading }, at) => (
                <td key={heading} className="wrap">
                  {cells[at]}
                </td>
              ))}
            </tr>
          ))}
          {total > first.length && (
            <tr>
              <td className="muted" colSpan={columns.length + 1}>
                And {count(total - first.length, "more row")}
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}

export function RowsDialog({ entry, onClose }: { entry: WorkflowEntry; onClose(): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<Chosen>();
  const [sheet, setSheet] = useState<string>();
  const [params, setParams] = useState<ParamValues>({});
  const [options, setOptions] = useState({ atOnce: 1, keepsGoing: false, again: false });
  const [target, setTarget] = useState<string>();
  const [approves, setApproves] = useState(false);
  const startOver = (): void => {
    setParams({});
    setOptions({ ...options, again: false });
  };
  const choose = useTask(async (file: File) => {
    setChosen(undefined);
    setSheet(undefined);
    startOver();
    setChosen(await read(file));
  });
  const plan = planOf(entry, params);
  const source = chosen && { plan, file: { name: chosen.name, base64: chosen.base64, sheet } };
  const answer = useAnswer(
    JSON.stringify([chosen?.at, sheet, params]),
    () => source && host.invoke("batches.preview", source),
  );
  const preview = source && answer.value;
  const { earlier, problem = answer.error, total = 0, sheets = [] } = preview ?? {};
  const all = Object.entries(entry.workflow.params);
  const shared = preview?.columns.length
    ? all.filter(([name]) => !preview.columns.some(({ param }) => param === name))
    : [];
  const toRun = options.again || !earlier ? total : earlier.conflict ? 0 : total - earlier.rows;
  const defaults = shared.flatMap(([name, param]) =>
    name in params || param.default === undefined ? [] : [[name, param.default]],
  );

  async function start(): Promise<void> {
    if (!source) return;
    const { id } = await host.invoke("batches.start", { ...source, ...options, target, approves });
    goTo("workflows", { rows: id });
  }
  return (
    <FormDialog
      title={`Run ${entry.workflow.name} for each row`}
      action={total === 0 || earlier?.conflict ? "Run" : toRun > 0 ? `Run ${count(toRun, "row")}` : "Show the results"}
      isIncomplete={!preview || !answer.isCurrent || Boolean(problem) || (Boolean(earlier?.conflict) && !options.again)}
      error={choose.error}
      onSubmit={start}
      onClose={onClose}
    >
      <div className="row">
        <Button data-autofocus icon={FileSpreadsheet} busy={choose.busy} onClick={() => picker.current?.click()}>
          {chosen ? "Choose another file" : "Choose a file"}
        </Button>
        <span className={chosen ? "grow truncate" : "grow muted wrap"}>
          {chosen?.name ??
            `CSV or XLSX, with columns named ${all.map(([name, { label }]) => label ?? name).join(", ")}`}
        </span>
        {sheets.length > 1 && (
          <Select
            label="Sheet"
            value={sheet ?? preview?.sheet ?? ""}
            options={[...(preview?.sheet ? [] : [""]), ...sheets].map((value) => ({
              value,
              label: value || "Choose a sheet",
            }))}
            onChange={(name) => {
              setSheet(name || undefined);
              startOver();
            }}
          />
        )}
        <input
          hidden
          ref={picker}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.xlsm"
          onChange={({ target: input }) => {
            if (input.files?.[0]) choose.run(input.files[0]);
            // So that the same file can be chosen again once it is corrected.
            input.value = "";
          }}
        />
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {preview && !problem && <FirstRows preview={preview} />}
      {preview && preview.notes.length > 0 && <Notice tone="accent">{preview.notes.join(" ")}</Notice>}
      {shared.length > 0 && (
        <div className="row">
          <h3 className="grow">The same for all rows</h3>
          {problem && defaults.length > 0 && (
            <Button onClick={() => setParams({ ...params, ...Object.fromEntries(defaults) })}>Use these values</Button>
          )}
        </div>
      )}
      <ParamFields params={shared} values={params} onChange={setParams} />
      {earlier && (
        <Notice tone="warn">
          <div className="stack tight">
            <p>
              {count(earlier.rows, "row")} of {earlier.fileName} ran before ({dayAndTime(earlier.at)})
              {earlier.conflict ? `, ${earlier.conflict}.` : options.again ? "." : " and will not be repeated."}
            </p>
            <Checkbox
              label="Run every row anew, also those"
              value={options.again}
              onChange={(again) => setOptions({ ...options, again })}
            />
          </div>
        </Notice>
      )}
      {preview && !problem && (
        <>
          <ApproveAhead
            plan={plan}
            otherwise="Otherwise the first row asks you, and you can answer for all of them."
            value={approves}
            onChange={setApproves}
          />
          <Checkbox
            label={`Go on even if ${MOST_FAILURES_IN_A_ROW} rows fail one after another`}
            value={options.keepsGoing}
            onChange={(keepsGoing) => setOptions({ ...options, keepsGoing })}
          />
          <div className="row">
            <Select
              label="Rows at a time"
              value={String(options.atOnce)}
              options={AT_ONCE}
              onChange={(value) => setOptions({ ...options, atOnce: Number(value) })}
            />
            <BrowserChoice value={target} onChange={setTarget} />
          </div>
          {options.atOnce > 1 && (
            <Notice tone="warn">
              Rows that run together in one browser share its logins and baskets. Choose this only if one row cannot
              disturb another.
            </Notice>
          )}
        </>
      )}
    </FormDialog>
  );
}
