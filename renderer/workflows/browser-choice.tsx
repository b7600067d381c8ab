import type { ReactNode } from "react";
import { Select } from "../design/fields";
import { useBrowsers } from "../host/live";

interface Props {
  /** A browser's id, or nothing for the one that is open to every agent. */
  value: string | undefined;
  onChange(value: string | undefined): void;
}

/** Where a run takes place. It shows nothing until there is a choice. */
export function BrowserChoice({ value = "", onChange }: Props): ReactNode {
  const browsers = useBrowsers() ?? [];
  if (browsers.length < 2 && !value) return null;
  const options = [{ value: "", label: "Usual browser" }, ...browsers.map(({ id, label }) => ({ value: id, label }))];
  return <Select label="Browser" value={value} options={options} onChange={(id) => onChange(id || undefined)} />;
}
