// When to check, download and install. It needs no Electron: `app-updates.ts` gives it what does.
import type { NoFeed, Release, UpdateState, Work } from "../../contract/dashboard/updates";
import { Emitter } from "../../contract/emitter";
import type { AppUpdates } from "../../endpoint/dashboard/topics/topic";
import type { Updater } from "./updater";

const MINUTE_MS = 60_000;
/** Timers stand still while the computer sleeps, so the clock is watched. The first look is also the first check. */
const LOOK_MS = MINUTE_MS;
const CHECK_EVERY_MS = 6 * 60 * MINUTE_MS;
const RETRY_MS = 60 * MINUTE_MS;
/** Under Electron, electron-updater's own timeout never fires. */
const SILENCE_MS = 2 * MINUTE_MS;
const WORK_LOOK_MS = 1000;

export interface UpdatesParts {
  noFeed: NoFeed | undefined;
  /** The version that the last run set out to install, if that failed. */
  failedVersion: string | undefined;
  loadUpdater(): Updater;
  openPage(url: string): Promise<void>;
  quit(): void;
}

export class Updates implements AppUpdates {
  readonly changed = new Emitter();
  state: UpdateState;
  private loaded: Updater | undefined;
  private workUnderWay: () => Work | undefined = () => undefined;
  private isOn = false;
  private attempt: { stop: AbortController; ended: Promise<void> } | undefined;
  private checkedAt = Number.NEGATIVE_INFINITY;
  private waitTimer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: UpdatesParts) {
    this.state = parts.noFeed ? { state: "no-feed", reason: parts.noFeed } : { state: "off" };
  }

  /** The release that quitting would install. */
  get downloaded(): Release | undefined {
    const { state } = this;
    return state.state === "ready" || state.state === "waiting" || state.state === "restarting"
      ? state.release
      : undefined;
  }

  start(workUnderWay: () => Work | undefined): void {
    this.workUnderWay = workUnderWay;
    if (this.parts.noFeed) return;
    setInterval(() => {
      const pause = this.state.state === "failed" ? RETRY_MS : CHECK_EVERY_MS;
      if (Math.abs(Date.now() - this.checkedAt) >= pause) void this.check();
    }, LOOK_MS).unref();
  }

  /** Switching off ends any request at once, and what was downloaded is not installed. */
  setOn(isOn: boolean): void {
    if (this.parts.noFeed || isOn === this.isOn || this.state.state === "restarting") return;
    this.isOn = isOn;
    this.attempt?.stop.abort();
    this.checkedAt = Number.NEGATIVE_INFINITY;
    if (!(this.downloaded && this.updater.isBinding)) this.set({ state: isOn ? "unchecked" : "off" });
  }

  async check(): Promise<void> {
    if (this.attempt?.stop.signal.aborted) await this.attempt.ended;
    if (!this.isOn || this.isRestartAsked()) return;
    if (!this.attempt) {
      const stop = new AbortController();
      const ended = this.fetchRelease(stop.signal).finally(() => {
        this.attempt = undefined;
      });
      this.attempt = { stop, ended };
    }
    await this.attempt.ended;
  }

  async restart(): Promise<void> {
    if (!this.downloaded) throw new Error("No update is ready to install.");
    if (this.isRestartAsked()) return;
    this.attempt?.stop.abort();
    if (!this.updater.isBinding && !this.updater.hasDownload()) {
      this.set({ state: "unchecked" });
      await this.check();
    }
    if (this.downloaded) this.restartOnceIdle(this.downloaded);
  }

  cancelRestart(): void {
    if (this.state.state === "waiting") this.set({ state: "ready", release: this.state.release });
  }

  async openDownloadPage(): Promise<void> {
    if (this.parts.noFeed) throw new Error("This build names no place to get updates from.");
    await this.parts.openPage(await this.updater.downloadPage());
  }

  /** For when the host has closed. Starts the new version if the person asked for a restart. */
  install(): Promise<void> {
    return this.updater.install(this.state.state === "restarting");
  }

  private get updater(): Updater {
    this.loaded ??= this.parts.loadUpdater();
    return this.loaded;
  }

  private isRestartAsked(): boolean {
    return this.state.state === "waiting" || this.state.state === "restarting";
  }

  private set(state: UpdateState): void {
    if (state.state !== "waiting") clearTimeout(this.waitTimer);
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.changed.emit();
  }

  private restartOnceIdle(release: Release): void {
    const work = this.workUnderWay();
    this.set(work ? { state: "waiting", release, work } : { state: "restarting", release });
    if (work) this.waitTimer = setTimeout(() => this.restartOnceIdle(release), WORK_LOOK_MS);
    else this.parts.quit();
  }

  /** Never rejects. A release that the person has been told of stays until the feed names another, or none. */
  private async fetchRelease(stopped: AbortSignal): Promise<void> {
    const known = this.state.state === "ready" || this.state.state === "manual" ? this.state : undefined;
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const signal = AbortSignal.any([stopped, silence.signal]);
    const report = (state: UpdateState): void => void (stopped.aborted || this.set(state));
    let release: Release | undefined;
    this.checkedAt = Date.now();
    try {
      if (!known) report({ state: "checking" });
      const found = await this.updater.findRelease(signal);
      if (!found && known?.state === "ready" && this.updater.isBinding) return;
      if (!found) return report({ state: "current", checkedAt: Date.now() });
      if (known?.state === "ready" && known.release.version === found.version && this.updater.hasDownload()) return;
      release = found;
      const hasFailed = found.version === this.parts.failedVersion;
      const obstacle = (await this.updater.findObstacle()) ?? (hasFailed ? "install-failed" : undefined);
      if (obstacle) return report({ state: "manual", release, obstacle });
      report({ state: "downloading", release, percent: 0 });
      await this.updater.download(signal, (percent) => {
        timer.refresh();
        report({ state: "downloading", release: found, percent: Math.floor(percent) });
      });
      report({ state: "ready", release });
    } catch (error) {
      if (stopped.aborted) return;
      console.error(`The update failed: ${String(error).split("\n")[0]}`);
      const failure = silence.signal.aborted ? "unreachable" : this.loaded?.explain(error);
      if (release) report({ state: "failed", failure: failure ?? "download", release });
      else if (!known) report({ state: "failed", failure: failure ?? "feed" });
    } finally {
      clearTimeout(timer);
    }
  }
}
