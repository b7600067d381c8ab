import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../main/contract/errors";
import { Button } from "../design/button";
import { Dialog } from "../design/dialog";
import { Notice } from "../design/notice";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";

interface Imported {
  name: string;
  paths: string[];
  notes: string[];
}

async function importFile(file: File): Promise<Imported> {
  try {
    if (file.size > 2_000_000) throw new Error("It is larger than 2 MB.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { name: file.name, ...(await host.invoke("scripts.import", { fileName: file.name, base64 })) };
  } catch (error) {
    return { name: file.name, paths: [], notes: [messageOf(error)] };
  }
}

export function ImportButton({ onImported }: { onImported: (path: string) => void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [results, setResults] = useState<Imported[]>();
  const task = useTask(async (files: File[]) => {
    const imported = await Promise.all(files.map(importFile));
    const [first] = imported.flatMap(({ paths }) => paths);
    if (first) onImported(first);
    if (imported.length > 0) setResults(imported);
  });
  const close = (): void => setResults(undefined);
  return (
    <>
      <Button icon={Upload} busy={task.busy} onClick={() => input.current?.click()}>
        Import
      </Button>
      <input
        ref={input}
        type="file"
        accept=".js"
        multiple
        hidden
        onChange={({ target }) => {
          task.run([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      {results && (
        <Dialog title="Import" footer={<Button onClick={close}>Done</Button>} onClose={close}>
          {results.map(({ name, paths, notes }) => (
            <div key={name} className="stack tight">
              <strong className="wrap">
                {name} {paths.length > 0 ? "was saved as" : "was not imported"}
              </strong>
              {paths.map((path) => (
                <code key={path} className="wrap">
                  {path.slice(1)}
                </code>
              ))}
              {notes.length > 0 && <Notice tone={paths.length > 0 ? "warn" : "bad"}>{notes.join(" ")}</Notice>}
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}
