import type { ComponentProps, ReactNode } from "react";
import "../design/fields.css";

type TextAreaProps = { label: string; onChange: (value: string) => void } & Omit<
  ComponentProps<"textarea">,
  "onChange"
>;

export function TextArea({ label, onChange, ...area }: TextAreaProps): ReactNode {
  return (
    <label className="stack tight">
      <span className="field-label">{label}</span>
      <textarea className="input chat-area" onChange={(event) => onChange(event.target.value)} {...area} />
    </label>
  );
}
