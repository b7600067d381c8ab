import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../renderer/design/button";
import { IS_FIREFOX } from "../platform";

/** Both browsers open it only in the very turn of a click. */
function openPanel(windowId: number): Promise<void> {
  if (!IS_FIREFOX) return chrome.sidePanel.open({ windowId });
  return (chrome as unknown as { sidebarAction: { open(): Promise<void> } }).sidebarAction.open();
}

let windowId: number = chrome.windows.WINDOW_ID_CURRENT;
void chrome.windows.getCurrent().then(({ id = windowId }) => {
  windowId = id;
});

/** For the popup. */
export function OpenPanel(): ReactNode {
  return (
    <Button icon={Sparkles} onClick={() => openPanel(windowId).then(() => window.close())}>
      Ask the assistant about this page
    </Button>
  );
}
