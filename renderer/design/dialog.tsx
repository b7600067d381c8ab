import { X } from "lucide-react";
import {
  type Context,
  createContext,
  type KeyboardEvent,
  type ReactNode,
  use,
  useId,
  useLayoutEffect,
  useRef,
} from "react";
import { Dot } from "./badge";
import { Button, IconButton } from "./button";
import { Notice } from "./notice";
import { useTask } from "./use-task";
import "./dialog.css";

/** What stays within reach while a dialog blocks the rest of the page. It shows at the top of each dialog. */
export const DialogBanner: Context<ReactNode> = createContext<ReactNode>(null);

interface DialogProps {
  title: string;
  size?: "narrow" | "medium" | "wide";
  children: ReactNode;
  footer: ReactNode;
  /** Shown above the footer, since a toast would lie behind the dialog. */
  error?: string;
  onClose: () => void;
  onSubmit?: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** Open for as long as it is rendered. The focus starts on the element marked `data-autofocus`. */
export function Dialog({ title, size = "medium", children, footer, error, ...on }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Left to itself, the browser could focus a button in the banner, where a stray Enter would allow a request.
    const start =
      element?.querySelector<HTMLElement>("[data-autofocus]") ?? element?.querySelector<HTMLElement>("form button");
    start?.focus();
    // Closing before removal gives the focus back to what opened the dialog.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className={`dialog ${size}`}
      aria-labelledby={titleId}
      onKeyDown={on.onKeyDown}
      onCancel={(event) => {
        event.stopPropagation();
        on.onClose();
      }}
    >
      <div className="dialog-banner">{use(DialogBanner)}</div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          on.onSubmit?.();
        }}
      >
        <div className="dialog-header row">
          <h2 id={titleId} className="grow truncate">
            {title}
          </h2>
          <IconButton label="Close dialog" icon={X} onClick={on.onClose} />
        </div>
        <div className="dialog-body stack">{children}</div>
        {error && (
          <div className="dialog-body">
            <Notice tone="bad">{error}</Notice>
          </div>
        )}
        <div className="dialog-footer row">{footer}</div>
      </form>
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  children: ReactNode;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ title, action, children, onConfirm, onClose }: ConfirmProps): ReactNode {
  const confirm = useTask(() => onConfirm().then(onClose));
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" busy={confirm.busy} onClick={() => confirm.run()}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="narrow" footer={footer} error={confirm.error} onClose={onClose}>
      <p className="wrap">{children}</p>
    </Dialog>
  );
}

interface FormProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  /** The words on the button that submits. */
  action: string;
  /** Stands at the other end of the footer. */
  aside?: ReactNode;
  isIncomplete?: boolean;
  /** Closes the dialog, or puts another in its place. What it throws is shown. */
  onSubmit: () => Promise<unknown>;
}

export function FormDialog({ action, aside, isIncomplete, error, onSubmit, ...dialog }: FormProps): ReactNode {
  const submit = useTask(onSubmit);
  const footer = (
    <>
      {aside && <span className="grow">{aside}</span>}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={submit.busy} unavailable={submit.busy || isIncomplete}>
        {action}
      </Button>
    </>
  );
  return <Dialog {...dialog} footer={footer} error={error ?? submit.error} onSubmit={submit.run} />;
}

interface ConnectProps extends Omit<DialogProps, "footer"> {
  isConnected: boolean;
  status: string;
}

/** Shows how to connect something, and whether it has. */
export function ConnectDialog({ isConnected, status, ...dialog }: ConnectProps): ReactNode {
  const footer = (
    <>
      <span className="grow row muted" role="status">
        <Dot tone={isConnected ? "good" : "neutral"} />
        {status}
      </span>
      <Button variant="primary" data-autofocus onClick={dialog.onClose}>
        Done
      </Button>
    </>
  );
  return <Dialog {...dialog} footer={footer} />;
}
