import type { ReactNode } from "react";
import { Facts } from "../design/code";
import { Notice } from "../design/notice";
import { Section } from "../design/screen";
import { Setting, Switch } from "../design/setting";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { live } from "../host/live";

const TITLE = "Allow agents on other devices";

export const useDevices = live("devices.changed", () => host.invoke("devices.get", {}));

export function DevicesSection(): ReactNode {
  const devices = useDevices();
  const allow = useTask((isAllowed: boolean) => host.invoke("devices.allow", { isAllowed }), showFailure);
  if (!devices) return null;
  const { isAllowed, listening, problem } = devices;
  return (
    <Section title="Other devices">
      <ul className="card rows">
        <Setting title={TITLE} hint="Agents that you pair can then connect over your network, encrypted.">
          <Switch label={TITLE} value={isAllowed} onChange={allow.run} />
        </Setting>
        {listening && (
          <li>
            <Facts
              facts={{
                Address: listening.hosts.map((name) => `${name}:${listening.port}`).join(", "),
                Fingerprint: <code className="wrap">{listening.fingerprint}</code>,
              }}
            />
          </li>
        )}
      </ul>
      {problem && <Notice tone="bad">{problem}</Notice>}
    </Section>
  );
}
