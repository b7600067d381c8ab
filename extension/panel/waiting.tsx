import type { ReactNode } from "react";
import { ApprovalRequest } from "../../renderer/approvals/approvals";
import { useAssistantStatus } from "../../renderer/assistant/data";
import { Button } from "../../renderer/design/button";
import { Notice } from "../../renderer/design/notice";
import { showFailure } from "../../renderer/design/toast";
import { useTask } from "../../renderer/design/use-task";
import { host } from "../../renderer/host/connection";
import { useApprovals } from "../../renderer/host/live";
import { useRequest } from "../../renderer/host/use-request";

/** What only the person can do: set up an engine, and answer a request. */
export function Waiting(): ReactNode {
  const missing = useAssistantStatus()?.missing;
  const approvals = useApprovals() ?? [];
  return (
    <>
      {missing && <Notice tone="accent">{missing}</Notice>}
      {approvals.some(({ tool }) => tool === "site_write" || tool === "site_edit") && <GrantNotice />}
      <section className="approvals" aria-label="Requests that need your answer" aria-live="assertive">
        {approvals.map((approval, place) => (
          <ApprovalRequest key={approval.id} approval={{ ...approval, always: undefined }} place={place} />
        ))}
      </section>
    </>
  );
}

export function GrantNotice(): ReactNode {
  const { data: runsHere, reload } = useRequest("assistant.runsIn", {});
  const grant = useTask(() => host.invoke("assistant.runsIn", { grant: true }).then(reload), showFailure);
  if (runsHere !== false) return null;
  return (
    <Notice tone="warn" action={<Button onClick={() => grant.run()}>Grant it</Button>}>
      The assistant's scripts run in this browser only if you grant it the browser. It can then open tabs here too.
    </Notice>
  );
}
