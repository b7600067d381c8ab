import { Check, Plus, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { ConnectButton, useApps } from "../apps/connect";
import { Button } from "../design/button";
import { CodeBlock } from "../design/code";
import { useAgents, useStatus } from "../host/live";
import { useChecks } from "../settings/checks";
import { LaunchButton } from "../shell/browser-card";
import { goTo } from "../shell/route";
import { DownloadBrowser } from "./download-browser";
import "./first-run.css";

const FIRST_TASK = "Use Pilothouse to open example.com and tell me what it says.";

export function FirstSteps({ tryIt }: { tryIt: ReactNode }): ReactNode {
  return (
    <div className="first-steps stack">
      <div className="row">
        <div className="grow">
          <h2>Give an agent a browser</h2>
          <p className="muted">You see each thing that it does, and can stop it at any time.</p>
        </div>
        {tryIt}
      </div>
      <ol className="card rows">
        <LaunchStep />
        <ConnectStep />
        <Step title="See its first action" hint="Ask your agent something like this. Its tab appears here, live.">
          <CodeBlock label="first task">{FIRST_TASK}</CodeBlock>
        </Step>
      </ol>
    </div>
  );
}

function LaunchStep(): ReactNode {
  const running = useStatus()?.browser.state === "running";
  const missing = useChecks().data?.some(({ id, ok }) => id === "browser" && !ok) && !running;
  const hint = missing
    ? "No Chrome, Edge, Brave or Chromium that works was found, so Pilothouse can fetch its own."
    : "It has its own profile, so agents get only the logins you add.";
  return (
    <Step title="Launch the browser" hint={hint} done={running}>
      {missing ? <DownloadBrowser /> : !running && <LaunchButton variant="primary" />}
    </Step>
  );
}

function ConnectStep(): ReactNode {
  const { data: apps, reload } = useApps();
  const agents = useAgents() ?? [];
  const installed = apps?.filter(({ state }) => state !== "not_installed") ?? [];
  const connected = installed.filter(({ state }) => state === "connected");
  const unseen = connected.filter(({ agentId }) => !agents.find(({ id }) => id === agentId)?.lastSeenAt);

  let hint = "One click adds Pilothouse to an app on this computer.";
  if (apps && installed.length === 0)
    hint = "No app that Pilothouse knows was found. Any that speaks MCP can be paired.";
  if (unseen.length > 0) hint = `Restart ${unseen.map(({ name }) => name).join(" and ")} to finish.`;
  return (
    <Step title="Connect an agent" hint={hint} done={connected.length > 0 || agents.some((agent) => agent.lastSeenAt)}>
      {installed.map((app) => (
        <ConnectButton key={app.id} app={app} named onChange={reload} />
      ))}
      <Button
        variant={installed.length > 0 ? "quiet" : "plain"}
        icon={Plus}
        onClick={() => goTo("agents", { pair: "new" })}
      >
        Pair an agent
      </Button>
      <Button variant="quiet" icon={Sparkles} onClick={() => goTo("assistant")}>
        Use the assistant
      </Button>
    </Step>
  );
}

interface StepProps {
  title: string;
  hint: string;
  done?: boolean;
  children: ReactNode;
}

function Step({ title, hint, done, children }: StepProps): ReactNode {
  return (
    <li className="step">
      <span className={done ? "step-mark done" : "step-mark"}>{done && <Check role="img" aria-label="Done" />}</span>
      <div className="grow">
        <h3>{title}</h3>
        <p className="muted" aria-live="polite">
          {hint}
        </p>
        <div className="step-actions row">{children}</div>
      </div>
    </li>
  );
}
