import { inject } from "vitest";
import { hasDisplay } from "./browsers";

/** Electron's binary, or "" when there is none. */
export const electronPath: string = inject("electronPath");

/** Why desktop tests cannot run here, or undefined when they can. For `context.skip(!!noElectron, noElectron)`. */
export const noElectron: string | undefined = !electronPath
  ? "Electron's binary is not installed (run `npx install-electron`)"
  : !hasDisplay
    ? "there is no display and no Xvfb"
    : undefined;

/** Flags for starting Electron in a test. Chromium refuses to run its sandbox as root. */
export const electronFlags: string[] = [
  ...inject("offlineFlags"),
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
