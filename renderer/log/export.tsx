import { Braces, Download, Sheet } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LogExport } from "../../main/contract/dashboard/log";
import { Button } from "../design/button";
import { Menu, MenuItem } from "../design/menu";
import { saveText } from "../design/save-file";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import type { Filter } from "./filters";

const TYPES = { csv: "text/csv", json: "application/json" };

/** Saves every entry that the filter lets through, not only those that are loaded. */
export function ExportMenu({ filter }: { filter: Filter }): ReactNode {
  const [done, setDone] = useState(0);
  const save = useTask(async (format: LogExport["format"]) => {
    const parts: Blob[] = [];
    let before: number | undefined;
    setDone(0);
    do {
      const { text, entries, next } = await host.invoke("log.export", { ...filter, format, before });
      parts.push(new Blob([text]));
      setDone((earlier) => earlier + entries);
      before = next;
    } while (before !== undefined);
    saveText(`pilothouse-log-${new Date().toISOString().slice(0, 10)}.${format}`, parts, TYPES[format]);
  }, showFailure);

  const trigger = (
    <Button className="numeric" icon={Download} busy={save.busy}>
      {save.busy ? `Exporting ${done.toLocaleString("en")}` : "Export"}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={Sheet} hint="For Excel and other spreadsheets" onSelect={() => save.run("csv")}>
        CSV
      </MenuItem>
      <MenuItem icon={Braces} hint="For programs" onSelect={() => save.run("json")}>
        JSON
      </MenuItem>
    </Menu>
  );
}
