import { CircleCheck, CircleX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EngineReport } from "../../main/contract/assistant";
import { Button } from "../design/button";
import { CodeBlock } from "../design/code";
import { Notice } from "../design/notice";
import { Setting } from "../design/setting";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { useAssistantStatus } from "./data";
import { Fold } from "./item";

/** `save` comes first, so that what is checked or started is what the form shows. */
export function EngineHealth({ save, isProgram }: { save: () => Promise<void>; isProgram: boolean }): ReactNode {
  const isRunning = Boolean(useAssistantStatus()?.processes);
  const [report, setReport] = useState<EngineReport>();
  const check = useTask(async () => {
    setReport(undefined);
    await save();
    setReport(await host.invoke("assistant.check", {}));
  });
  const power = useTask(() =>
    isRunning ? host.invoke("assistant.stop", {}) : save().then(() => host.invoke("assistant.start", {})),
  );
  const error = check.error ?? power.error;
  return (
    <div className="stack tight" aria-live="polite">
      <div className="row">
        <Button busy={check.busy} onClick={() => check.run()}>
          Save and check
        </Button>
        {isProgram && !check.busy && (
          <>
            <Button busy={power.busy} onClick={() => power.run()}>
              {isRunning && !power.busy ? "Stop it" : "Start it"}
            </Button>
            <span className="muted small">{isRunning ? "It is running." : "It starts by itself when needed."}</span>
          </>
        )}
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      {report && (
        <ul className="card rows" aria-label="Checks">
          {report.checks.map(({ title, detail, remedy }) => {
            const Mark = remedy ? CircleX : CircleCheck;
            const mark = (
              <Mark className={remedy ? "bad" : "good"} role="img" aria-label={remedy ? "Failed" : "Passed"} />
            );
            return <Setting key={title} title={title} hint={`${detail} ${remedy ?? ""}`} mark={mark} />;
          })}
        </ul>
      )}
      {Object.entries(report?.lists ?? {}).map(([heading, names]) => (
        <Fold key={heading} summary={`${heading} (${names.length})`}>
          <CodeBlock label={heading}>{names.join("\n") || "None"}</CodeBlock>
        </Fold>
      ))}
    </div>
  );
}
