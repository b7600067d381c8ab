import type { z } from "zod";
import type { Assistant } from "../../../assistant/assistant";
import type { BrowserControl } from "../../../browsers/profile/browser-control";
import type { SignIn } from "../../../browsers/profile/sign-in";
import type { BrowserRegistry } from "../../../browsers/registry";
import type { ShippedPages } from "../../../browsers/shipped-pages";
import type { EventName, EventPayload } from "../../../contract/dashboard";
import type { UpdateState } from "../../../contract/dashboard/updates";
import type { Emitter } from "../../../contract/emitter";
import type { Pipeline } from "../../../pipeline/pipeline";
import type { FolderSync } from "../../../sitefiles/sync/folder-sync";
import type { Services } from "../../../tools/tool";
import type { Mending } from "../../../workflows/mend/mending";
import type { Drafts } from "../../../workflows/record/drafts";
import type { PersonRecorder } from "../../../workflows/record/person-recorder";
import type { Runner } from "../../../workflows/runner";
import type { Unattended } from "../../../workflows/unattended";
import type { DeviceListener } from "../../devices";
import type { PairingRoute } from "../../pairing";

/** What the desktop app hands the host. The updating itself is in `desktop/updates`. */
export interface AppUpdates {
  readonly state: UpdateState;
  readonly changed: Emitter;
  check(): Promise<void>;
  restart(): Promise<void>;
  cancelRestart(): void;
  openDownloadPage(): Promise<void>;
}

/** What the dashboard's handlers work with. */
export interface DashboardParts extends Services {
  pipeline: Pipeline;
  workflows: Runner;
  mending: Mending;
  unattended: Unattended;
  drafts: Drafts;
  recorder: PersonRecorder;
  assistant: Assistant;
  /** The Launch and Close controls of the main profile. */
  browser: BrowserControl;
  browsers: BrowserRegistry;
  pages: ShippedPages;
  signIn: SignIn;
  devices: DeviceListener;
  pairing: PairingRoute;
  folderSync: FolderSync;
  updates?: AppUpdates;
  port: number;
  headless: boolean;
  browserPath?: string;
  assetsDir: string;
  newLink(): string;
  showInFolder(path: string): void | Promise<void>;
}

export type Publish = <Name extends EventName>(name: Name, payload: EventPayload<Name>) => void;

/** A handler for each request of one file of the contract. */
export type Handlers<Requests extends Record<string, { input: z.ZodType; output: z.ZodType }>> = {
  [Name in keyof Requests]: (
    input: z.infer<Requests[Name]["input"]>,
  ) => z.infer<Requests[Name]["output"]> | Promise<z.infer<Requests[Name]["output"]>>;
};
