import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ConversationState } from "../../main/contract/assistant";
import { IconButton } from "../design/button";
import { ConfirmDialog } from "../design/dialog";
import { ago, useNow } from "../design/format";
import { host } from "../host/connection";
import { useConversations } from "./data";
import "./history.css";

interface HistoryProps {
  current: string | undefined;
  onChoose: (id: string | undefined) => void;
}

export function History({ current, onChoose }: HistoryProps): ReactNode {
  const conversations = useConversations();
  const [doomed, setDoomed] = useState<ConversationState>();
  const now = useNow();
  if (conversations?.length === 0) return <p className="muted chat-history">No conversations yet.</p>;
  async function remove(id: string): Promise<void> {
    if (id === current) onChoose(undefined);
    await host.invoke("assistant.delete", { id });
  }
  return (
    <nav className="chat-history" aria-label="Conversations">
      <ul>
        {conversations?.map((each) => (
          <li key={each.id} className="row">
            <button type="button" className="grow" aria-current={each.id === current} onClick={() => onChoose(each.id)}>
              <span className="truncate">{each.title}</span>
              <span className="muted small truncate">
                {each.isWorking ? "Working…" : each.plan ? "A plan waits for you" : ago(each.updatedAt, now)}
              </span>
            </button>
            <IconButton label={`Delete “${each.title}”`} icon={Trash2} onClick={() => setDoomed(each)} />
          </li>
        ))}
      </ul>
      {doomed && (
        <ConfirmDialog
          title="Delete this conversation?"
          action="Delete"
          onConfirm={() => remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          Its tabs, the scripts that it saved and its entries in the action log stay.
        </ConfirmDialog>
      )}
    </nav>
  );
}
