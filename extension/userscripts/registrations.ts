// What the browser injects by itself, even while Pilothouse is not running.
import type { Userscript } from "../../main/contract/userscripts";
import { FAILURE_EVENT } from "../../main/engine/userscripts/signals";
import { sourceOf } from "../../main/engine/userscripts/sources";

type Registration = chrome.userScripts.RegisteredUserScript;

export const RUNTIME_FILE = { file: "userscripts.js" };

/** The page's own world, where scripts run, cannot send the extension a message. */
export const RELAY = {
  code: `globalThis.isRelaying ||= !addEventListener(${JSON.stringify(FAILURE_EVENT)}, ({ detail }) => {
    (globalThis.browser ?? chrome).runtime.sendMessage(detail).catch(() => {});
  });`,
};

export const canExecute = (): boolean => typeof chrome.userScripts.execute === "function";

/**
 * Covers at least the route; our own matcher decides in the page. Without `execute`, nothing can be added when a
 * single-page app moves to the route, so the whole site gets the script.
 */
function patternOf({ site, route }: Userscript): string {
  const host = site.replace(/:[\d*]+$/, "");
  const end = canExecute() ? route.findIndex((segment) => !/^[\w.-]+$/.test(segment)) : 0;
  const path = route.slice(0, end < 0 ? undefined : end).join("/");
  return `*://${/^(\*\.)?[a-z\d.-]+$/.test(host) ? host : "*"}/${path}*`;
}

export async function register(scripts: Userscript[]): Promise<void> {
  const byPattern = new Map<string, Userscript[]>();
  for (const script of scripts) byPattern.set(patternOf(script), [...(byPattern.get(patternOf(script)) ?? []), script]);
  const runAt = "document_start";
  const wanted = [...byPattern].map(([pattern, own]): Registration => {
    const js = [RUNTIME_FILE, ...own.map((script) => ({ code: sourceOf(script) }))];
    return { id: `page ${pattern}`, matches: [pattern], js, runAt, world: "MAIN" };
  });
  const sites = new Set(scripts.map((script) => patternOf({ ...script, route: [] })));
  if (sites.size > 0) wanted.unshift({ id: "failures", matches: [...sites], js: [RELAY], runAt });

  // Only what differs is touched, so that a page that loads meanwhile misses nothing else.
  const textOf = ({ matches, js }: Registration): string => [matches?.toSorted(), js?.map(({ code }) => code)].join();
  const present = new Map((await chrome.userScripts.getScripts()).map((each) => [each.id, textOf(each)]));
  const added = wanted.filter(({ id }) => !present.has(id));
  const changed = wanted.filter((each) => present.has(each.id) && present.get(each.id) !== textOf(each));
  for (const { id } of wanted) present.delete(id);
  await chrome.userScripts.configureWorld({ messaging: true });
  if (present.size > 0) await chrome.userScripts.unregister({ ids: [...present.keys()] });
  if (changed.length > 0) await chrome.userScripts.update(changed);
  if (added.length > 0) await chrome.userScripts.register(added);
}
