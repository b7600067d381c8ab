import type { CSSProperties, ReactNode } from "react";
import "./badge.css";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

/** Decoration beside a word that says the same. */
export function Dot({ tone }: { tone: Tone }): ReactNode {
  return <span className={`dot tone-${tone}`} />;
}

const HUES = [215, 265, 25, 160, 330, 190, 45, 295];

/** An initial on a colour that follows from the name, so that an agent looks the same on every screen. */
export function Avatar({ name, large }: { name: string; large?: boolean }): ReactNode {
  const letters = [...name];
  const hue = HUES[letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % HUES.length];
  return (
    <span
      aria-hidden
      className={large ? "avatar large" : "avatar"}
      data-initial={letters[0]?.toUpperCase()}
      style={{ "--hue": hue } as CSSProperties}
    />
  );
}
