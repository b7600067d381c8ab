import { type ReactNode, useState } from "react";
import type { Agent, ApprovalMode } from "../../main/contract/agents";
import { Button } from "../design/button";
import { Dialog } from "../design/dialog";
import { RadioCards, TextField } from "../design/fields";
import { useTask } from "../design/use-task";
import { ToolScope } from "./tool-scope";
import { APPROVAL_MODES } from "./wording";

export type Settings = Pick<Agent, "name" | "toolGroups" | "disabledTools" | "approval">;

interface SettingsDialogProps {
  title: string;
  action: string;
  initial: Settings;
  onSave: (settings: Settings) => Promise<unknown>;
  onClose: () => void;
}

const MODES = Object.entries(APPROVAL_MODES).map(([value, words]) => ({ ...words, value: value as ApprovalMode }));

/** An agent's name, tools and approval mode, for a new agent or a paired one. */
export function SettingsDialog({ title, action, initial, onSave, onClose }: SettingsDialogProps): ReactNode {
  const [settings, setSettings] = useState(initial);
  const change = (part: Partial<Settings>): void => setSettings({ ...settings, ...part });
  const save = useTask(async () => {
    if (!settings.name.trim()) throw new Error("Give the agent a name.");
    await onSave(settings);
  });

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={save.busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} footer={footer} error={save.error} onClose={onClose} onSubmit={save.run}>
      <TextField
        label="Name"
        placeholder="Such as Claude Code or Cursor"
        maxLength={60}
        data-autofocus
        value={settings.name}
        onChange={(name) => change({ name })}
      />
      <ToolScope scope={settings} onChange={change} />
      <RadioCards
        label="When it asks you first"
        options={MODES}
        value={settings.approval}
        onChange={(approval) => change({ approval })}
      />
    </Dialog>
  );
}
