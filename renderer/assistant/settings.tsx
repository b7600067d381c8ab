import { Settings2, ShieldCheck } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { SettingsDialog } from "../agents/settings-dialog";
import { Button } from "../design/button";
import { Section } from "../design/screen";
import { Setting } from "../design/setting";
import { createStore } from "../design/store";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { useAgents, useSettings } from "../host/live";
import { useAssistantStatus } from "./data";
import { EngineDialog } from "./engine-dialog";

/** Whether the engine's dialog is open. */
export const isChoosingEngine = createStore(false);

export function EngineButton(): ReactNode {
  const saved = useSettings()?.assistant;
  const isOpen = useSyncExternalStore(isChoosingEngine.subscribe, isChoosingEngine.get);
  return (
    <>
      <Button icon={Settings2} onClick={() => isChoosingEngine.set(true)}>
        Engine
      </Button>
      {isOpen && saved && <EngineDialog saved={saved} onClose={() => isChoosingEngine.set(false)} />}
    </>
  );
}

export function PermissionsButton(): ReactNode {
  const [id, setId] = useState<string>();
  const agent = useAgents()?.find((each) => each.id === id);
  const open = useTask(() => host.invoke("assistant.agentId", {}).then(setId), showFailure);
  const close = (): void => setId(undefined);
  return (
    <>
      <Button icon={ShieldCheck} onClick={() => open.run()}>
        Permissions
      </Button>
      {agent && (
        <SettingsDialog
          title="What the assistant may do"
          action="Save"
          initial={agent}
          onSave={(settings) => host.invoke("agents.update", { ...settings, id: agent.id }).then(close)}
          onClose={close}
        />
      )}
    </>
  );
}

/** For the Settings screen. */
export function AssistantSection(): ReactNode {
  const status = useAssistantStatus();
  return (
    <Section title="Assistant">
      <ul className="card rows">
        <Setting title="Its engine and what it may do" hint={status?.missing ? "Not set up yet" : status?.engine}>
          <PermissionsButton />
          <EngineButton />
        </Setting>
      </ul>
    </Section>
  );
}
