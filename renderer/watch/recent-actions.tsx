import { type ReactNode, useCallback } from "react";
import type { LogEntry } from "../../main/contract/dashboard/log";
import { shortTime } from "../design/format";
import { host } from "../host/connection";
import { useHostEvent } from "../host/live";
import { usePages, withNewer } from "../host/use-pages";
import { OutcomeBadge } from "../log/outcome";
import { Sentence } from "../log/sentence";
import "./watch.css";

const SHOWN = 30;

/** A group's latest actions, newest first, kept up as they come. */
export function useLatestActions(group: string, limit: number): LogEntry[] {
  const log = usePages(useCallback(() => host.invoke("log.list", { group, limit }), [group, limit]));
  useHostEvent("log.added", (entries) => {
    const own = entries.filter((entry) => entry.group === group).reverse();
    if (own.length > 0) log.change((page) => ({ items: withNewer(page, own).items.slice(0, limit), more: false }));
  });
  return log.items;
}

export function RecentActions({ group, since = 0 }: { group: string; since?: number }): ReactNode {
  const actions = useLatestActions(group, SHOWN);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <ol className="recent-actions" aria-label="Latest actions, newest first" tabIndex={0}>
      {actions
        .filter(({ at }) => at >= since)
        .map((entry) => (
          <li key={entry.id} className="wrap">
            <Sentence entry={entry} />
            <span className="row muted small numeric">
              {shortTime(entry.at)}
              {entry.outcome !== "ok" && <OutcomeBadge outcome={entry.outcome} />}
            </span>
          </li>
        ))}
    </ol>
  );
}
