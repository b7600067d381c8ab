import type { ClientRequest } from "electron";
import { ElectronHttpExecutor } from "electron-updater/out/electronHttpExecutor";

/** electron-updater cannot cancel a check, and lets a cancelled download go on in the background. This ends both. */
export class AbortableRequests extends ElectronHttpExecutor {
  private readonly made = new Set<ClientRequest>();

  override createRequest(options: unknown, onResponse: (response: unknown) => void): ClientRequest {
    const request = super.createRequest(options, onResponse);
    this.made.add(request);
    return request;
  }

  /** A request that has ended takes no harm. */
  abortAll(): void {
    for (const request of this.made) {
      request.abort();
      // Whoever waits for it does not listen for Electron's "abort".
      if (request.listenerCount("error") > 0) request.emit("error", new Error("The request was aborted."));
    }
    this.made.clear();
  }
}
