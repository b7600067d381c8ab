import { Check, Copy } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useState } from "react";
import { IconButton } from "./button";
import { Notice } from "./notice";
import { useTask } from "./use-task";
import "./code.css";

/** Text exactly as given, with a button that copies it. `label` names it for that button: "token". */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = useTask(async () => {
    await navigator.clipboard.writeText(children);
    setCopied(true);
  });
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <div className="code">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long text scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>{children}</pre>
      <IconButton label={copied ? "Copied" : `Copy ${label}`} icon={copied ? Check : Copy} onClick={() => copy.run()} />
      {copy.error && <Notice tone="bad">Copying was refused. Select the text and copy it by hand.</Notice>}
    </div>
  );
}

/** Names and values, side by side. A name without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
