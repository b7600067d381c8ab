/** The browser's system, which a remote one does not share with the host. */
export function isMac(): boolean {
  return /Mac/.test(navigator.platform);
}
