import { type ReactNode, useState } from "react";
import type { Settings, Usage } from "../../main/contract/dashboard/settings";
import { ConfirmDialog } from "../design/dialog";
import { Select } from "../design/fields";
import { count, fileSize } from "../design/format";
import { Section } from "../design/screen";
import { Setting } from "../design/setting";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { useHostEvent, useSettings } from "../host/live";
import { useRequest } from "../host/use-request";

type LimitKey = Extract<keyof Settings, `${"log" | "screenshot" | "run"}${"Days" | "Megabytes"}`>;

interface Scale {
  steps: number[];
  describe: (amount: number) => string;
}

const AGES: Scale = {
  steps: [1, 7, 30, 90, 365, 3650],
  describe: (days) => `For ${days % 365 ? count(days, "day") : count(days / 365, "year")}`,
};
const SIZES: Scale = {
  steps: [10, 100, 500, 1000, 5000, 20_000],
  describe: (megabytes) => `Up to ${megabytes < 1000 ? `${megabytes} MB` : `${megabytes / 1000} GB`}`,
};

const DELETED: Record<string, string> = {
  log: "Log entries",
  screenshot: "Screenshots",
  run: "Runs, with their traces and tables,",
};

function inUse(usage: Usage | undefined, noun: string): string {
  return usage?.count ? `${count(usage.count, noun)}, ${fileSize(usage.bytes)}` : "Nothing is kept yet";
}

export function RetentionSection(): ReactNode {
  const usage = useRequest("settings.usage", {});
  useHostEvent("log.pruned", usage.reload);
  useHostEvent("screenshots.changed", usage.reload);
  useHostEvent("workflows.historyChanged", usage.reload);
  return (
    <Section title="History" hint="It stays on this computer. Past either limit, the oldest is deleted.">
      <ul className="limits card rows">
        <Setting title="Action log" hint={inUse(usage.data?.log, "action")}>
          <Limit name="logDays" label="Keep the log for" scale={AGES} />
          <Limit name="logMegabytes" label="Largest size of the log" scale={SIZES} />
        </Setting>
        <Setting title="Screenshots" hint={inUse(usage.data?.screenshots, "screenshot")}>
          <Limit name="screenshotDays" label="Keep screenshots for" scale={AGES} />
          <Limit name="screenshotMegabytes" label="Largest size of all screenshots" scale={SIZES} />
        </Setting>
        <Setting title="Workflow runs" hint={inUse(usage.data?.runs, "run")}>
          <Limit name="runDays" label="Keep workflow runs for" scale={AGES} />
          <Limit name="runMegabytes" label="Largest size of all workflow runs" scale={SIZES} />
        </Setting>
      </ul>
    </Section>
  );
}

function Limit({ name, label, scale }: { name: LimitKey; label: string; scale: Scale }): ReactNode {
  const current = useSettings()?.[name];
  const [lowered, setLowered] = useState<number>();
  const save = (amount: number): Promise<unknown> => host.invoke("settings.update", { [name]: amount });
  const raise = useTask(save, showFailure);
  if (current === undefined) return null;
  const amounts = [...new Set([...scale.steps, current])].sort((a, b) => a - b);
  return (
    <>
      <Select
        label={label}
        value={String(lowered ?? current)}
        options={amounts.map((amount) => ({ value: String(amount), label: scale.describe(amount) }))}
        onChange={(chosen) => (Number(chosen) < current ? setLowered : raise.run)(Number(chosen))}
      />
      {lowered !== undefined && (
        <ConfirmDialog
          title={`Keep history ${scale.describe(lowered).replace(/^./, (first) => first.toLowerCase())}?`}
          action="Lower the limit"
          onConfirm={() => save(lowered)}
          onClose={() => setLowered(undefined)}
        >
          {DELETED[name.replace(/[A-Z].*/, "")]} past the new limit are deleted now, for good.
        </ConfirmDialog>
      )}
    </>
  );
}
