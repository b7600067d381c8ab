import { inject } from "vitest";

/** A Chromium that can reach nothing but loopback. Use it as `--browser` or as Playwright's `executablePath`. */
export const offlineChromium: string = inject("offlineChromium");

/** Whether headed windows can open: on the person's display, or under the Xvfb that the global set-up started. */
export const hasDisplay: boolean = inject("hasDisplay");

/** Firefox's executable, or "" when there is none. */
export const firefoxPath: string = inject("firefoxPath");
