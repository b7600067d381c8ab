import { RefreshCw } from "lucide-react";
import { QRCodeSVG } from "qrcode.react";
import { type ReactNode, useState } from "react";
import type { Pairing } from "../../main/contract/agents";
import { Countdown } from "../approvals/countdown";
import { Button } from "../design/button";
import { CodeBlock } from "../design/code";
import { useNow } from "../design/format";
import { Notice } from "../design/notice";
import { useHostEvent } from "../host/live";
import { useRequest } from "../host/use-request";
import { useDevices } from "./devices-section";
import "./pairing-code.css";

/** A QR code and link that can be exchanged for the token once. `children` stand above the link. */
export function PairingCode({
  pairing: { agent, token },
  children,
}: {
  pairing: Pairing;
  children: ReactNode;
}): ReactNode {
  const { data, error, reload } = useRequest("pairing.link", { token });
  const [usedLink, setUsedLink] = useState<string>();
  useHostEvent("pairing.used", ({ agentId }) => agentId === agent.id && setUsedLink(data?.link));
  const reachesOthers = useDevices()?.listening !== undefined;
  const now = useNow(1000);
  const isUsed = data !== undefined && usedLink === data.link;
  const spent = isUsed ? "Code used" : data && now >= data.expiresAt && "Code expired";
  const reach = reachesOthers ? "for any device on your network" : "on this computer only";
  return (
    <div className="pairing-code">
      <div className="stack tight">
        {children}
        <h3>Single-use link, {reach}</h3>
        {error && <Notice tone="bad">{error}</Notice>}
        {spent && <p className="muted">Make a new code for a new link.</p>}
        {data && !spent && <CodeBlock label="command with the link">{`pilothouse mcp "${data.link}"`}</CodeBlock>}
        {!reachesOthers && <p className="muted small">To pair another device, allow that in Settings first.</p>}
      </div>
      <div className="stack tight">
        {data && !spent && <QRCodeSVG value={data.link} title="QR code of the link" size={176} marginSize={4} />}
        {spent && (
          <div className="spent-code">
            <Button icon={RefreshCw} onClick={reload}>
              New code
            </Button>
          </div>
        )}
        <p className="muted small" role="status">
          {spent || (data && <Countdown until={data.expiresAt} />)}
        </p>
      </div>
    </div>
  );
}
