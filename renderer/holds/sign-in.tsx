import { type ReactNode, useState } from "react";
import { FormDialog } from "../design/dialog";
import { TextField } from "../design/fields";
import { host } from "../host/connection";

export function SignInDialog({ target, onClose }: { target?: string; onClose: () => void }): ReactNode {
  const [address, setAddress] = useState("");
  const submit = (): Promise<void> =>
    host.invoke("signIn.start", { target, url: address.trim() || undefined }).then(onClose);
  return (
    <FormDialog title="Sign in yourself" size="narrow" action="Reopen browser" onSubmit={submit} onClose={onClose}>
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
    </FormDialog>
  );
}
