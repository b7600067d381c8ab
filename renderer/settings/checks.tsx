import { CircleAlert, CircleCheck, RotateCw } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Check } from "../../main/contract/dashboard/doctor";
import { Button } from "../design/button";
import { Notice } from "../design/notice";
import { Section } from "../design/screen";
import { Setting } from "../design/setting";
import { useStatus } from "../host/live";
import { type Answer, useRequest } from "../host/use-request";
import { CopyReport } from "./report";

/** The doctor's checks, made again after a launch, which may follow a download. */
export function useChecks(): Answer<Check[]> {
  const checks = useRequest("doctor.check", {});
  const starting = useStatus()?.browser.state === "starting";
  const wasStarting = useRef(false);
  useEffect(() => {
    if (wasStarting.current && !starting) checks.reload();
    wasStarting.current = starting;
  }, [starting, checks.reload]);
  return checks;
}

/** The doctor writes commands between backticks. */
function withCode(text: string): ReactNode[] {
  return text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part));
}

function problemsFirst(checks: Check[]): Check[] {
  return checks.toSorted((a, b) => Number(a.ok) - Number(b.ok));
}

export function ChecksSection({ checks }: { checks: Answer<Check[]> }): ReactNode {
  const actions = (
    <>
      <CopyReport />
      <Button icon={RotateCw} busy={checks.loading} onClick={checks.reload}>
        Check again
      </Button>
    </>
  );
  return (
    <Section title="Health" hint="What Pilothouse needs in order to work." actions={actions}>
      {checks.error && <Notice tone="bad">{checks.error}</Notice>}
      {checks.data && (
        <ul className="card rows">
          {problemsFirst(checks.data).map((check) => (
            <CheckRow key={check.id} check={check} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function CheckRow({ check: { title, ok, detail, mend } }: { check: Check }): ReactNode {
  const Icon = ok ? CircleCheck : CircleAlert;
  const hint = (
    <>
      <p>{detail}</p>
      {mend && <p className="mend">{withCode(mend)}</p>}
    </>
  );
  const mark = <Icon className={ok ? "good" : "bad"} role="img" aria-label={ok ? "Fine" : "Problem"} />;
  return <Setting title={title} hint={hint} mark={mark} />;
}
