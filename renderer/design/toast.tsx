import { CircleAlert, X } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { IconButton } from "./button";
import { createStore } from "./store";
import "./notice.css";

const failure = createStore<string | undefined>(undefined);

/** Reports a failure that has no place of its own on the screen. It stays until dismissed or replaced. */
export function showFailure(message: string): void {
  failure.set(message);
}

export function Toasts(): ReactNode {
  const message = useSyncExternalStore(failure.subscribe, failure.get);
  if (!message) return null;
  return (
    <div className="toasts toast card row" role="alert">
      <CircleAlert />
      <span className="grow wrap">{message}</span>
      <IconButton label="Dismiss" icon={X} onClick={() => failure.set(undefined)} />
    </div>
  );
}
