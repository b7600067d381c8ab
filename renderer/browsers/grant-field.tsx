import type { ReactNode } from "react";
import type { Grant } from "../../main/contract/browsers";
import { Checkbox, RadioCards } from "../design/fields";
import { useAgents } from "../host/live";

const CHOICES = [
  { value: "chosen", label: "Chosen agents", hint: "Only those that you tick" },
  { value: "everyone", label: "Every agent", hint: "Also those that you pair later" },
] as const;

export function GrantField({ value, onChange }: { value: Grant; onChange: (grant: Grant) => void }): ReactNode {
  const agents = useAgents();
  return (
    <div className="stack">
      <RadioCards
        label="Who may use it"
        options={CHOICES}
        value={value === "everyone" ? value : "chosen"}
        onChange={(choice) => onChange(choice === "everyone" ? choice : [])}
      />
      {value !== "everyone" && (
        <div className="grantees">
          {agents?.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              value={value.includes(id)}
              onChange={(isGranted) => onChange(isGranted ? [...value, id] : value.filter((other) => other !== id))}
            />
          ))}
          {agents?.length === 0 && <p className="muted">No agent is paired yet.</p>}
        </div>
      )}
    </div>
  );
}
