/** Starts a download, for which the desktop app shows the system's save dialog. */
export function saveFile(name: string, url: string): void {
  Object.assign(document.createElement("a"), { download: name, href: url }).click();
}
