import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import "./tabs.css";

interface TabsProps {
  label: string;
  /** Each panel under its tab's title. */
  panels: Record<string, ReactNode>;
  initial?: string;
}

export function Tabs({ label, panels, initial }: TabsProps): ReactNode {
  const titles = Object.keys(panels);
  // Radix builds element ids from the values, so these cannot be titles with spaces.
  return (
    <Radix.Root defaultValue={String(Math.max(0, titles.indexOf(initial ?? "")))}>
      <Radix.List className="tabs" aria-label={label}>
        {titles.map((title, index) => (
          <Radix.Trigger key={title} value={String(index)}>
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {titles.map((title, index) => (
        <Radix.Content key={title} value={String(index)} className="tab-panel" tabIndex={-1}>
          {panels[title]}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
