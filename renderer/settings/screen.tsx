import type { ReactNode } from "react";
import { AssistantSection } from "../assistant/settings";
import { Screen } from "../design/screen";
import { DevicesSection } from "../devices/devices-section";
import { useStatus } from "../host/live";
import { SecretsSection } from "../secrets/secrets-section";
import { UpdatesSection } from "../updates/updates";
import { ChecksSection, useChecks } from "./checks";
import { GeneralSection } from "./general";
import { RetentionSection } from "./retention";
import "./settings.css";

export function SettingsScreen(): ReactNode {
  const checks = useChecks();
  const version = useStatus()?.version;
  return (
    <Screen title="Settings" summary={version && `Version ${version}`} narrow>
      <GeneralSection needsBrowser={checks.data?.some(({ id, ok }) => id === "browser" && !ok) ?? false} />
      <UpdatesSection />
      <AssistantSection />
      <SecretsSection />
      <DevicesSection />
      <RetentionSection />
      <ChecksSection checks={checks} />
    </Screen>
  );
}
