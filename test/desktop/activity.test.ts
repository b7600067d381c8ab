import { expect, onTestFinished, test } from "vitest";
import { type Activity, watchActivity } from "../../main/desktop/activity";
import { PATIENCE } from "../support/dashboard";
import { startTestHost } from "../support/host";

test("the tray's state goes from idle through needs-you and working, and back", async () => {
  const app = await startTestHost();
  onTestFinished(() => app.close());
  const seen: Activity[] = [];
  await watchActivity(app.dashboard, (activity) => seen.push(activity));
  const expectLast = () => expect.poll(() => seen.at(-1), PATIENCE);
  expect(seen).toEqual([{ state: "idle", summary: "No agent is working", browser: "stopped" }]);

  const agent = await app.pair("Cursor", { approval: "always" });
  const opening = agent.call("open", { group: "order" });
  await expectLast().toMatchObject({ state: "needs-you", summary: "A request needs your answer" });
  const [approval] = await app.dashboard.invoke("approvals.list", {});
  await app.dashboard.invoke("approvals.answer", { id: approval.id, answer: "once" });
  await opening;
  await expectLast().toEqual({ state: "working", summary: "Cursor is working", browser: "running" });
  await expectLast().toMatchObject({ state: "idle" });
}, 60_000);
