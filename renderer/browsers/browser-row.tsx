import { AppWindow, Ellipsis, Link, LogIn, Pencil, Play, Power, Puzzle, Server, Star, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Grant, MAIN_PROFILE } from "../../main/contract/browsers";
import type { Browser, BrowserPairing } from "../../main/contract/dashboard/browsers";
import { Badge, type Tone } from "../design/badge";
import { Button, IconButton } from "../design/button";
import { ConfirmDialog } from "../design/dialog";
import { count } from "../design/format";
import { Menu, MenuItem } from "../design/menu";
import { Setting } from "../design/setting";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { SignInDialog } from "../holds/sign-in";
import { host } from "../host/connection";
import { useAgents } from "../host/live";
import { BrowserDialog, type BrowserForm } from "./browser-dialog";

const KINDS = {
  profile: {
    icon: AppWindow,
    start: "Launch",
    stop: "Close",
    states: { running: "Running", starting: "Starting", stopped: "Off" },
    removal: "Its logins, history and tabs are deleted for good.",
  },
  remote: {
    icon: Server,
    start: "Connect",
    stop: "Disconnect",
    states: { running: "Connected", starting: "Connecting", stopped: "Idle" },
    removal: "The agents’ tabs in it close. The browser itself stays as it is.",
  },
  extension: {
    icon: Puzzle,
    start: undefined,
    stop: undefined,
    states: { running: "Connected", starting: "Connecting", stopped: "Not connected" },
    removal: "Agents lose it at once, and its link stops working. Its tabs stay open.",
  },
};
const TONES: Record<Browser["state"], Tone> = { running: "good", starting: "warn", stopped: "neutral" };

function useGrantees(grant: Grant): string {
  const agents = useAgents() ?? [];
  if (grant === "everyone") return "every agent";
  const names = agents.filter(({ id }) => grant.includes(id)).map(({ name }) => name);
  return names.length > 3 ? count(names.length, "agent") : names.join(", ") || "no agent";
}

interface Props {
  browser: Browser;
  /** Absent when it is the only browser. */
  isDefault?: boolean;
  onLink: (pairing: BrowserPairing) => void;
}

const PROBLEMS: Record<Browser["kind"], string> = {
  profile: "Could not start",
  remote: "Not reachable",
  extension: "Out of date",
};

export function BrowserRow({ browser, isDefault, onLink }: Props): ReactNode {
  const { id, kind, label, grant, state, problem, groupCount, address, extension } = browser;
  const { icon: Icon, start, stop, states, removal } = KINDS[kind];
  const [dialog, setDialog] = useState<"edit" | "signIn" | "stop" | "relink" | "remove">();
  const close = (): void => setDialog(undefined);
  const act = useTask((name: "browsers.launch" | "browsers.makeDefault") => host.invoke(name, { id }), showFailure);
  const facts = [
    `Open to ${useGrantees(grant)}`,
    groupCount > 0 && count(groupCount, "group"),
    address,
    extension?.isNative === false && "opencode-browser’s extension",
    `target “${id}”`,
  ];
  const hint = (
    <>
      {facts.filter(Boolean).join(" · ")}
      {problem && <p className="browser-problem">{problem}</p>}
    </>
  );

  return (
    <Setting title={label} hint={hint} mark={<Icon className="muted" />}>
      {isDefault && <Badge tone="accent">Default</Badge>}
      {problem ? (
        <Badge tone="bad">{PROBLEMS[kind]}</Badge>
      ) : (
        <Badge tone={TONES[state]}>{kind === "extension" && !extension ? "Link not used yet" : states[state]}</Badge>
      )}
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${label}`} onClick={() => setDialog("edit")}>
        Edit
      </Button>
      <Menu trigger={<IconButton label={`More for ${label}`} icon={Ellipsis} />}>
        {start && state === "stopped" && (
          <MenuItem icon={Play} onSelect={() => act.run("browsers.launch")}>
            {start}
          </MenuItem>
        )}
        {stop && state !== "stopped" && (
          <MenuItem icon={Power} onSelect={() => setDialog("stop")}>
            {stop}
          </MenuItem>
        )}
        {kind === "profile" && (
          <MenuItem icon={LogIn} hint="With no agent attached" onSelect={() => setDialog("signIn")}>
            Sign in yourself
          </MenuItem>
        )}
        {isDefault === false && (
          <MenuItem icon={Star} hint="For agents that name no browser" onSelect={() => act.run("browsers.makeDefault")}>
            Make default
          </MenuItem>
        )}
        {kind === "extension" && (
          <MenuItem icon={Link} onSelect={() => setDialog("relink")}>
            New link
          </MenuItem>
        )}
        {id !== MAIN_PROFILE && (
          <MenuItem icon={Trash2} onSelect={() => setDialog("remove")}>
            Remove
          </MenuItem>
        )}
      </Menu>
      {dialog === "edit" && (
        <BrowserDialog<BrowserForm>
          title={`Edit ${label}`}
          action="Save"
          // An extension is named in its own popup.
          initial={extension?.isNative ? { grant } : { label, grant, address: address && "" }}
          address={address}
          onSave={(form) =>
            host.invoke("browsers.update", { id, ...form, address: form.address?.trim() || undefined }).then(close)
          }
          onClose={close}
        />
      )}
      {dialog === "signIn" && <SignInDialog target={id} onClose={close} />}
      {dialog === "stop" && stop && (
        <ConfirmDialog
          title={`${stop} ${label}?`}
          action={stop}
          onConfirm={() => host.invoke("browsers.close", { id })}
          onClose={close}
        >
          The agents’ tabs in it close, and an agent’s next action opens them again.
        </ConfirmDialog>
      )}
      {dialog === "relink" && (
        <ConfirmDialog
          title={`Make a new link for ${label}?`}
          action="Make link"
          onConfirm={() => host.invoke("browsers.pair", { id }).then(onLink)}
          onClose={close}
        >
          The old link stops working at once. The same agents may use the browser that takes the new one.
        </ConfirmDialog>
      )}
      {dialog === "remove" && (
        <ConfirmDialog
          title={`Remove ${label}?`}
          action="Remove"
          onConfirm={() => host.invoke("browsers.remove", { id })}
          onClose={close}
        >
          {removal}
        </ConfirmDialog>
      )}
    </Setting>
  );
}
