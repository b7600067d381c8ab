import type { Store } from "../store/store";
import type { Ownership } from "./ownership";

const LOOK_AGAIN_MS = 500;

/** Keeps the saved groups in step with the real ones. Returns the way to stop, after which they stay as they are. */
export function keepJournal(
  ownership: Ownership,
  { savedGroups: saved, troubles }: Store,
  mayShowSecret: (url: string) => boolean,
): () => void {
  let timer: NodeJS.Timeout | undefined;

  function keptUrl(url: string): string {
    if (!mayShowSecret(url)) return url;
    // Text that is still being entered may turn out to be no password.
    timer ??= setTimeout(save, LOOK_AGAIN_MS).unref();
    return [url.replace(/[?#].*/, ""), URL.parse(url)?.origin].find((part) => part && !mayShowSecret(part)) ?? "";
  }

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    try {
      write();
    } catch (error) {
      // The groups themselves work on.
      troubles.report(error);
      timer ??= setTimeout(save, LOOK_AGAIN_MS).unref();
    }
  }

  function write(): void {
    saved.replace(
      ownership.all().map(({ state, target, owner }) => ({
        target: target.id,
        // A page may change its title all the time.
        state: { ...state, tabs: state.tabs.map(({ tabId, url }) => ({ tabId, title: "", url: keptUrl(url) })) },
        owner: owner && { agentId: owner.agentId, ownerId: owner.ownerId },
      })),
    );
  }

  save();
  const stopListening = ownership.changed.on(save);
  return () => {
    stopListening();
    clearTimeout(timer);
    try {
      saved.noteQuit();
    } catch (error) {
      troubles.report(error);
    }
  };
}
