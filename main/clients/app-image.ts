import { realpathSync } from "node:fs";
import { sep } from "node:path";

/** The AppImage that we run from, if any. A program started by another AppImage, such as an editor, inherits its variables. */
export function ownAppImage(): string | undefined {
  const { APPIMAGE, APPDIR } = process.env;
  try {
    return APPDIR && process.execPath.startsWith(realpathSync(APPDIR) + sep) ? APPIMAGE : undefined;
  } catch {
    // The other image has been unmounted.
    return undefined;
  }
}
