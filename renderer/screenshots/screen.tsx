import { Images } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Screenshot } from "../../main/contract/dashboard/screenshots";
import { Avatar } from "../design/badge";
import { Button } from "../design/button";
import { ago, shortUrl, useNow } from "../design/format";
import { EmptyState, LoadFailure } from "../design/notice";
import { Screen } from "../design/screen";
import { host } from "../host/connection";
import { useHostEvent } from "../host/live";
import { type Page, usePages, withNewer } from "../host/use-pages";
import { Thumbnail } from "./thumbnail";
import { Viewer } from "./viewer";

function fetchPage(before?: number): Promise<Page<Screenshot>> {
  return host.invoke("screenshots.list", { before, limit: 24 });
}

/** Puts a fresh first page in place of the rows that it covers. Older rows stay if they join on to it. */
function withFirstPage(list: Page<Screenshot>, first: Page<Screenshot>): Page<Screenshot> {
  const last = first.items.at(-1)?.id ?? 0;
  if (!first.more || !list.items.some(({ id }) => id >= last)) return first;
  return withNewer({ ...list, items: list.items.filter(({ id }) => id < last) }, first.items);
}

export function ScreenshotsScreen(): ReactNode {
  const shots = usePages(fetchPage);
  const [open, setOpen] = useState<Screenshot>();
  const now = useNow();
  useHostEvent("screenshots.changed", () => {
    fetchPage().then((first) => shots.change((list) => withFirstPage(list, first)), shots.reload);
  });

  const place = shots.items.findIndex(({ id }) => id === open?.id);
  const [newer, older] = place < 0 ? [] : [shots.items[place - 1], shots.items[place + 1]];
  function show(shot: Screenshot): void {
    setOpen(shot);
    if (shot === shots.items.at(-1)) shots.loadMore();
  }
  async function remove({ id }: Screenshot): Promise<void> {
    await host.invoke("screenshots.delete", { id });
    shots.change((list) => ({ ...list, items: list.items.filter((shot) => shot.id !== id) }));
    setOpen(older ?? newer);
  }

  return (
    <Screen title="Screenshots">
      {shots.error && <LoadFailure message={shots.error} onRetry={shots.reload} />}
      {shots.loaded && shots.items.length === 0 ? (
        <EmptyState icon={Images} title="No screenshots yet">
          When an agent takes a screenshot, the original is kept here at full size.
        </EmptyState>
      ) : (
        <ul className="gallery">
          {shots.items.map((shot) => (
            <li key={shot.id}>
              <button type="button" className="shot card" onClick={() => show(shot)}>
                <Thumbnail id={shot.id} alt="" />
                <span className="shot-caption">
                  <strong className="truncate">{shot.title || shortUrl(shot.url)}</strong>
                  <span className="row muted small">
                    <Avatar name={shot.agentName} />
                    <span className="grow truncate">{shot.agentName}</span>
                    <span className="numeric">{ago(shot.at, now)}</span>
                  </span>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {shots.more && (
        <Button className="gallery-more" onClick={shots.loadMore}>
          Show older
        </Button>
      )}
      {open && (
        <Viewer
          shot={open}
          newer={newer}
          older={older}
          onShow={show}
          onDelete={remove}
          onClose={() => setOpen(undefined)}
        />
      )}
    </Screen>
  );
}
