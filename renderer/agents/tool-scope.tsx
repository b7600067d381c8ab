import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Agent, ToolGroup } from "../../main/contract/agents";
import type { ToolSummary } from "../../main/contract/dashboard/agents";
import { Button } from "../design/button";
import { Checkbox } from "../design/fields";
import { count } from "../design/format";
import { Notice } from "../design/notice";
import { useRequest } from "../host/use-request";
import { TOOL_GROUPS } from "./wording";

type Scope = Pick<Agent, "toolGroups" | "disabledTools">;

interface ScopeProps {
  scope: Scope;
  onChange: (change: Partial<Scope>) => void;
}

function toggled<Item>(items: Item[], item: Item, present: boolean): Item[] {
  const others = items.filter((other) => other !== item);
  return present ? [...others, item] : others;
}

/** The tool groups that an agent has, each of which opens to its single tools. */
export function ToolScope(props: ScopeProps): ReactNode {
  const { data, error } = useRequest("tools.list", {});
  return (
    <fieldset>
      <legend className="field-label">What it may do</legend>
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="card rows">
        {(Object.keys(TOOL_GROUPS) as ToolGroup[]).map((group) => {
          const tools = data?.filter(({ groups }) => groups.includes(group)) ?? [];
          return tools.length > 0 && <GroupScope key={group} group={group} tools={tools} {...props} />;
        })}
      </div>
    </fieldset>
  );
}

function GroupScope({
  group,
  tools,
  scope,
  onChange,
}: ScopeProps & { group: ToolGroup; tools: ToolSummary[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const { label, hint } = TOOL_GROUPS[group];
  const granted = scope.toolGroups.includes(group);
  const enabled = tools.filter(({ name }) => !scope.disabledTools.includes(name));
  const narrowed = granted && enabled.length < tools.length;
  const amount = `${narrowed ? `${enabled.length} of ` : ""}${count(tools.length, "tool")}`;
  return (
    <div>
      <div className="row">
        <div className="grow">
          <Checkbox
            label={label}
            hint={hint}
            value={granted}
            onChange={(checked) => onChange({ toolGroups: toggled(scope.toolGroups, group, checked) })}
          />
        </div>
        <Button variant="quiet" aria-label={`${label}: ${amount}`} aria-expanded={open} onClick={() => setOpen(!open)}>
          {amount}
          {open ? <ChevronUp /> : <ChevronDown />}
        </Button>
      </div>
      {open && (
        <fieldset className="tool-list" aria-label={`Tools in ${label}`} disabled={!granted}>
          {tools.map((tool) => (
            <span key={tool.name} title={tool.description}>
              <Checkbox
                label={tool.name.replace(/^browser_/, "")}
                value={granted && enabled.includes(tool)}
                onChange={(checked) => onChange({ disabledTools: toggled(scope.disabledTools, tool.name, !checked) })}
              />
            </span>
          ))}
        </fieldset>
      )}
    </div>
  );
}
