import { expect, onTestFinished, test } from "vitest";
import { type Activity, watchActivity } from "../../main/desktop/activity";
import { startTestHost } from "../support/host";

test("the tray's state goes from idle through needs-you, working and paused, and back", async () => {
  const app = await startTestHost();
  onTestFinished(() => app.close());
  const seen: Activity[] = [];
  await watchActivity(app.dashboard, (activity) => seen.push(activity));
  const expectLast = () => expect.poll(() => seen.at(-1));
  expect(seen).toEqual([{ state: "idle", summary: "No agent is working", browser: "stopped", allHeld: false }]);

  const agent = await app.pair("Cursor", { approval: "always" });
  const opening = agent.call("open", { group: "order" });
  await expectLast().toMatchObject({ state: "needs-you", summary: "A request needs your answer" });
  const [approval] = await app.dashboard.invoke("approvals.list", {});
  await app.dashboard.invoke("approvals.answer", { id: approval.id, answer: "once" });
  await opening;
  // It passes by itself, so it need not be the last.
  await expect
    .poll(() => seen)
    .toContainEqual({ state: "working", summary: "Cursor is working", browser: "running", allHeld: false });
  await app.dashboard.invoke("holds.set", { kind: "paused" });
  await expectLast().toMatchObject({ state: "paused", summary: "All agents are paused", allHeld: true });
  await app.dashboard.invoke("holds.lift", {});
  await expectLast().toMatchObject({ state: "idle", allHeld: false });
});
