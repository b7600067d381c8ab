import { type EverydayChromium, eventually } from "../support/extension-chromium";

/** Does what the "Allow user scripts" switch does. */
export async function allowUserscripts(browser: EverydayChromium) {
  await browser.root.send("Target.createTarget", { url: "chrome://extensions/" });
  const details = await browser.attach("chrome://extensions/");
  const change = JSON.stringify({ extensionId: new URL(browser.home).host, userScriptsAccess: true });
  await eventually(
    () => details.evaluate("Boolean(chrome.developerPrivate)").catch(() => false),
    "the extensions page",
  );
  await details.evaluate(`chrome.developerPrivate.updateExtensionConfiguration(${change})`);
  await details.close();
}
