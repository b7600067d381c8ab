import { type ReactNode, useState } from "react";
import type { Agent } from "../../main/contract/agents";
import { FormDialog } from "../design/dialog";
import { Select } from "../design/fields";
import { host } from "../host/connection";

interface GiveDialogProps {
  group: string;
  /** Those that could have it. */
  agents: Agent[];
  onClose: () => void;
}

export function GiveDialog({ group, agents, onClose }: GiveDialogProps): ReactNode {
  const [agentId, setAgentId] = useState(agents[0]?.id ?? "");
  const submit = (): Promise<void> => host.invoke("groups.assign", { group, agentId }).then(onClose);
  return (
    <FormDialog
      title={`Give ${group} to another agent`}
      size="narrow"
      action="Give group"
      onSubmit={submit}
      onClose={onClose}
    >
      <p>It gets the tabs as they are, with whatever they are signed in to.</p>
      <div className="row">
        <span className="field-label">New owner</span>
        <Select
          label="New owner"
          value={agentId}
          options={agents.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setAgentId}
        />
      </div>
    </FormDialog>
  );
}
