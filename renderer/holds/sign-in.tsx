import { type ReactNode, useState } from "react";
import { Button } from "../design/button";
import { Dialog } from "../design/dialog";
import { TextField } from "../design/fields";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";

export function SignInDialog({ target, onClose }: { target?: string; onClose: () => void }): ReactNode {
  const [address, setAddress] = useState("");
  const start = useTask(() => host.invoke("signIn.start", { target, url: address.trim() || undefined }).then(onClose));
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={start.busy}>
        Reopen browser
      </Button>
    </>
  );
  return (
    <Dialog
      title="Sign in yourself"
      size="narrow"
      footer={footer}
      error={start.error}
      onClose={onClose}
      onSubmit={start.run}
    >
      <p>
        Some sites refuse to sign you in while a browser is automated. This reopens it with nothing attached. When you
        hand it back, agents can use the logins that you made.
      </p>
      <p className="muted">Agents wait meanwhile. Their tabs reload afterwards, without what was typed in them.</p>
      <TextField
        label="Site to open (optional)"
        placeholder="example.com"
        data-autofocus
        value={address}
        onChange={setAddress}
      />
    </Dialog>
  );
}
