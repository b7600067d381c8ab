/** The key of the symbol on `window` under which a page's runtime is found. */
export const RUNTIME_KEY = "pilothouse.userscripts";
/** Fired on `window` with a failure as JSON, for an extension's own world to hear. */
export const FAILURE_EVENT = "pilothouse:userscript-failure";

/** The name that a script has in stack traces and in the browser's debugger. */
export function sourceUrlOf(path: string, version: number): string {
  return `userscript:${path.replace(/[^\w/.:[\]-]/g, "_")}?v${version}`;
}
