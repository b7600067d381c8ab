import { type FSWatcher, statSync, watch } from "node:fs";
import { realpath } from "node:fs/promises";
import type { ConflictRule, SyncStatus } from "../../contract/dashboard/scripts";
import { Emitter } from "../../contract/emitter";
import { codeOf, ToolError } from "../../contract/errors";
import { messageForPerson } from "../../contract/plain-words";
import type { Store } from "../../store/store";
import { isInside, typedFolder } from "../../store/tables/upload-folders";
import { diffOf } from "../text";
import { Disk } from "./disk";
import { reconcile, type Side } from "./reconcile";

/** Long enough for an editor to finish a save. */
const QUIET_MS = 80;
const ROOT_CHECK_MS = 500;
/** Linux can only watch one folder at a time. */
const IS_RECURSIVE = process.platform !== "linux";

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
  status: SyncStatus = { rule: "newest", isMissing: false, conflicts: [], leftovers: [], problems: [] };
  private readonly watchers: FSWatcher[] = [];
  private watchProblems: string[] = [];
  private disk: Disk | undefined;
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
    const home = await realpath(this.store.home);
    if (folder && (isInside(folder, home) || isInside(home, folder))) {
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
    for (const watcher of this.watchers) watcher.close();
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
        this.status = { ...this.status, problems: [messageForPerson(error)] };
      }
      this.changed.emit();
    });
    return this.passes;
  }

  private async pass(choices?: Map<string, Side>): Promise<SyncStatus> {
    const { siteFiles: files, syncState: state } = this.store;
    const { folder, rule = "newest" } = state.choice() ?? {};
    const earlier = this.watchers.splice(0);
    const closeEarlier = (): void => {
      for (const watcher of earlier) watcher.close();
    };
    if (!this.checkRoot(folder) || !folder) {
      closeEarlier();
      return { folder, rule, isMissing: folder !== undefined, conflicts: [], leftovers: [], problems: [] };
    }
    if (this.disk?.root !== folder) this.disk = new Disk(folder, (each) => this.watch(each));
    this.watchProblems = [];
    const outcome = await reconcile({ files, state, disk: this.disk, rule, choices }).finally(closeEarlier);
    const conflicts = await Promise.all(
      outcome.conflicts.map(async ({ path, app, folder }) => ({ path, diff: await diffOf(app, folder) })),
    );
    return {
      folder,
      rule,
      isMissing: false,
      conflicts,
      leftovers: outcome.leftovers,
      problems: [...this.watchProblems, ...outcome.problems],
    };
  }

  private checkRoot(folder: string | undefined): boolean {
    const identity = folder && identityOf(folder);
    clearInterval(this.rootCheck);
    if (folder) this.rootCheck = setInterval(() => identityOf(folder) !== identity && this.schedule(), ROOT_CHECK_MS);
    return identity !== undefined;
  }

  /** Each pass watches a folder before it reads it, so no change falls in between, as it can with a library's watcher. */
  private watch(folder: string): void {
    if (IS_RECURSIVE && this.watchers.length > 0) return;
    try {
      const schedule = (): void => this.schedule();
      this.watchers.push(watch(folder, { recursive: IS_RECURSIVE }, schedule).on("error", schedule));
    } catch (error) {
      this.watchProblems = [`The folder cannot be watched, so changes in it may go unnoticed (${codeOf(error)}).`];
    }
  }
}
