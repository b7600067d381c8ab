import { expect, test } from "vitest";
import { expectAccessible, expectSentences, goToScreen, press } from "../support/dashboard";
import { startTestHost } from "../support/host";
import { useStage } from "./stage";

const stage = useStage();

test("the code leaves the address, and a reload stays signed in", async () => {
  const { page } = stage;
  await goToScreen(page, "Agents");
  expect(page.url()).not.toContain("code");
  await page.reload();
  await page.getByText("No agents yet").waitFor();
});

test("without a login the page says how to get one, and takes a new link", async () => {
  const { page, app } = stage;
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByText("You are signed out").waitFor();
  await expectAccessible(page);
  await page.goto(app.host.dashboardLink());
  await page.getByRole("heading", { name: "Groups" }).waitFor();
});

test("a dropped connection is shown, and what happened meanwhile appears when it returns", async () => {
  const { page, app } = stage;
  let online = true;
  let drop = async () => {};
  await page.routeWebSocket(/dashboard$/, (socket) => {
    if (!online) return socket.close();
    socket.connectToServer();
    drop = () => socket.close();
  });
  await page.reload();
  await goToScreen(page, "Action log");
  await page.getByText("No actions yet").waitFor();

  online = false;
  await drop();
  await page.getByRole("alert").getByText("Pilothouse is not answering").waitFor();
  await (await app.pair("Cursor")).call("tabs");
  online = true;
  await expectSentences(page).toEqual(["Cursor listed its tabs"]);
  expect(await page.getByRole("alert").count()).toBe(0);
  await goToScreen(page, "Agents");
  await page.getByRole("heading", { name: "Cursor" }).waitFor();
});

test("a browser that cannot start is explained", async () => {
  const broken = await startTestHost({ browserPath: "/no/such/browser" });
  const page = await stage.page.context().newPage();
  try {
    await page.goto(broken.host.dashboardLink());
    await press(page.getByRole("complementary"), "Launch browser");
    expect(await page.getByRole("alert").textContent()).toMatch(/could not start.*\/no\/such\/browser/s);
  } finally {
    await page.close();
    await broken.close();
  }
});
