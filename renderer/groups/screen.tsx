import { PanelsTopLeft } from "lucide-react";
import type { ReactNode } from "react";
import { count, useNow } from "../design/format";
import { EmptyState } from "../design/notice";
import { Screen } from "../design/screen";
import { useAgents, useGroups } from "../host/live";
import { FirstSteps } from "./first-steps";
import { GroupCard } from "./group-card";
import "./groups.css";

export function GroupsScreen(): ReactNode {
  const groups = useGroups();
  const now = useNow();
  const tabs = groups?.flatMap((group) => group.tabs).length ?? 0;
  return (
    <Screen title="Groups" summary={groups?.length ? `${count(tabs, "tab")} in ${count(groups.length, "group")}` : ""}>
      {groups?.length === 0 ? (
        <NoGroups />
      ) : (
        <div className="groups">
          {groups?.map((group) => (
            <GroupCard key={group.name} group={group} now={now} />
          ))}
        </div>
      )}
    </Screen>
  );
}

function NoGroups(): ReactNode {
  const agents = useAgents();
  if (!agents) return null;
  if (!agents.some((agent) => agent.lastSeenAt)) return <FirstSteps paired={agents.length > 0} />;
  return (
    <EmptyState icon={PanelsTopLeft} title="No tabs are open">
      An agent keeps its tabs in named groups, which other agents cannot touch. They appear here as it opens them.
    </EmptyState>
  );
}
