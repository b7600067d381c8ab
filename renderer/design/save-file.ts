/** Starts a download, for which the desktop app shows the system's save dialog. */
export function saveFile(name: string, url: string): void {
  Object.assign(document.createElement("a"), { download: name, href: url }).click();
}

export function saveText(name: string, parts: BlobPart[], type: string): void {
  const url = URL.createObjectURL(new Blob(parts, { type }));
  saveFile(name, url);
  // A download that has begun keeps its data.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
