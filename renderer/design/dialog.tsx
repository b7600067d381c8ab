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

interface FormProps {
  title: string;
  /** The words on the button that submits. */
  action: string;
  children: ReactNode;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
}

/** A small form that closes once it has gone through, and otherwise says why not. */
export function FormDialog({ title, action, children, onSubmit, onClose }: FormProps): ReactNode {
  const submit = useTask(() => onSubmit().then(onClose));
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={submit.busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="narrow" footer={footer} error={submit.error} onClose={onClose} onSubmit={submit.run}>
      {children}
    </Dialog>
  );
}
