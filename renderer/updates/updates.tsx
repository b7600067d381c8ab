import { Download, RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { UpdateState } from "../../main/contract/dashboard/updates";
import { describeUpdate } from "../../main/contract/update-wording";
import { Button } from "../design/button";
import { ago, useNow } from "../design/format";
import { Notice } from "../design/notice";
import { Section } from "../design/screen";
import { Setting, Switch } from "../design/setting";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { live, useSettings } from "../host/live";
import "./updates.css";

const useUpdate = live("updates.changed", () => host.invoke("updates.get", {}));

type Step = `updates.${"check" | "restart" | "cancelRestart" | "openDownloadPage"}`;

/** The person's next step, if they have one. */
function NextStep({ update: { state } }: { update: UpdateState }): ReactNode {
  const { run } = useTask((step: Step) => host.invoke(step, {}), showFailure);
  switch (state) {
    case "ready":
      return (
        <Button variant="primary" onClick={() => run("updates.restart")}>
          Restart to update
        </Button>
      );
    case "waiting":
      return <Button onClick={() => run("updates.cancelRestart")}>Cancel the restart</Button>;
    case "manual":
      return (
        <Button variant="primary" icon={Download} onClick={() => run("updates.openDownloadPage")}>
          Open the download page
        </Button>
      );
    case "unchecked":
    case "checking":
    case "current":
    case "failed":
      return (
        <Button icon={RotateCw} busy={state === "checking"} onClick={() => run("updates.check")}>
          Check now
        </Button>
      );
    default:
      return null;
  }
}

export function UpdatesSection(): ReactNode {
  const update = useUpdate();
  const isOn = useSettings()?.checksForUpdates;
  const now = useNow();
  const turn = useTask(
    (checksForUpdates: boolean) => host.invoke("settings.update", { checksForUpdates }),
    showFailure,
  );
  if (!update) return null;
  const { headline, detail } = describeUpdate(update);
  const notes = "release" in update && update.release?.notes;
  const hint = (
    <>
      <p role="status">{update.state === "current" ? `Checked ${ago(update.checkedAt, now)}.` : detail}</p>
      {update.state === "downloading" && (
        <progress className="update-progress" aria-label="Update download" max={100} value={update.percent} />
      )}
      {notes && (
        <details className="update-notes">
          <summary>What is new</summary>
          <p>{notes}</p>
        </details>
      )}
    </>
  );
  return (
    <Section title="Updates">
      <ul className="updates card rows">
        <Setting title={headline} hint={hint}>
          <NextStep update={update} />
        </Setting>
        {update.state !== "no-feed" && isOn !== undefined && (
          <Setting
            title="Keep Pilothouse up to date"
            hint="It looks for a new version every six hours. An update never interrupts your agents or you."
          >
            <Switch label="Keep Pilothouse up to date" value={isOn} onChange={turn.run} />
          </Setting>
        )}
      </ul>
    </Section>
  );
}

/** For every screen but Settings. A restart that is still to come cannot be put out of sight. */
export function UpdateBanner({ isHidden }: { isHidden: boolean }): ReactNode {
  const update = useUpdate();
  const [putOff, setPutOff] = useState<string>();
  if (isHidden || !(update?.state === "ready" || update?.state === "manual" || update?.state === "waiting"))
    return null;
  const { version } = update.release;
  const canWait = update.state !== "waiting";
  if (canWait && putOff === version) return null;
  const { headline, detail } = describeUpdate(update);
  const actions = (
    <>
      {canWait && <Button onClick={() => setPutOff(version)}>Later</Button>}
      <NextStep update={update} />
    </>
  );
  return (
    <Notice tone="accent" action={actions}>
      <strong>{headline}.</strong> {detail}
    </Notice>
  );
}
