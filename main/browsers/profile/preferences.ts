import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { whenFree } from "../../store/files/in-use";

/** "Continue where you left off". Under any other choice, Chromium deletes session cookies as its last window closes. */
const RESTORE_SESSION = 1;

const Preferences = z.looseObject({
  session: z.looseObject({ restore_on_startup: z.unknown().optional() }).optional(),
});

/** Only a new profile gets these: after that the settings are the person's. */
function firstPreferences(downloadsDir: string): object {
  return {
    download: { default_directory: downloadsDir, prompt_for_download: false },
    // Autofill's popup swallows an agent's keys, and would offer it the person's saved cards and addresses.
    autofill: { profile_enabled: false, credit_card_enabled: false },
    translate: { enabled: false },
  };
}

/** Writes what Pilothouse needs into a profile's Preferences file, before its browser starts. */
export async function preparePreferences(path: string, downloadsDir: string): Promise<void> {
  try {
    const saved = await readFile(path, "utf8").catch((error) => {
      if (error.code !== "ENOENT") throw error;
    });
    const preferences = Preferences.parse(saved ? JSON.parse(saved) : firstPreferences(downloadsDir));
    if (preferences.session?.restore_on_startup === RESTORE_SESSION) return;
    const session = { ...preferences.session, restore_on_startup: RESTORE_SESSION };
    await whenFree(() => writeFileAtomic(path, JSON.stringify({ ...preferences, session })));
  } catch {
    // Chromium replaces a damaged file by itself, and a full disk must not keep it from starting.
  }
}
