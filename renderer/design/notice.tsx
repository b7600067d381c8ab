import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import "./badge.css";
import "./notice.css";

const ICONS = { accent: Info, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  children: ReactNode;
  /** The button that deals with it. */
  action?: ReactNode;
}

export function Notice({ tone, children, action }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : action ? "status" : undefined}>
      <Icon />
      <div className="grow wrap">{children}</div>
      {action}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  /** The button that leads out of this state. */
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted wrap">{children}</p>
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function LoadFailure({ message, onRetry }: { message: string; onRetry: () => void }): ReactNode {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be loaded"
      action={<Button onClick={onRetry}>Try again</Button>}
    >
      {message}
    </EmptyState>
  );
}
