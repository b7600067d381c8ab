import { ChevronLeft, ChevronRight, Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Screenshot } from "../../main/contract/dashboard/screenshots";
import { Button, IconButton } from "../design/button";
import { ConfirmDialog, Dialog } from "../design/dialog";
import { fileSize, fullTime, shortUrl } from "../design/format";
import { saveFile } from "../design/save-file";
import { useRequest } from "../host/use-request";

interface ViewerProps {
  shot: Screenshot;
  newer?: Screenshot;
  older?: Screenshot;
  onShow: (shot: Screenshot) => void;
  onDelete: (shot: Screenshot) => Promise<void>;
  onClose: () => void;
}

export function Viewer({ shot, newer, older, onShow, onDelete, onClose }: ViewerProps): ReactNode {
  const { data, error } = useRequest("screenshots.image", { id: shot.id, size: "original" });
  const [deleting, setDeleting] = useState(false);
  const title = shot.title || shortUrl(shot.url);
  const step = (next: Screenshot | undefined): void => next && onShow(next);
  const save = (): void => data && saveFile(`screenshot-${shot.id}.png`, data.dataUrl);

  const footer = (
    <>
      <IconButton label="Newer" icon={ChevronLeft} unavailable={!newer} onClick={() => step(newer)} />
      <IconButton label="Older" icon={ChevronRight} unavailable={!older} onClick={() => step(older)} />
      <div className="grow small">
        <p className="truncate" title={shot.url}>
          {shortUrl(shot.url)}
        </p>
        <p className="truncate muted">
          <bdi>{shot.agentName}</bdi> · {fullTime(shot.at)} · {shot.width} × {shot.height} · {fileSize(shot.bytes)}
        </p>
      </div>
      <Button icon={Trash2} onClick={() => setDeleting(true)}>
        Delete
      </Button>
      <Button variant="primary" icon={Download} unavailable={!data} onClick={save}>
        Save
      </Button>
    </>
  );
  return (
    <>
      <Dialog
        title={title}
        size="wide"
        footer={footer}
        error={error}
        onClose={onClose}
        onKeyDown={({ key }) => step({ ArrowLeft: newer, ArrowRight: older }[key])}
      >
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a tall picture scrolls, so the keyboard must reach it */}
        <div className="viewer" tabIndex={0} data-autofocus>
          {data && <img src={data.dataUrl} alt={`Screenshot of ${title}`} />}
        </div>
      </Dialog>
      {deleting && (
        <ConfirmDialog
          title="Delete this screenshot?"
          action="Delete"
          onConfirm={() => onDelete(shot)}
          onClose={() => setDeleting(false)}
        >
          The picture is gone for good. Its entry in the action log stays.
        </ConfirmDialog>
      )}
    </>
  );
}
