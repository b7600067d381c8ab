import { expect, onTestFinished, test, vi } from "vitest";
import { startBrowserMirror } from "../support/browser-mirror";
import { expectAccessible, goToScreen, openDashboard, press } from "../support/dashboard";
import { scratchFolder, startTestHost } from "../support/host";

// Elsewhere browsers are found in fixed folders, which a test cannot empty.
test.runIf(process.platform === "linux")(
  "with no browser installed, one is downloaded with a progress bar, which can be cancelled",
  async () => {
    const mirror = await startBrowserMirror();
    const app = await startTestHost({ browserPath: undefined });
    const { browser, page, faults } = await openDashboard("about:blank");
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      await Promise.all([browser.close(), app.close(), mirror.close()]);
    });
    vi.stubEnv("PATH", scratchFolder("empty"));
    vi.stubEnv("PLAYWRIGHT_DOWNLOAD_HOST", mirror.url);
    await page.goto(app.host.dashboardLink());

    mirror.mode = "stalled";
    await press(page, "Download a browser");
    await expect.poll(() => page.getByRole("progressbar").getAttribute("value")).toMatch(/^[1-5]\d$/);
    await expectAccessible(page);
    await goToScreen(page, "Settings");
    await page.getByRole("progressbar").waitFor();
    await press(page, "Cancel");
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    expect(await page.getByRole("alert").count()).toBe(0);

    mirror.mode = "missing";
    await press(page, "Download a browser");
    await page.getByText(/^The browser could not be downloaded/).waitFor();

    // What the mirror serves only prints its version, so the launch that follows the download fails.
    mirror.mode = "whole";
    await press(page, "Download a browser");
    await page.getByText(/^Mirrored Chrome 1.0, at .*downloaded-browser/).waitFor();
    await page.getByText("The browser could not start.").waitFor();
    expect(faults).toEqual([]);
  },
);
