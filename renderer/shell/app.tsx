import { KeyRound, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import icon from "../../build/icons/icon.svg";
import { Approvals } from "../approvals/approvals";
import { AgentPlans } from "../assistant/agent-plans";
import { Button } from "../design/button";
import { DialogBanner } from "../design/dialog";
import { EmptyState, Notice } from "../design/notice";
import { Toasts } from "../design/toast";
import { HoldBanners } from "../holds/all-holds";
import { useConnection } from "../host/connection";
import { useApprovals, useQuestions, useStatus } from "../host/live";
import { UpdateBanner } from "../updates/updates";
import { RunNotices } from "../workflows/unattended/notices";
import { CrashGuard } from "./crash-guard";
import { goTo, useRoute } from "./route";
import { SCREENS } from "./screens";
import { useShortcuts } from "./shortcuts";
import { Sidebar } from "./sidebar";
import { Troubles } from "./troubles";
import "./shell.css";

export function App(): ReactNode {
  return (
    <>
      <link rel="icon" href={icon} />
      <DialogBanner value={<Approvals />}>
        <Content />
      </DialogBanner>
    </>
  );
}

function Content(): ReactNode {
  const connection = useConnection();
  const status = useStatus();
  if (connection === "signed-out") {
    return (
      <Gate>
        <EmptyState icon={KeyRound} title="You are signed out">
          A dashboard link works once, and only until Pilothouse restarts. Run <code>pilothouse dashboard</code> for a
          new one.
        </EmptyState>
      </Gate>
    );
  }
  if (status) return <Dashboard offline={connection === "lost"} problem={status.browser.problem} />;
  if (connection !== "lost") return null;
  return (
    <Gate>
      <EmptyState icon={Unplug} title="Pilothouse is not answering">
        Start it with <code>pilothouse serve</code>. This page keeps trying.
      </EmptyState>
    </Gate>
  );
}

function Gate({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="gate">
      <h1 className="visually-hidden">Pilothouse</h1>
      {children}
    </main>
  );
}

function Dashboard({ offline, problem }: { offline: boolean; problem?: string }): ReactNode {
  const { address, path } = useRoute();
  const screen = SCREENS.find((entry) => entry.path === path) ?? SCREENS[0];
  const waiting = (useApprovals()?.length ?? 0) + (useQuestions()?.length ?? 0);
  useShortcuts();
  return (
    <div className="shell">
      <title>{`${waiting ? `(${waiting}) ` : ""}${screen.title} – Pilothouse`}</title>
      <Sidebar current={screen} />
      <main className="workspace">
        {offline && (
          <Notice tone="bad">
            <strong>Pilothouse is not answering.</strong> What you see may be out of date. Reconnecting…
          </Notice>
        )}
        {problem && !offline && (
          <Notice tone="bad" action={<Button onClick={() => goTo("settings")}>Open Settings</Button>}>
            <strong>The browser could not start.</strong> {problem}
          </Notice>
        )}
        {!offline && <Troubles />}
        <UpdateBanner isHidden={offline || screen.path === "settings"} />
        {!offline && <HoldBanners />}
        {!offline && <RunNotices />}
        {!offline && <AgentPlans />}
        <Approvals />
        <div className="panel">
          <CrashGuard key={address}>
            <screen.view />
          </CrashGuard>
        </div>
        <Toasts />
      </main>
    </div>
  );
}
