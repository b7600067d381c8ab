import { type ReactNode, useState } from "react";
import type { Agent, ApprovalMode } from "../../main/contract/agents";
import { Button } from "../design/button";
import { Dialog } from "../design/dialog";
import { Checkbox, RadioCards, TextField } from "../design/fields";
import { useTask } from "../design/use-task";
import { NO_DRAFT, SiteRules, withDraft } from "../site-rules/site-rules";
import { ToolScope } from "./tool-scope";
import { APPROVAL_MODES } from "./wording";

export type Settings = Pick<
  Agent,
  "name" | "toolGroups" | "disabledTools" | "approval" | "siteRules" | "grants" | "planMode"
>;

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
  // A site that is typed but not yet added is meant too.
  const save = useTask(async (isDone: boolean) => {
    const withTyped = { ...settings, siteRules: withDraft(siteRules, draft) };
    setSettings(withTyped);
    setDraft({ ...draft, site: "" });
    if (!isDone) return;
    if (!settings.name.trim()) throw new Error("Give the agent a name.");
    await onSave(withTyped);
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
    <Dialog title={title} footer={footer} error={save.error} onClose={onClose} onSubmit={() => save.run(true)}>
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
        onAdd={() => save.run(false)}
        onChange={change}
      />
    </Dialog>
  );
}
