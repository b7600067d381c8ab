import type { ReactNode } from "react";
import { useNow } from "../design/format";

export function Countdown({ until }: { until: number }): ReactNode {
  const seconds = Math.max(0, Math.round((until - useNow(1000)) / 1000));
  return (
    <span className="numeric" role="timer" aria-live="off">
      expires in {seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}
    </span>
  );
}
