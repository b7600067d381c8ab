import type { ReactNode } from "react";
import type { ContextParts } from "../../main/contract/assistant";
import type { Draft } from "../../main/contract/dashboard/assistant";
import { Button } from "../design/button";
import { CodeBlock } from "../design/code";
import { Dialog } from "../design/dialog";
import { Setting, Switch } from "../design/setting";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { useRequest } from "../host/use-request";
import { useAssistantStatus } from "./data";

const PARTS: Record<keyof ContextParts, string> = {
  instructions: "Custom instructions",
  groups: "Open groups and tabs",
  page: "The page's title and address",
  selection: "Selected text",
  errors: "Console errors",
  scripts: "The site's recent scripts",
  contents: "The page's contents",
};

export function ContextDialog({ draft, onClose }: { draft: Draft; onClose: () => void }): ReactNode {
  const context = useAssistantStatus()?.context;
  const preview = useRequest("assistant.preview", draft);
  const change = useTask((part: string, isOn: boolean) =>
    host.invoke("assistant.setContext", { [part]: isOn }).then(preview.reload),
  );
  return (
    <Dialog
      title="What goes with each message"
      footer={<Button onClick={onClose}>Done</Button>}
      error={change.error ?? preview.error}
      onClose={onClose}
    >
      <ul className="card rows chat-parts">
        {Object.entries(PARTS).map(([part, label]) => (
          <Setting key={part} title={label}>
            <Switch
              label={label}
              value={context?.[part as keyof ContextParts] ?? false}
              onChange={(isOn) => change.run(part, isOn)}
            />
          </Setting>
        ))}
      </ul>
      <p className="muted small">Whatever is off here, the assistant can still read its own tabs with its tools.</p>
      {preview.data && <CodeBlock label="context">{preview.data}</CodeBlock>}
    </Dialog>
  );
}
