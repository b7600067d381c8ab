import { type ReactNode, useState, useSyncExternalStore } from "react";
import { Badge, Dot, type Tone } from "../../renderer/design/badge";
import { Button } from "../../renderer/design/button";
import { ConfirmDialog } from "../../renderer/design/dialog";
import { Notice } from "../../renderer/design/notice";
import { OpenPanel } from "../panel/open";
import type { Status } from "../popup-api";
import { AllowUserscripts } from "../userscripts/allow";
import { Activity } from "./activity";
import { CurrentTab } from "./current-tab";
import { Pairing } from "./pairing";
import { Preferences } from "./preferences";
import { ask, popupState } from "./worker";

const STATUS: Record<Status["state"], [Tone, string]> = {
  unpaired: ["neutral", "Not paired"],
  connecting: ["accent", "Connecting"],
  connected: ["good", "Connected"],
  waiting: ["warn", "Waiting"],
  disconnected: ["neutral", "Disconnected"],
  rejected: ["bad", "Refused"],
};

export function Popup(): ReactNode {
  const state = useSyncExternalStore(popupState.subscribe, popupState.get);
  const [isUnpairing, setUnpairing] = useState(false);
  if (!state) return null;
  const { status } = state;
  const [tone, word] = STATUS[status.state];
  const needsLink = status.state === "unpaired" || status.state === "rejected";
  return (
    <>
      <header className="row">
        <img src="icon.png" alt="" width={22} height={22} />
        <h1 className="grow">Pilothouse</h1>
        <span role="status">
          <Badge tone={tone}>
            <Dot tone={tone} />
            {word}
          </Badge>
        </span>
      </header>
      <main className="stack">
        {status.state === "rejected" && <Notice tone="bad">{status.message}</Notice>}
        {status.state === "waiting" && (
          <Notice tone="warn">Pilothouse is not running. Start it, and this browser connects by itself.</Notice>
        )}
        {status.state === "disconnected" && <Notice tone="accent">No agent can reach this browser.</Notice>}
        {needsLink ? <Pairing /> : <AllowUserscripts />}
        {status.state === "connected" && <OpenPanel />}
        <CurrentTab groups={state.groups} isConnected={status.state === "connected"} />
        {!needsLink && <Activity actions={state.actions} screenshots={state.screenshots} />}
        {!needsLink && <Preferences label={state.label} executor={state.executor} />}
      </main>
      {!needsLink && (
        <footer className="row">
          <Button variant="quiet" onClick={() => setUnpairing(true)}>
            Unpair
          </Button>
          {status.state === "disconnected" ? (
            <Button variant="primary" onClick={() => ask("connect", {})}>
              Connect
            </Button>
          ) : (
            <Button stops onClick={() => ask("disconnect", {})}>
              Disconnect
            </Button>
          )}
        </footer>
      )}
      {isUnpairing && (
        <ConfirmDialog
          title="Unpair this browser?"
          action="Yes, unpair"
          onConfirm={() => ask("forget", {})}
          onClose={() => setUnpairing(false)}
        >
          Agents lose its tabs, and its saved scripts stop running. To use it again, you need a new pairing link.
        </ConfirmDialog>
      )}
    </>
  );
}
