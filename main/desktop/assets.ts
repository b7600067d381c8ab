import path from "node:path";

/** The built files lie beside the bundle that this code runs from. */
export const ASSETS_DIR: string = __dirname;

export function iconPath(name: string): string {
  return path.join(ASSETS_DIR, "icons", `${name}.png`);
}
