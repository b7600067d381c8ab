import { type ReactNode, useState } from "react";
import type { Agent } from "../../main/contract/agents";
import { Button } from "../design/button";
import { Dialog } from "../design/dialog";
import { Select } from "../design/fields";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";

interface GiveDialogProps {
  group: string;
  /** Those that could have it. */
  agents: Agent[];
  onClose: () => void;
}

export function GiveDialog({ group, agents, onClose }: GiveDialogProps): ReactNode {
  const [agentId, setAgentId] = useState(agents[0]?.id ?? "");
  const give = useTask(() => host.invoke("groups.assign", { group, agentId }).then(onClose));
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={give.busy}>
        Give group
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Give ${group} to another agent`}
      size="narrow"
      footer={footer}
      error={give.error}
      onClose={onClose}
      onSubmit={give.run}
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
    </Dialog>
  );
}
