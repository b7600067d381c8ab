import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../../renderer/design/button";
import { Notice } from "../../renderer/design/notice";
import { askForAccess, GUIDANCE_KEY } from "./access";

/** Shown in the popup while there are scripts that this browser does not let us run. */
export function AllowUserscripts(): ReactNode {
  const [isNeeded, setNeeded] = useState(false);
  useEffect(() => {
    const look = async (): Promise<void> =>
      setNeeded(Boolean((await chrome.storage.local.get(GUIDANCE_KEY))[GUIDANCE_KEY]));
    look();
    chrome.storage.local.onChanged.addListener(look);
    return () => chrome.storage.local.onChanged.removeListener(look);
  }, []);
  if (!isNeeded) return null;
  return (
    <Notice tone="warn">
      <div className="stack tight">
        Your scripts and styles do not run in this browser until you allow user scripts.
        <Button onClick={askForAccess}>Allow user scripts</Button>
      </div>
    </Notice>
  );
}
