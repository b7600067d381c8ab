import type { ReactNode } from "react";
import { messageOf } from "../../main/contract/errors";
import { Button } from "../design/button";
import { Notice } from "../design/notice";
import { showFailure } from "../design/toast";
import { host } from "../host/connection";
import { useStatus } from "../host/live";

/** A full disk, or a file that was found damaged. */
export function Troubles(): ReactNode {
  const dismiss = (id: string): void =>
    void host.invoke("status.dismiss", { id }).catch((error) => showFailure(messageOf(error)));
  return useStatus()?.troubles.map(({ id, text }) => (
    <Notice key={id} tone="warn" action={<Button onClick={() => dismiss(id)}>Dismiss</Button>}>
      {text}
    </Notice>
  ));
}
