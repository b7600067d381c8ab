import { Ellipsis, ScrollText, Unlink, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Group } from "../../main/contract/dashboard/groups";
import { IconButton } from "../design/button";
import { ConfirmDialog } from "../design/dialog";
import { count } from "../design/format";
import { Menu, MenuItem } from "../design/menu";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { goTo } from "../shell/route";

export function GroupMenu({ group }: { group: Group }): ReactNode {
  const { name, owner, tabs } = group;
  const [dialog, setDialog] = useState<"close">();
  const dismiss = (): void => setDialog(undefined);
  const release = useTask(() => host.invoke("groups.release", { group: name }), showFailure);
  return (
    <>
      <Menu trigger={<IconButton label={`More for ${name}`} icon={Ellipsis} />}>
        <MenuItem icon={ScrollText} onSelect={() => goTo("log", { group: name })}>
          Show its log
        </MenuItem>
        {owner && (
          <MenuItem icon={Unlink} hint="The tabs stay, for any agent to take." onSelect={release.run}>
            Release
          </MenuItem>
        )}
        <MenuItem icon={X} onSelect={() => setDialog("close")}>
          Close group…
        </MenuItem>
      </Menu>
      {dialog === "close" && (
        <ConfirmDialog
          title={`Close ${name}?`}
          action={`Close ${count(tabs.length, "tab")}`}
          onConfirm={() => host.invoke("groups.close", { group: name })}
          onClose={dismiss}
        >
          Anything typed there and not yet sent is lost.
        </ConfirmDialog>
      )}
    </>
  );
}
