import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../main/contract/dashboard/log";
import { Avatar } from "../design/badge";
import { Button } from "../design/button";
import { duration, shortTime } from "../design/format";
import type { Pages } from "../host/use-pages";
import { OutcomeBadge } from "./outcome";
import { Sentence } from "./sentence";

const ROW_HEIGHT = 36;
/** While the list shows its top, rows past this many are dropped; scrolling down loads them again. */
const KEPT_AT_TOP = 1000;
const LOAD_AHEAD = 80;

interface EntryListProps {
  log: Pages<LogEntry>;
  openId: number | undefined;
  onOpen: (id: number | undefined) => void;
}

export function EntryList({ log, openId, onOpen }: EntryListProps): ReactNode {
  const { items } = log;
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const rows = virtualizer.getVirtualItems();
  const scrolled = (virtualizer.scrollOffset ?? 0) > 0;

  // New rows must not push away the ones that the person has scrolled to.
  const newestId = useRef(items[0]?.id);
  useLayoutEffect(() => {
    const added = items.findIndex(({ id }) => id === newestId.current);
    newestId.current = items[0]?.id;
    if (scroller.current?.scrollTop && added > 0) scroller.current.scrollTop += added * ROW_HEIGHT;
  }, [items]);

  useEffect(() => {
    if ((rows.at(-1)?.index ?? 0) > items.length - LOAD_AHEAD) log.loadMore();
    else if (!scrolled && items.length > 2 * KEPT_AT_TOP) {
      log.change((page) => ({ items: page.items.slice(0, KEPT_AT_TOP), more: true }));
    }
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") onOpen(undefined);
    const current = items.findIndex(({ id }) => id === openId);
    const by = (step: number): number => (current < 0 ? (virtualizer.range?.startIndex ?? 0) : current + step);
    const moves = { Enter: by(0), ArrowDown: by(1), ArrowUp: by(-1), PageDown: by(15), PageUp: by(-15) };
    const wanted: number | undefined = { ...moves, Home: 0, End: items.length - 1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(items.length - 1, wanted));
    onOpen(items[next]?.id);
    virtualizer.scrollToIndex(next);
  }

  return (
    <div className="log-list">
      <div className="log-row log-columns" aria-hidden>
        <span>Time</span>
        <span>Action</span>
        <span className="log-extra">Tool</span>
        <span className="log-extra">Group</span>
        <span>Outcome</span>
        <span className="log-took">Took</span>
      </div>
      <div
        ref={scroller}
        className="log-scroller"
        role="listbox"
        aria-label="Actions, newest first"
        aria-activedescendant={rows.some(({ index }) => items[index]?.id === openId) ? `entry-${openId}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize(), paddingTop: rows[0]?.start }}>
          {rows.map(({ index }) => {
            const entry = items[index] as LogEntry;
            return <Row key={entry.id} entry={entry} open={entry.id === openId} onOpen={onOpen} />;
          })}
        </div>
      </div>
      {scrolled && (
        <Button className="log-newest" icon={ArrowUp} onClick={() => scroller.current?.scrollTo(0, 0)}>
          Newest
        </Button>
      )}
    </div>
  );
}

interface RowProps extends Pick<EntryListProps, "onOpen"> {
  entry: LogEntry;
  open: boolean;
}

const Row = memo(function Row({ entry, open, onOpen }: RowProps): ReactNode {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
    <div
      id={`entry-${entry.id}`}
      className="log-row"
      style={{ height: ROW_HEIGHT }}
      role="option"
      aria-selected={open}
      onClick={() => onOpen(open ? undefined : entry.id)}
    >
      <span className="muted numeric small">{shortTime(entry.at)}</span>
      <span className="row">
        <Avatar name={entry.agentName} />
        <Sentence entry={entry} />
      </span>
      <code className="log-extra muted truncate">{entry.tool.replace(/^browser_/, "")}</code>
      <span className="log-extra muted truncate">{entry.group}</span>
      <span className="row">
        <OutcomeBadge outcome={entry.outcome} />
      </span>
      <span className="log-took muted numeric small">{duration(entry.durationMs)}</span>
    </div>
  );
});
