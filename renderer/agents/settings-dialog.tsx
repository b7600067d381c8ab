import { type ReactNode, useState } from "react";
import type { Agent, ApprovalMode } from "../../main/contract/agents";
import { FormDialog } from "../design/dialog";
import { Checkbox, RadioCards, TextField } from "../design/fields";
import { useTask } from "../design/use-task";
import { NO_DRAFT, SiteRules, withDraft } from "../site-rules/site-rules";
import { ToolScope } from "./tool-scope";
import { APPROVAL_MODES } from "./wording";

type Settings = Pick<Agent, "name" | "toolGroups" | "disabledTools" | "approval" | "siteRules" | "grants" | "planMode">;

interface SettingsDialogProps {
  title: string;
  action: string;
  initial: Settings;
  onSave: (settings: Settings) => Promise<unknown>;
  onClose: () => void;
}

const MODES = Object.entries(APPROVAL_MODES).map(([value, words]) => ({ ...words, value: value as ApprovalMode }));

/** An agent's name, tools, approval mode and site rules, for a new agent or a paired one. */
export function SettingsDialog({ title, action, initial, onSave, onClose }: SettingsDialogProps): ReactNode {
  const [settings, setSettings] = useState(initial);
  const change = (part: Partial<Settings>): void => setSettings({ ...settings, ...part });
  const [draft, setDraft] = useState(NO_DRAFT);
  const { siteRules = [], grants = [] } = settings;
  function addTypedSite(): Settings {
    const withTyped = { ...settings, siteRules: withDraft(siteRules, draft) };
    setSettings(withTyped);
    setDraft({ ...draft, site: "" });
    return withTyped;
  }
  const add = useTask(async () => addTypedSite());
  async function save(): Promise<void> {
    add.dismiss();
    // A site that is typed but not yet added is meant too.
    const withTyped = addTypedSite();
    if (!settings.name.trim()) throw new Error("Give the agent a name.");
    await onSave(withTyped);
  }

  return (
    <FormDialog title={title} action={action} error={add.error} onSubmit={save} onClose={onClose}>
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
      <Checkbox
        label="Plan mode"
        hint="It may only open pages, read and write a plan, until you approve that."
        value={settings.planMode ?? false}
        onChange={(planMode) => change({ planMode })}
      />
      <SiteRules
        rules={siteRules}
        grants={grants}
        approval={settings.approval}
        draft={draft}
        onDraft={setDraft}
        onAdd={add.run}
        onChange={change}
      />
    </FormDialog>
  );
}
