// electron-updater, behind our interface. This file is a bundle of its own, which is loaded at the first check.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { CancellationToken, type ProgressInfo } from "electron-updater";
import { load } from "js-yaml";
import { z } from "zod";
import type { Obstacle, Release, UpdateFailure } from "../../contract/dashboard/updates";
import { codeOf, isDiskFull, messageOf } from "../../contract/errors";
import { shorten } from "../../contract/text";
import { untilAborted } from "../../pipeline/abort";
import { AbortableRequests } from "./abortable-requests";
import { type Installer, installerOfThisSystem } from "./installers";
import type { Updater } from "./updater";

const MOST_NOTES = 10_000;

const FeedRelease = z.object({
  version: z.string().regex(/^v?\d[\w.+-]{0,39}$/),
  releaseNotes: z.string().catch(""),
});

/** The part of app-update.yml that tells where a person finds the files. */
const DownloadPage = z
  .union([
    z
      .object({
        provider: z.literal("github"),
        protocol: z.string().default("https"),
        host: z.string().default("github.com"),
        owner: z.string(),
        repo: z.string(),
      })
      .transform(({ protocol, host, owner, repo }) => `${protocol}://${host}/${owner}/${repo}/releases/latest`),
    z.object({ url: z.string() }).transform(({ url }) => url),
  ])
  .pipe(z.url({ protocol: /^https?$/ }));

export class FeedUpdater implements Updater {
  private readonly installer: Installer = installerOfThisSystem();
  readonly isBinding: boolean = this.installer.isBinding;
  private readonly requests = new AbortableRequests();
  private file: string | undefined;

  constructor(private readonly configPath: string) {
    const { updater, isBinding } = this.installer;
    // Its types leave this property out. The tests of switching off fail if an upgrade moves it.
    Object.assign(updater, { httpExecutor: this.requests });
    updater.logger = null;
    updater.updateConfigPath = configPath;
    // Without it, a Linux app that is not an AppImage would not even check.
    updater.forceDevUpdateConfig = true;
    updater.autoDownload = false;
    updater.autoInstallOnAppQuit = isBinding;
    updater.disableWebInstaller = true;
    // It would be a random id, by which the server could follow each installation.
    updater.requestHeaders = { "x-user-staging-id": "none" };
    updater.on("update-downloaded", ({ downloadedFile }) => {
      this.file = downloadedFile;
    });
  }

  async findRelease(signal: AbortSignal): Promise<Release | undefined> {
    const result = await this.abortable(signal, () => this.installer.updater.checkForUpdates());
    if (!result?.isUpdateAvailable) return undefined;
    const { version, releaseNotes } = FeedRelease.parse(result.updateInfo);
    return { version, notes: shorten(releaseNotes.trim(), MOST_NOTES) };
  }

  findObstacle(): Promise<Obstacle | undefined> {
    return this.installer.findObstacle();
  }

  async download(signal: AbortSignal, onProgress: (percent: number) => void): Promise<void> {
    const { updater, verified } = this.installer;
    const token = new CancellationToken();
    const report = ({ percent }: ProgressInfo): void => onProgress(percent);
    this.file = undefined;
    // Without it, a download of the changed parts alone would fall back on the whole file.
    signal.addEventListener("abort", () => token.cancel());
    updater.on("download-progress", report);
    try {
      await this.abortable(signal, () => Promise.all([verified?.(signal), updater.downloadUpdate(token)]));
    } finally {
      updater.off("download-progress", report);
    }
  }

  hasDownload(): boolean {
    return this.file !== undefined && existsSync(this.file);
  }

  async install(restart: boolean): Promise<void> {
    if (this.file) await this.installer.install(this.file, restart);
  }

  async downloadPage(): Promise<string> {
    return DownloadPage.parse(load(await readFile(this.configPath, "utf8")));
  }

  explain(error: unknown): UpdateFailure | undefined {
    if (isDiskFull(error)) return "disk-full";
    if (codeOf(error) === "ERR_CHECKSUM_MISMATCH") return "checksum";
    if (codeOf(error) === "ERR_UPDATER_INVALID_SIGNATURE") return "signature";
    // Chromium's network errors have no code.
    return /net::ERR_/.test(messageOf(error)) || /^HTTP_ERROR_5/.test(codeOf(error)) ? "unreachable" : undefined;
  }

  private async abortable<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    try {
      return await untilAborted(work(), signal);
    } finally {
      this.requests.abortAll();
    }
  }
}
