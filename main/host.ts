import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { Assistant } from "./assistant/assistant";
import { addAdapterHint } from "./browsers/opencode-browser/adapters";
import { findBrowser } from "./browsers/profile/find-browser";
import { SignIn } from "./browsers/profile/sign-in";
import { BrowserRegistry } from "./browsers/registry";
import { saveGroupsOnChange } from "./browsers/save-groups";
import { ShippedPages } from "./browsers/shipped-pages";
import { claimDataFolder } from "./clients/claim-data-folder";
import { MCP_PATH } from "./contract/address";
import { MAIN_PROFILE } from "./contract/browsers";
import type { DashboardApi } from "./contract/dashboard";
import type { Work } from "./contract/dashboard/updates";
import { Documents } from "./documents/documents";
import { BridgeRoute } from "./endpoint/bridge/bridge";
import { controlRoute, healthRoute } from "./endpoint/control";
import { createDashboard } from "./endpoint/dashboard";
import { dashboardFilesRoute } from "./endpoint/dashboard/files";
import { DashboardLogin } from "./endpoint/dashboard/login";
import { panelRoute } from "./endpoint/dashboard/panel";
import { showInFileManager } from "./endpoint/dashboard/show-in-folder";
import { dashboardSocketRoute } from "./endpoint/dashboard/socket";
import type { AppUpdates, DashboardParts } from "./endpoint/dashboard/topics/topic";
import { workUnderWay } from "./endpoint/dashboard/work-under-way";
import { DeviceListener } from "./endpoint/devices";
import { assistantMcpRoute } from "./endpoint/mcp/assistant-mcp";
import { McpRoute } from "./endpoint/mcp/mcp";
import { PairingRoute } from "./endpoint/pairing";
import { Endpoint } from "./endpoint/server";
import { yieldRoute } from "./endpoint/yield-route";
import type { Invoke } from "./pipeline/call";
import { persistHolds } from "./pipeline/holds/persist-holds";
import { Pipeline } from "./pipeline/pipeline";
import { Scripts } from "./scripting/scripts";
import { UserscriptLoader } from "./sitefiles/loader";
import { FolderSync } from "./sitefiles/sync/folder-sync";
import { startHousekeeping } from "./store/database/housekeeping";
import { writeHostFile } from "./store/files/host-file";
import { lockDataFolder } from "./store/files/host-lock";
import { openStore } from "./store/store";
import type { Keychain } from "./store/tables/vault";
import { newToken } from "./store/tokens";
import { KeptTabs } from "./workflows/mend/kept-tabs";
import { Mending } from "./workflows/mend/mending";
import { Drafts } from "./workflows/record/drafts";
import { PersonRecorder } from "./workflows/record/person-recorder";
import { Runner } from "./workflows/runner";
import { Unattended } from "./workflows/unattended";

export interface HostOptions {
  /** The data folder. */
  home: string;
  /** 0 takes any free port. */
  port: number;
  headless: boolean;
  browserPath?: string;
  /** The folder with the page scripts and renderer/. */
  assetsDir: string;
  /** Without one, secrets are encrypted with a key in the data folder. */
  keychain?: Keychain;
  /** How the assistant reaches its model's provider, if not by Node's own `fetch`. */
  fetch?: typeof fetch;
  /** Without it, the system's own command opens the folder. */
  showInFolder?(path: string): void;
  /** Only the desktop app updates itself. */
  updates?: AppUpdates;
  /** Where to listen for agents on other devices, once they are allowed, if not on all of this computer's addresses. */
  deviceAddress?: string;
  /** Given for a host that an agent starts. It is called when the person's own host wants to take over. */
  onYield?(): void;
  /** It serves one command and ends with it, so agents must not find it, and their saved groups stay as they are. */
  isPrivate?: boolean;
}

export interface Host {
  port: number;
  dashboard: DashboardApi;
  invoke: Invoke;
  /** A new one-time link to the dashboard in a browser. */
  dashboardLink(): string;
  /** What a restart would interrupt now, if anything. */
  workUnderWay(): Work | undefined;
  /** Closes the browser cleanly, so that logins last, and writes what still waits. */
  close(): Promise<void>;
}

type Closer = () => unknown;

/** Rejects with a message that says what to do, and then has left nothing open. */
export async function startHost(options: HostOptions): Promise<Host> {
  const closers: Closer[] = [];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= closeInReverse(closers);
    return closing;
  };
  try {
    return { ...(await assemble(options, (closer) => closers.push(closer))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function assemble(options: HostOptions, onClose: (closer: Closer) => void): Promise<Omit<Host, "close">> {
  const { headless, browserPath, assetsDir } = options;
  const home = resolve(options.home);
  onClose(options.onYield || options.isPrivate ? lockDataFolder(home) : await claimDataFolder(home));
  const store = openStore(home, { hasLock: true });
  onClose(() => store.close());
  onClose(store.recovery.start());
  await store.vault.unlock(options.keychain);
  onClose(startHousekeeping(store));
  const endpoint = new Endpoint();
  const port = await endpoint.listen(options.port).catch((error: Error) => addAdapterHint(error, options.port));
  onClose(() => endpoint.close());

  const { deviceAddress: address = process.env.PILOTHOUSE_DEVICE_ADDRESS } = options;
  const devices = new DeviceListener({ home, agents: store.agents, address, firstPort: options.port && port + 1 });
  const pairing = new PairingRoute(store.agents);

  const ownPorts = (): number[] => (devices.port ? [port, devices.port] : [port]);
  const findExecutable = (): Promise<string> => findBrowser({ home, preferred: browserPath });
  const downloadsDir = store.downloads.folder;
  const browsers = new BrowserRegistry(store, { downloadsDir, headless, assetsDir, findExecutable, ownPorts });
  onClose(() => browsers.close());
  const { targets, ownership } = browsers;

  const pages = new ShippedPages(assetsDir);
  onClose(() => pages.close());
  const invoke: Invoke = (...call) => pipeline.invoke(...call);
  const kept = new KeptTabs(store, ownership, invoke);
  const workflows = new Runner(store, pages, targets, kept, () => pipeline);
  const mending = new Mending(store, ownership, workflows, () => pipeline);
  const folderSync = new FolderSync(store);
  onClose(() => folderSync.close());
  const userscripts = new UserscriptLoader(store.siteFiles, targets);
  const scripts = new Scripts(assetsDir, () => pipeline);
  onClose(() => scripts.close());
  const documents = new Documents({ assetsDir, home, downloadsDir });
  onClose(() => documents.reader.close());
  const drafts = new Drafts({
    store,
    ownership,
    scripts,
    pagesOrigin: () => workflows.pagesOrigin(),
    masker: () => pipeline.masker,
  });
  const services = { drafts, documents, store, targets, ownership, userscripts, scripts, workflows, mending };
  const pipeline: Pipeline = new Pipeline(services, pages);
  if (!options.isPrivate) onClose(saveGroupsOnChange(ownership, store, (url) => pipeline.mayShowSecret(url)));
  if (!options.isPrivate) onClose(persistHolds(pipeline.holds, ownership, store));
  onClose(() => pipeline.close());
  const unattended = new Unattended({
    store,
    browsers,
    holds: pipeline.holds,
    runner: workflows,
    parser: documents.reader.parser,
  });
  onClose(() => unattended.close());
  await unattended.start(options.isPrivate ?? false);
  const assistant = new Assistant({ store, ownership, pipeline, documents }, port, options.fetch);
  onClose(() => assistant.stop("Pilothouse was quit in the middle of this turn."));

  const recorder = new PersonRecorder({ store, targets, ownership, masker: pipeline.masker });
  onClose(() => recorder.dismiss());

  const signIn = new SignIn(browsers, { home, downloadsDir, findExecutable });
  signIn.changed.on((target) => pipeline.holds.setSigningIn(target));
  onClose(() => signIn.close());

  const login = new DashboardLogin();
  const newLink = (): string => login.newLink(port);
  const parts: DashboardParts = {
    ...services,
    pipeline,
    unattended,
    assistant,
    recorder,
    signIn,
    devices,
    pairing,
    pages,
    folderSync,
    browser: browsers.control(MAIN_PROFILE),
    browsers,
    port,
    headless,
    browserPath,
    assetsDir,
    newLink,
    showInFolder: options.showInFolder ?? showInFileManager,
    updates: options.updates,
  };
  const dashboard = createDashboard(parts);
  const [instance, controlKey] = [randomUUID(), newToken()];
  const agentRoutes = [
    new McpRoute(store.agents, invoke, MCP_PATH, ownership.chats),
    new BridgeRoute({ documents, store, browsers, pipeline, invoke, ownPorts }),
    pairing,
  ];
  await devices.start(agentRoutes);
  onClose(() => devices.close());
  endpoint.add(
    ...agentRoutes,
    healthRoute(instance),
    controlRoute(controlKey, dashboard),
    dashboardFilesRoute(login, join(assetsDir, "renderer")),
    dashboardSocketRoute(login, dashboard),
    assistantMcpRoute(assistant.passes, store.agents),
    panelRoute({ store, ownership, assistant, dashboard }),
  );
  if (options.onYield) endpoint.add(yieldRoute(controlKey, options.onYield));
  const isOnDemand = options.onYield !== undefined;
  const hostFile = { isOnDemand, port, pid: process.pid, instance, controlKey, headless, browserPath };
  if (!options.isPrivate) store.recovery.writeOrWait("host", () => writeHostFile(home, hostFile));
  return { port, dashboard, invoke, dashboardLink: newLink, workUnderWay: () => workUnderWay(parts) };
}

/** One part's failure to close must not keep the log from being written. */
async function closeInReverse(closers: Closer[]): Promise<void> {
  for (const closer of closers.toReversed()) {
    try {
      await closer();
    } catch (error) {
      console.error(error);
    }
  }
}
