import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const PACKAGE = resolve("node_modules/electron");

/** Electron's binary, if it is here. Requiring the package would answer too, but would start a download. */
export function installedElectron(): string | undefined {
  const note = join(PACKAGE, "path.txt");
  const program = existsSync(note) ? readFileSync(note, "utf8") : "electron";
  const path = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(PACKAGE, "dist"), program);
  return existsSync(path) ? path : undefined;
}
