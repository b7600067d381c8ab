import { Check, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../design/button";
import { useStatus } from "../host/live";
import { LaunchButton } from "../shell/browser-card";
import { goTo } from "../shell/route";

export function FirstSteps({ paired }: { paired: boolean }): ReactNode {
  const running = useStatus()?.browser.state === "running";
  const pair = (
    <Button icon={Plus} onClick={() => goTo("agents", { pair: "new" })}>
      Pair an agent
    </Button>
  );
  return (
    <div className="first-steps stack">
      <div>
        <h2>Give an agent a browser</h2>
        <p className="muted">You see each thing that it does, and can take its access away at any time.</p>
      </div>
      <ol className="card rows">
        <Step title="Launch the browser" done={running} action={<LaunchButton />}>
          It has its own profile, so agents get only the logins you add.
        </Step>
        <Step title="Pair an agent" done={paired} action={pair}>
          Claude Code, Cursor, or any other app that speaks MCP.
        </Step>
        <Step title="Ask it to use the browser" done={false}>
          Try “Open example.com with Pilothouse and tell me what it says.”
        </Step>
      </ol>
    </div>
  );
}

interface StepProps {
  title: string;
  done: boolean;
  action?: ReactNode;
  children: ReactNode;
}

function Step({ title, done, action, children }: StepProps): ReactNode {
  return (
    <li className="step row">
      <span className={done ? "step-mark done" : "step-mark"}>{done && <Check role="img" aria-label="Done" />}</span>
      <div className="grow">
        <h3>{title}</h3>
        <p className="muted">{children}</p>
      </div>
      {!done && action}
    </li>
  );
}
