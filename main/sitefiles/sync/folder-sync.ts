import { statSync } from "node:fs";
import { relative, sep } from "node:path";
import type { FSWatcher } from "chokidar";
import type { ConflictRule, SyncStatus } from "../../contract/dashboard/scripts";
import { messageOf, ToolError } from "../../contract/errors";
import { Emitter } from "../../store/emitter";
import type { Store } from "../../store/store";
import { isInside, typedFolder } from "../../store/upload-folders";
import { diffOf } from "../text";
import { Disk, isIgnored } from "./disk";
import { reconcile, type Side } from "./reconcile";

/** Long enough for an editor to finish a save, and for the watcher to end the pause that it takes after an event. */
const QUIET_MS = 80;
const ROOT_CHECK_MS = 500;

interface Watched {
  disk: Disk;
  identity: string;
  watcher: FSWatcher;
  problem?: string;
}

/** A watcher does not outlive its folder, so a folder that was replaced must be noticed. */
function identityOf(folder: string): string | undefined {
  try {
    const stats = statSync(folder);
    return stats.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps scripts and styles the same in the store and in the folder that the person picked. */
export class FolderSync {
  readonly changed = new Emitter();
  status: SyncStatus = { rule: "newest", isMissing: false, conflicts: [], problems: [] };
  private watched: Watched | undefined;
  private passes: Promise<void> = Promise.resolve();
  private soon: NodeJS.Timeout | undefined;
  private rootCheck: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly store: Pick<Store, "home" | "siteFiles" | "syncState">) {
    store.siteFiles.changed.on(() => this.status.folder && this.schedule());
    void this.run();
  }

  async choose(typed: string | undefined, rule: ConflictRule): Promise<void> {
    const folder = typed === undefined || typed === this.status.folder ? typed : await typedFolder(typed);
    // Agents' downloads land there, and must never become scripts.
    if (folder && (isInside(folder, this.store.home) || isInside(this.store.home, folder))) {
      throw new ToolError("bad_argument", "Choose a folder of its own, apart from Pilothouse's data folder.");
    }
    await this.run(undefined, () => this.store.syncState.choose(folder ? { folder, rule } : undefined));
  }

  resolve(path: string, keep: Side): Promise<void> {
    return this.run(new Map([[path, keep]]));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.soon);
    await this.passes;
    clearTimeout(this.rootCheck);
    await this.watched?.watcher.close();
  }

  private schedule(): void {
    this.soon ??= setTimeout(() => {
      this.soon = undefined;
      void this.run();
    }, QUIET_MS);
  }

  private run(choices?: Map<string, Side>, prepare?: () => void): Promise<void> {
    this.passes = this.passes.then(async () => {
      if (this.isClosed) return;
      try {
        prepare?.();
        this.status = await this.pass(choices);
      } catch (error) {
        this.status = { ...this.status, problems: [messageOf(error)] };
      }
      this.changed.emit();
    });
    return this.passes;
  }

  private async pass(choices?: Map<string, Side>): Promise<SyncStatus> {
    const { siteFiles: files, syncState: state } = this.store;
    const { folder, rule = "newest" } = state.choice() ?? {};
    await this.watch(folder);
    if (!this.watched) return { folder, rule, isMissing: folder !== undefined, conflicts: [], problems: [] };
    const { disk, problem } = this.watched;
    const outcome = await reconcile({ files, state, disk, rule, choices });
    const conflicts = await Promise.all(
      outcome.conflicts.map(async ({ path, app, folder }) => ({ path, diff: await diffOf(app, folder) })),
    );
    return {
      folder,
      rule,
      isMissing: false,
      conflicts,
      problems: [...(problem ? [problem] : []), ...outcome.problems],
    };
  }

  private async watch(folder: string | undefined): Promise<void> {
    const identity = folder && identityOf(folder);
    clearInterval(this.rootCheck);
    if (folder) this.rootCheck = setInterval(() => identityOf(folder) !== identity && this.schedule(), ROOT_CHECK_MS);
    if (this.watched?.identity === identity && this.watched?.disk.root === folder) return;
    await this.watched?.watcher.close();
    this.watched = undefined;
    if (!folder || !identity) return;
    const { watch } = await import("chokidar");
    const ignored = (path: string): boolean => relative(folder, path).split(sep).some(isIgnored);
    const watcher = watch(folder, { ignoreInitial: true, followSymlinks: false, atomic: false, ignored });
    const watched: Watched = { disk: new Disk(folder), identity, watcher };
    this.watched = watched;
    // Raw events too, since the others are thinned out when saves come quickly.
    watcher.on("all", () => this.schedule()).on("raw", () => this.schedule());
    watcher.on("ready", () => this.schedule());
    watcher.on("error", (error) => {
      watched.problem = `Some changes may go unnoticed: ${messageOf(error)}`;
      this.schedule();
    });
  }
}
