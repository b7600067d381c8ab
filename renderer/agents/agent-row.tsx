import { type ReactNode, useState } from "react";
import type { Agent } from "../../main/contract/agents";
import { Avatar, Badge } from "../design/badge";
import { Button } from "../design/button";
import { ConfirmDialog } from "../design/dialog";
import { ago, count } from "../design/format";
import { host } from "../host/connection";
import { goTo } from "../shell/route";
import { SettingsDialog } from "./settings-dialog";
import { APPROVAL_MODES, TOOL_GROUPS } from "./wording";

export function AgentRow({ agent, now }: { agent: Agent; now: number }): ReactNode {
  const { id, name, toolGroups, disabledTools, approval, lastSeenAt } = agent;
  const [dialog, setDialog] = useState<"edit" | "revoke">();
  const close = (): void => setDialog(undefined);
  const granted = Object.entries(TOOL_GROUPS).filter(([group]) => toolGroups.some((held) => held === group));
  return (
    <li className="agent">
      <Avatar name={name} large />
      <div>
        <h3 className="truncate">{name}</h3>
        <p className="muted small truncate">{lastSeenAt ? `Seen ${ago(lastSeenAt, now)}` : "Has not connected yet"}</p>
      </div>
      <div className="agent-scope row">
        {granted.map(([group, { label }]) => (
          <Badge key={group}>{label}</Badge>
        ))}
        {granted.length === 0 && <Badge>No tools</Badge>}
        {disabledTools.length > 0 && <Badge>{count(disabledTools.length, "tool")} off</Badge>}
        {agent.planMode && <Badge tone="accent">Plan mode</Badge>}
        <Badge tone={approval === "never" ? "warn" : "accent"}>{APPROVAL_MODES[approval].summary}</Badge>
      </div>
      <div className="agent-actions">
        <Button variant="quiet" aria-label={`Log of ${name}`} onClick={() => goTo("log", { agent: id })}>
          Log
        </Button>
        <Button variant="quiet" aria-label={`Edit ${name}`} onClick={() => setDialog("edit")}>
          Edit
        </Button>
        <Button variant="quiet" aria-label={`Revoke ${name}`} onClick={() => setDialog("revoke")}>
          Revoke
        </Button>
      </div>
      {dialog === "edit" && (
        <SettingsDialog
          title={`Edit ${name}`}
          action="Save"
          initial={{
            name,
            toolGroups,
            disabledTools,
            approval,
            siteRules: agent.siteRules,
            grants: agent.grants,
            planMode: agent.planMode,
          }}
          onSave={(settings) => host.invoke("agents.update", { id, ...settings }).then(close)}
          onClose={close}
        />
      )}
      {dialog === "revoke" && (
        <ConfirmDialog
          title={`Revoke ${name}?`}
          action="Revoke"
          onConfirm={() => host.invoke("agents.revoke", { id })}
          onClose={close}
        >
          Its token stops working at once, even in the middle of a task. Its tabs and its log stay. To let it back in,
          pair it again.
        </ConfirmDialog>
      )}
    </li>
  );
}
