import { Globe, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Group } from "../../main/contract/dashboard/groups";
import { Avatar, Badge } from "../design/badge";
import { Button, IconButton } from "../design/button";
import { ConfirmDialog } from "../design/dialog";
import { ago, count, shortUrl } from "../design/format";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { goTo } from "../shell/route";

export function GroupCard({ group, now }: { group: Group; now: number }): ReactNode {
  const { name, owner, tabs } = group;
  const [closing, setClosing] = useState(false);
  const release = useTask(() => host.invoke("groups.release", { group: name }), showFailure);
  const showTab = useTask((tabId: number) => host.invoke("groups.show", { group: name, tabId }), showFailure);
  const closeTab = useTask((tabId: number) => host.invoke("groups.close", { group: name, tabId }), showFailure);

  return (
    <section className="group card" aria-label={`Group ${name}`}>
      <div className="group-header row">
        <h2 className="grow truncate" title={name}>
          {name}
        </h2>
        {owner ? (
          <span className="group-owner row">
            <Avatar name={owner.name} />
            <span className="truncate">{owner.name}</span>
          </span>
        ) : (
          <Badge>No owner</Badge>
        )}
      </div>
      <ul className="group-tabs">
        {tabs.map(({ tabId, title, url }) => (
          <li key={tabId} className="group-tab row">
            <button type="button" className="row grow" title="Show in the browser" onClick={() => showTab.run(tabId)}>
              <Globe />
              <span className="grow">
                <strong className="truncate">{title || "Untitled"}</strong>
                <span className="truncate muted small">{shortUrl(url)}</span>
              </span>
              {tabs.length > 1 && tabId === group.activeTabId && <Badge tone="accent">Active</Badge>}
            </button>
            <IconButton label={`Close tab ${title || url}`} icon={X} onClick={() => closeTab.run(tabId)} />
          </li>
        ))}
      </ul>
      <div className="group-footer row">
        <span className="grow truncate muted small">Opened {ago(group.createdAt, now)}</span>
        <Button variant="quiet" onClick={() => goTo("log", { group: name })}>
          Log
        </Button>
        {owner && (
          <Button
            variant="quiet"
            title="Keep the tabs open, and let any agent take the group"
            busy={release.busy}
            onClick={() => release.run()}
          >
            Release
          </Button>
        )}
        <Button variant="quiet" onClick={() => setClosing(true)}>
          Close group
        </Button>
      </div>
      {closing && (
        <ConfirmDialog
          title={`Close ${name}?`}
          action={`Close ${count(tabs.length, "tab")}`}
          onConfirm={() => host.invoke("groups.close", { group: name })}
          onClose={() => setClosing(false)}
        >
          Anything typed there and not yet sent is lost.
        </ConfirmDialog>
      )}
    </section>
  );
}
