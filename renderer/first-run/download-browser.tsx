import { Download } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import type { DownloadProgress } from "../../main/contract/dashboard/doctor";
import { messageOf } from "../../main/contract/errors";
import { Button } from "../design/button";
import { Notice } from "../design/notice";
import { createStore } from "../design/store";
import { host } from "../host/connection";
import "./first-run.css";

/** Outside React, since the download goes on while the person looks at other screens. */
const download = createStore<{ progress?: Partial<DownloadProgress>; cancelled?: boolean; error?: string }>({});

host.subscribe("browser.downloadProgress", (progress) => {
  if (download.get().progress) download.set({ ...download.get(), progress });
});

async function downloadAndLaunch(): Promise<void> {
  download.set({ progress: {} });
  try {
    await host.invoke("browser.download", {});
    // A launch that fails says why above every screen.
    await host.invoke("browser.launch", {}).catch(() => {});
    download.set({});
  } catch (error) {
    download.set(download.get().cancelled ? {} : { error: messageOf(error) });
  }
}

function cancel(): void {
  download.set({ ...download.get(), cancelled: true });
  host.invoke("browser.cancelDownload", {}).catch(() => {});
}

function describe({ percent, megabytes = 0 }: Partial<DownloadProgress>): string {
  if (percent === undefined) return "Starting…";
  return percent < 100 ? `${percent}% of ${Math.round(megabytes)} MB` : "Unpacking…";
}

export function DownloadBrowser(): ReactNode {
  const { progress, error } = useSyncExternalStore(download.subscribe, download.get);
  return (
    <div className="download grow stack tight">
      <div className="row">
        <Button
          variant={progress ? "plain" : "primary"}
          icon={progress ? undefined : Download}
          onClick={progress ? cancel : downloadAndLaunch}
        >
          {progress ? "Cancel" : "Download a browser"}
        </Button>
        {progress && (
          <>
            <progress aria-label="Browser download" max={100} value={progress.percent ?? 0} />
            <span className="muted small numeric">{describe(progress)}</span>
          </>
        )}
      </div>
      {error && <Notice tone="bad">{`${error.charAt(0).toUpperCase()}${error.slice(1)}.`}</Notice>}
    </div>
  );
}
