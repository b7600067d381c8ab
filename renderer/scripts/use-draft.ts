import { useEffect, useState, useSyncExternalStore } from "react";
import type { SiteFile, SiteFileInfo } from "../../main/contract/dashboard/scripts";
import { messageOf } from "../../main/contract/errors";
import { createStore } from "../design/store";
import { showFailure } from "../design/toast";
import { host } from "../host/connection";

/** Unsaved text, with the version that it started from. */
interface Draft {
  text: string;
  version: number;
}

/** Outside the screen, so that looking at another file or screen loses nothing. */
const drafts = createStore<Record<string, Draft>>({});

addEventListener("beforeunload", (event) => {
  // The desktop window only hides when it is closed, and must not refuse to quit.
  if (!window.pilothouse && Object.keys(drafts.get()).length > 0) event.preventDefault();
});

export function useDrafts(): Record<string, Draft> {
  return useSyncExternalStore(drafts.subscribe, drafts.get);
}

export function setDraft(path: string, draft: Draft | undefined): void {
  const { [path]: _, ...others } = drafts.get();
  drafts.set(draft ? { ...others, [path]: draft } : others);
}

interface Editing {
  /** Undefined until the file has loaded. */
  text: string | undefined;
  isChanged: boolean;
  /** Someone else has saved since the draft began. */
  isBehind: boolean;
  edit(text: string): void;
  save(overVersion?: number): Promise<void>;
}

export function useDraft({ path, version }: SiteFileInfo): Editing {
  const draft = useDrafts()[path];
  const [saved, setSaved] = useState<SiteFile>();
  useEffect(() => {
    if (saved && saved.version >= version) return;
    host.invoke("scripts.get", { path }).then(setSaved, (error) => showFailure(messageOf(error)));
  }, [path, version, saved]);
  return {
    text: draft?.text ?? saved?.content,
    isChanged: draft !== undefined,
    isBehind: draft !== undefined && draft.version < version,
    edit(text): void {
      setDraft(path, text === saved?.content ? undefined : { text, version: draft?.version ?? saved?.version ?? 0 });
    },
    async save(overVersion): Promise<void> {
      if (!draft) return;
      const file = await host.invoke("scripts.save", {
        path,
        content: draft.text,
        version: overVersion ?? draft.version,
      });
      const text = drafts.get()[path]?.text ?? draft.text;
      setSaved(file);
      // Typing may have gone on meanwhile.
      setDraft(path, text === draft.text ? undefined : { text, version: file.version });
    },
  };
}
