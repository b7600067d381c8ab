import { IS_FIREFOX } from "../platform";

/** Present in storage while there are scripts that the browser does not allow. */
export const GUIDANCE_KEY = "userscriptGuidance";

export const GUIDANCE = IS_FIREFOX
  ? 'Open the Pilothouse extension from the toolbar, and press "Allow user scripts".'
  : 'Open the Pilothouse extension\'s details at chrome://extensions, and turn on "Allow user scripts" (before Chrome 138: "Developer mode").';

export async function isAllowed(): Promise<boolean> {
  try {
    await chrome.userScripts.getScripts({ ids: [] });
    return true;
  } catch {
    return false;
  }
}

/** Only a person's click can ask. */
export function askForAccess(): Promise<unknown> {
  return IS_FIREFOX
    ? chrome.permissions.request({ permissions: ["userScripts"] })
    : chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
}
