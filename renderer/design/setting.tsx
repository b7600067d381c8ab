import type { ReactNode } from "react";
import "./setting.css";

interface SettingProps {
  title: string;
  hint?: ReactNode;
  /** An icon or avatar before the words. */
  mark?: ReactNode;
  /** The controls. */
  children?: ReactNode;
}

/** One row of a `card rows` list: words on the left, controls on the right. */
export function Setting({ title, hint, mark, children }: SettingProps): ReactNode {
  return (
    <li className="setting">
      {mark}
      <div className="setting-words">
        <h3>{title}</h3>
        {hint && <div className="muted small wrap">{hint}</div>}
      </div>
      {children && <div className="row">{children}</div>}
    </li>
  );
}

interface SwitchProps {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}

/** For what takes effect at once. A form that is saved uses a Checkbox. */
export function Switch({ label, value, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={value}
      onClick={() => onChange(!value)}
    />
  );
}
