import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { LogDetail } from "../../main/contract/dashboard/log";
import { IconButton } from "../design/button";
import { CodeBlock, Facts } from "../design/code";
import { duration, fullTime } from "../design/format";
import { Notice } from "../design/notice";
import { useRequest } from "../host/use-request";
import { Thumbnail } from "../screenshots/thumbnail";
import { OutcomeBadge } from "./outcome";
import { Sentence } from "./sentence";

export function EntryDetail({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const { data, error } = useRequest("log.get", { id });
  return (
    <section
      className="log-detail"
      aria-label="Action details"
      onKeyDown={(event) => event.key === "Escape" && onClose()}
    >
      <div className="log-detail-header row">
        <h2 className="grow">Details</h2>
        <IconButton label="Close details" icon={X} onClick={onClose} />
      </div>
      <div className="log-detail-body stack">
        {error && <Notice tone="bad">{error}</Notice>}
        {data && <Contents entry={data} />}
      </div>
    </section>
  );
}

function Contents({ entry }: { entry: LogDetail }): ReactNode {
  return (
    <>
      <p className="wrap">
        <Sentence entry={entry} />
      </p>
      <Facts
        facts={{
          Outcome: <OutcomeBadge outcome={entry.outcome} />,
          When: fullTime(entry.at),
          Took: duration(entry.durationMs),
          Tool: <code>{entry.tool}</code>,
          Group: entry.group,
          Page: entry.url,
          Target: entry.target !== entry.url && entry.target,
        }}
      />
      {entry.screenshotId !== undefined && <Thumbnail id={entry.screenshotId} alt="The screenshot" />}
      <div className="stack tight">
        <h3>Arguments</h3>
        <CodeBlock label="arguments">{JSON.stringify(entry.args, null, 2)}</CodeBlock>
      </div>
      <div className="stack tight">
        <h3>Result</h3>
        <CodeBlock label="result">{entry.result}</CodeBlock>
      </div>
    </>
  );
}
