import type { ReactNode } from "react";
import { wordingOf } from "../../main/contract/wording";
import { Badge } from "../../renderer/design/badge";
import { shortTime } from "../../renderer/design/format";
import type { PopupState, RecentAction } from "../popup-api";

function ActionRow({ at, action, group, object, error }: RecentAction): ReactNode {
  const [did, tried, unnamed] = wordingOf(`browser_${action}`);
  return (
    <li className="row">
      <span className="grow truncate">
        <bdi className="group-name">{group || "An agent"}</bdi> {error ? `tried to ${tried}` : did}{" "}
        <bdi>{object ?? unnamed}</bdi>
      </span>
      {error && <Badge tone="bad">{error.replaceAll("_", " ")}</Badge>}
      <time className="muted small numeric">{shortTime(at)}</time>
    </li>
  );
}

export function Activity({ actions, screenshots }: Pick<PopupState, "actions" | "screenshots">): ReactNode {
  return (
    <section className="stack tight">
      <h2>Recent</h2>
      {actions.length === 0 ? (
        <p className="muted">What agents do in this browser shows here.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <ol className="card rows actions" aria-label="Recent actions" tabIndex={0}>
          {actions.map((action) => (
            <ActionRow key={action.id} {...action} />
          ))}
        </ol>
      )}
      {screenshots.length > 0 && (
        <div className="screenshots">
          {screenshots.map(({ id, at, group, url }) => (
            <img key={id} src={url} alt={`Screenshot of ${group}`} title={`${group}, ${shortTime(at)}`} />
          ))}
        </div>
      )}
    </section>
  );
}
