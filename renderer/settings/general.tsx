import { LogIn } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { DesktopApi } from "../../main/contract/desktop";
import { messageOf } from "../../main/contract/errors";
import { Button } from "../design/button";
import { Section } from "../design/screen";
import { Setting, Switch } from "../design/setting";
import { showFailure } from "../design/toast";
import { DownloadBrowser } from "../first-run/download-browser";
import { SignInDialog } from "../holds/sign-in";
import { startsAtLogin } from "../host/connection";

export function GeneralSection({ needsBrowser }: { needsBrowser: boolean }): ReactNode {
  const [signingIn, setSigningIn] = useState(false);
  return (
    <Section title="General">
      <ul className="card rows">
        {startsAtLogin && <StartAtLogin ask={startsAtLogin} />}
        {needsBrowser && (
          <Setting title="No browser that works was found" hint="Pilothouse can fetch one of its own.">
            <DownloadBrowser />
          </Setting>
        )}
        <Setting title="The browser’s logins" hint="It has its own profile, so agents get only the logins you add.">
          <Button icon={LogIn} onClick={() => setSigningIn(true)}>
            Sign in yourself
          </Button>
        </Setting>
      </ul>
      {signingIn && <SignInDialog onClose={() => setSigningIn(false)} />}
    </Section>
  );
}

const report = (error: unknown): void => showFailure(messageOf(error));

/** The system keeps this setting, and the person can change it there too. */
function StartAtLogin({ ask }: { ask: DesktopApi["startsAtLogin"] }): ReactNode {
  const [enabled, setEnabled] = useState<boolean>();
  useEffect(() => void ask().then(setEnabled, report), [ask]);
  return (
    <Setting title="Start at login" hint="Pilothouse waits in the tray, so that your agents always find it.">
      {enabled !== undefined && (
        <Switch label="Start at login" value={enabled} onChange={(wanted) => ask(wanted).then(setEnabled, report)} />
      )}
    </Setting>
  );
}
