import { type ReactNode, useState } from "react";
import { placeholderOf, type Secret } from "../../main/contract/dashboard/secrets";
import { readSite } from "../../main/contract/typed-site";
import { FormDialog } from "../design/dialog";
import { TextField } from "../design/fields";
import { host } from "../host/connection";

/** Adds a secret, or replaces one. A stored value is never shown, so even another site takes typing it again. */
export function SecretDialog({ replaced, onClose }: { replaced?: Secret; onClose: () => void }): ReactNode {
  const [name, setName] = useState(replaced?.name ?? "");
  const [site, setSite] = useState(replaced ? `${replaced.allowsHttp ? "http://" : ""}${replaced.site}` : "");
  const [value, setValue] = useState("");
  const [username, setUsername] = useState(replaced?.username ?? "");
  const save = (): Promise<void> =>
    host.invoke("secrets.save", { name, site, value, username, replaces: replaced !== undefined }).then(onClose);
  const bound = readSite(site);
  return (
    <FormDialog
      title={replaced ? `Replace ${replaced.name}` : "Add a secret"}
      action="Save secret"
      size="narrow"
      onSubmit={save}
      onClose={onClose}
    >
      {!replaced && (
        <Hinted hint={`Tell the agent to type ${placeholderOf(name || "name")}.`}>
          <TextField
            label="Name"
            placeholder="shop-password"
            required
            maxLength={60}
            data-autofocus
            value={name}
            onChange={(typed) => setName(typed.toLowerCase().replace(/\s/g, "-"))}
          />
        </Hinted>
      )}
      <Hinted hint={`It works only on ${bound ?? "this site"} and its subdomains.`}>
        <TextField
          label="Site"
          placeholder="shop.example"
          required
          spellCheck={false}
          value={site}
          onChange={setSite}
        />
      </Hinted>
      <TextField
        label="Value"
        type="password"
        autoComplete="new-password"
        required
        data-autofocus
        value={value}
        onChange={setValue}
      />
      <Hinted hint="Only for a site that asks for a login in the browser’s own pop-up (HTTP authentication).">
        <TextField label="User name (optional)" spellCheck={false} value={username} onChange={setUsername} />
      </Hinted>
    </FormDialog>
  );
}

function Hinted({ hint, children }: { hint: string; children: ReactNode }): ReactNode {
  return (
    <div className="stack tight">
      {children}
      <p className="muted small wrap">{hint}</p>
    </div>
  );
}
