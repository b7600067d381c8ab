import type { Obstacle, Release, UpdateFailure } from "../../contract/dashboard/updates";

/** One system's way of getting a version from the feed and putting it in place. */
export interface Updater {
  /** The system installs a download at quit by itself, and cannot be told not to. */
  readonly isBinding: boolean;
  /** The feed's version, if it is newer than ours. */
  findRelease(signal: AbortSignal): Promise<Release | undefined>;
  findObstacle(): Promise<Obstacle | undefined>;
  /** Fetches and verifies the release that was found last. */
  download(signal: AbortSignal, onProgress: (percent: number) => void): Promise<void>;
  /** False again if the download has been cleared out of the cache. */
  hasDownload(): boolean;
  /** The last thing that the app does. */
  install(restart: boolean): Promise<void>;
  downloadPage(): Promise<string>;
  explain(error: unknown): UpdateFailure | undefined;
}
