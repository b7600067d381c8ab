import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { openDashboard } from "../support/dashboard";
import { type Shop, startShop } from "../support/dashboard-shop";
import { startTestHost, type TestHost } from "../support/host";

/** A host, a site and an open dashboard for one test file. `prepare` may fill the data folder and name it. */
export function useStage(prepare?: () => Promise<string>) {
  const stage = {} as { app: TestHost; shop: Shop; page: Page; faults: string[] };
  let dashboard: Awaited<ReturnType<typeof openDashboard>> | undefined;
  beforeAll(async () => {
    stage.app = await startTestHost({ home: await prepare?.() });
    stage.shop = await startShop();
    dashboard = await openDashboard(stage.app.host.dashboardLink());
    Object.assign(stage, dashboard);
  });
  afterEach(() => expect(stage.faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await Promise.all([dashboard?.browser.close(), stage.app?.close()]);
    stage.shop?.close();
  });
  return stage;
}
