import { downloadBrowser } from "../../../browsers/profile/download-browser";
import type { Check, DownloadProgress, doctorRequests } from "../../../contract/dashboard/doctor";
import { runChecks } from "../doctor-checks";
import { writeReport } from "../report";
import type { DashboardParts, Handlers, Publish } from "./topic";

export function doctorTopic(parts: DashboardParts, publish: Publish): Handlers<typeof doctorRequests> {
  const { store, port, browserPath, assetsDir } = parts;
  const onProgress = (progress: DownloadProgress): void => publish("browser.downloadProgress", progress);
  let download: Promise<unknown> | undefined;
  let cancel = new AbortController();
  const check = (): Promise<Check[]> => runChecks({ home: store.home, port, browserPath, assetsDir, running: store });
  return {
    "doctor.check": check,
    "doctor.report": async () => writeReport(parts, await check()),
    async "browser.download"(): Promise<void> {
      download ??= downloadBrowser({ home: store.home, onProgress, signal: cancel.signal }).finally(() => {
        download = undefined;
        cancel = new AbortController();
      });
      await download;
    },
    "browser.cancelDownload": () => download && cancel.abort(),
  };
}
