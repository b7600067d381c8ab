import type { ReactNode } from "react";
import { Facts } from "../design/code";
import { Checkbox } from "../design/fields";
import { Notice } from "../design/notice";
import { Section } from "../design/screen";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { live } from "../host/live";

export const useDevices = live("devices.changed", () => host.invoke("devices.get", {}));

export function DevicesSection(): ReactNode {
  const devices = useDevices();
  const allow = useTask((isAllowed: boolean) => host.invoke("devices.allow", { isAllowed }), showFailure);
  if (!devices) return null;
  const { isAllowed, listening, problem } = devices;
  return (
    <Section title="Other devices">
      <div className="card rows">
        <div>
          <Checkbox
            label="Allow agents on other devices"
            hint="Agents that you pair can then connect over your network, encrypted. This dashboard stays on this computer."
            value={isAllowed}
            onChange={allow.run}
          />
        </div>
        {listening && (
          <Facts
            facts={{
              Address: listening.hosts.map((name) => `${name}:${listening.port}`).join(", "),
              Fingerprint: <code className="wrap">{listening.fingerprint}</code>,
            }}
          />
        )}
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
    </Section>
  );
}
