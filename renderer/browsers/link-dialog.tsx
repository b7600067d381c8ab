import type { ReactNode } from "react";
import type { BrowserPairing } from "../../main/contract/dashboard/browsers";
import { CodeBlock } from "../design/code";
import { ConnectDialog } from "../design/dialog";
import { Tabs } from "../design/tabs";
import { useBrowsers } from "../host/live";
import { useRequest } from "../host/use-request";

export function LinkDialog({ pairing, onClose }: { pairing: BrowserPairing; onClose: () => void }): ReactNode {
  const { id, link, bridgeUrl, token } = pairing;
  const browser = useBrowsers()?.find((each) => each.id === id);
  const isConnected = browser?.state === "running";
  const { data: files, error } = useRequest("browsers.extensionFiles", {});

  const steps = (install: string, path = ""): ReactNode => (
    <ol className="pairing-steps">
      <li>
        <p>{install}</p>
        <CodeBlock label="path">{path}</CodeBlock>
      </li>
      <li>
        <p>Click the extension’s icon in the toolbar, and paste this link. It is shown only now.</p>
        <CodeBlock label="link">{link}</CodeBlock>
      </li>
    </ol>
  );
  const panels = {
    "Chrome, Edge or Brave": steps(
      "Open chrome://extensions, turn on Developer mode, press Load unpacked, and choose this folder.",
      files?.chromium,
    ),
    Firefox: steps(
      "Open about:debugging, then This Firefox. Press Load Temporary Add-on and choose this file. Firefox keeps it until it quits.",
      files?.firefox,
    ),
    "opencode-browser": (
      <div className="pairing-steps stack tight">
        <p>If you have opencode-browser’s extension, give it these. It cannot hold to site rules.</p>
        <CodeBlock label="bridge URL">{bridgeUrl}</CodeBlock>
        <CodeBlock label="token">{token}</CodeBlock>
      </div>
    ),
  };
  const status = isConnected ? `${browser.label} has connected` : "Waiting for the extension to connect";
  return (
    <ConnectDialog
      title="Connect the extension"
      isConnected={isConnected}
      status={status}
      error={error}
      onClose={onClose}
    >
      <Tabs label="Steps for each browser" panels={panels} />
    </ConnectDialog>
  );
}
