import { Folder, FolderPlus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../design/button";
import { FormDialog } from "../design/dialog";
import { TextField } from "../design/fields";
import { Section } from "../design/screen";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { chooseFolder, host } from "../host/connection";
import { live } from "../host/live";

const useUploadFolders = live("uploadFolders.changed", () => host.invoke("uploadFolders.list", {}));

export function UploadFolders(): ReactNode {
  const folders = useUploadFolders();
  const [typing, setTyping] = useState(false);
  const remove = useTask((path: string) => host.invoke("uploadFolders.remove", { path }), showFailure);
  const add = useTask(async () => {
    if (!chooseFolder) return setTyping(true);
    const path = await chooseFolder();
    if (path) await host.invoke("uploadFolders.add", { path });
  }, showFailure);

  const addButton = (
    <Button icon={FolderPlus} onClick={() => add.run()}>
      Add folder
    </Button>
  );
  return (
    <Section title="Upload folders" hint="Agents may send files from these folders to any site." actions={addButton}>
      {folders && (
        <ul className="card rows">
          {folders.map((path) => (
            <li key={path} className="folder row">
              <Folder className="muted" />
              <span className="grow wrap">{path}</span>
              <IconButton label={`Remove ${path}`} icon={X} onClick={() => remove.run(path)} />
            </li>
          ))}
          {folders.length === 0 && (
            <li className="muted">None. You are asked about each upload, unless its agent never asks.</li>
          )}
        </ul>
      )}
      {typing && <PathDialog onClose={() => setTyping(false)} />}
    </Section>
  );
}

/** A web page cannot learn a folder's path from a picker, so outside the desktop app it is typed. */
function PathDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [path, setPath] = useState("");
  const submit = (): Promise<void> => host.invoke("uploadFolders.add", { path }).then(onClose);
  return (
    <FormDialog title="Add a folder" size="narrow" action="Allow uploads" onSubmit={submit} onClose={onClose}>
      <TextField label="Full path of the folder" required data-autofocus value={path} onChange={setPath} />
    </FormDialog>
  );
}
