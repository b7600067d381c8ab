import { ClipboardCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Verdict } from "../../main/contract/dashboard/assistant";
import { Button } from "../design/button";
import { Notice } from "../design/notice";
import { useTask } from "../design/use-task";
import { Markdown } from "./markdown";
import { TextArea } from "./text-area";
import "./chat.css";

export function PlanCard({
  plan,
  onAnswer,
}: {
  plan: string;
  onAnswer: (answer: Verdict) => Promise<unknown>;
}): ReactNode {
  const [doing, setDoing] = useState<"editing" | "rejecting">();
  const [text, setText] = useState(plan);
  const [comment, setComment] = useState("");
  const answer = useTask(onAnswer);
  return (
    <section className="card stack chat-plan" aria-label="Plan">
      <h2 className="row">
        <ClipboardCheck /> The plan needs your approval
      </h2>
      {doing === "editing" ? (
        <TextArea label="Plan" rows={10} autoFocus value={text} onChange={setText} />
      ) : (
        <Markdown>{text}</Markdown>
      )}
      {doing === "rejecting" && (
        <TextArea label="What should change?" rows={2} autoFocus value={comment} onChange={setComment} />
      )}
      {answer.error && <Notice tone="bad">{answer.error}</Notice>}
      {doing === "rejecting" ? (
        <div className="row" key="rejecting">
          <Button variant="danger" busy={answer.busy} onClick={() => answer.run({ verdict: "reject", comment })}>
            Reject the plan
          </Button>
          <Button onClick={() => setDoing(undefined)}>Back</Button>
        </div>
      ) : (
        <div className="row">
          <Button
            variant="primary"
            busy={answer.busy}
            unavailable={answer.busy || !text.trim()}
            onClick={() => answer.run({ verdict: "approve", text })}
          >
            Approve
          </Button>
          <Button onClick={() => setDoing(doing ? undefined : "editing")}>{doing ? "Preview" : "Edit"}</Button>
          <Button onClick={() => setDoing("rejecting")}>Reject…</Button>
        </div>
      )}
    </section>
  );
}
