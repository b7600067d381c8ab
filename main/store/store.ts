import { join } from "node:path";
import { ActionLog } from "./action-log";
import { AgentStore } from "./agents";
import { BrowserStore } from "./browsers";
import { Conversations } from "./conversations";
import { makePrivateFolder } from "./data-folder";
import { openDatabase } from "./database";
import { Gallery } from "./gallery";
import { keyFile } from "./key-file";
import { RunHistory } from "./runs";
import { SavedGroups } from "./saved-groups";
import { Secrets } from "./secrets";
import { SettingsStore } from "./settings";
import { SiteFiles } from "./site-files";
import { SyncState } from "./sync-state";
import { Todos } from "./todos";
import { UploadFolders } from "./upload-folders";
import { Vault } from "./vault";
import { WorkflowStore } from "./workflows";

/** Everything that is kept in the data folder. */
export interface Store {
  home: string;
  agents: AgentStore;
  browsers: BrowserStore;
  savedGroups: SavedGroups;
  log: ActionLog;
  gallery: Gallery;
  uploadFolders: UploadFolders;
  settings: SettingsStore;
  siteFiles: SiteFiles;
  syncState: SyncState;
  todos: Todos;
  vault: Vault;
  secrets: Secrets;
  workflows: WorkflowStore;
  runs: RunHistory;
  conversations: Conversations;
  /** Writes what still waits. */
  close(): Promise<void>;
}

export function openStore(home: string): Store {
  const database = openDatabase(join(makePrivateFolder(home), "pilothouse.db"));
  const log = new ActionLog(database);
  const gallery = new Gallery(database, join(home, "screenshots"));
  const vault = new Vault(database, keyFile(join(home, "vault.key")));
  return {
    home,
    agents: new AgentStore(database),
    browsers: new BrowserStore(database),
    savedGroups: new SavedGroups(database),
    log,
    gallery,
    uploadFolders: new UploadFolders(database),
    settings: new SettingsStore(database),
    vault,
    secrets: new Secrets(database, vault),
    workflows: new WorkflowStore(database),
    runs: new RunHistory(database, join(home, "traces")),
    conversations: new Conversations(database),
    siteFiles: new SiteFiles(database),
    syncState: new SyncState(database),
    todos: new Todos(),
    async close(): Promise<void> {
      await gallery.flush();
      log.flush();
      database.close();
    },
  };
}
