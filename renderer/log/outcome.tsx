import type { ReactNode } from "react";
import type { Outcome } from "../../main/contract/dashboard/log";
import { Badge, type Tone } from "../design/badge";

export const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  ok: { label: "Done", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  denied: { label: "Denied", tone: "warn" },
  cancelled: { label: "Cancelled", tone: "neutral" },
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  return <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>;
}
