import type { ReactNode } from "react";
import "./diff-view.css";

const KINDS: Record<string, string> = { "+": "added", "-": "removed", "@": "place" };

/** Unified hunks, with a colour for each run of added or removed lines. */
export function DiffView({ diff }: { diff: string }): ReactNode {
  const runs = [...diff.matchAll(/([^\n])[^\n]*(?:\n\1[^\n]*)*/g)];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long diff scrolls, so the keyboard must reach it
    <pre className="diff" tabIndex={0}>
      {runs.map(({ 0: lines, 1: sign = "", index }) => (
        <span key={index} className={KINDS[sign]}>
          {lines}
        </span>
      ))}
    </pre>
  );
}
