// What takes hours or days, on a false clock. `app.test.ts` has the real updater.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { announceUpdates } from "../../main/desktop/updates/announce";
import { Updates } from "../../main/desktop/updates/updates";
import { untilAborted } from "../../main/pipeline/abort";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => void vi.useRealTimers());

function setUp({ noFeed = undefined, isBinding = false } = {}) {
  const world = {
    version: undefined as string,
    work: undefined,
    isSilent: false,
    checks: 0,
    loads: 0,
    quits: 0,
    told: [],
  };
  const updater = {
    isBinding,
    async findRelease(signal) {
      world.checks++;
      if (world.isSilent) await untilAborted(new Promise(() => {}), signal);
      return world.version && { version: world.version, notes: "" };
    },
    findObstacle: async () => undefined,
    download: async () => {},
    hasDownload: () => true,
  };
  const updates = new Updates({ noFeed, loadUpdater: () => ++world.loads && updater, quit: () => world.quits++ });
  updates.start(() => world.work);
  updates.setOn(true);
  const notify = (title) => world.told.push(title);
  updates.changed.on(announceUpdates({ state: () => updates.state, isAtWork: () => !!world.work, notify }));
  return { world, updates };
}

test("the updater is loaded a minute after the start, and checks every six hours, sleep included", async () => {
  const { world } = setUp();
  await pass(MINUTE - 1);
  expect(world.loads).toBe(0);
  await pass(6 * HOUR - MINUTE);
  expect(world.checks).toBe(1);
  await pass(2 * MINUTE);
  expect(world.checks).toBe(2);
  vi.setSystemTime(Date.now() + 9 * HOUR);
  await pass(MINUTE);
  expect([world.checks, world.loads]).toEqual([3, 1]);
});

test("switched off, or with no feed, it is never even loaded", async () => {
  const [off, source] = [setUp(), setUp({ noFeed: "source" })];
  off.updates.setOn(false);
  await pass(48 * HOUR);
  expect([off.world.loads, source.world.loads]).toEqual([0, 0]);
});

test("a feed that never answers is given up, and tried again after an hour", async () => {
  const { world, updates } = setUp();
  world.isSilent = true;
  await pass(3 * MINUTE);
  expect(updates.state).toEqual({ state: "failed", failure: "unreachable" });
  world.isSilent = false;
  await pass(HOUR);
  expect([updates.state.state, world.checks]).toEqual(["current", 2]);
});

test("the person is told once nothing is at work, again after three days, and it never restarts unasked", async () => {
  const { world } = setUp();
  Object.assign(world, { version: "2.0.0", work: "agent" });
  await pass(HOUR);
  expect(world.told).toEqual([]);
  world.work = undefined;
  await pass(71 * HOUR);
  expect(world.told).toEqual(["Pilothouse: Version 2.0.0 is ready"]);
  await pass(2 * HOUR);
  expect([world.told.length, world.quits]).toEqual([2, 0]);
});

test("a newer version replaces the one that is ready, and one that is withdrawn is not installed", async () => {
  const { world, updates } = setUp();
  for (const version of ["2.0.0", "2.0.1", undefined]) {
    world.version = version;
    await updates.check();
    expect(updates.downloaded?.version).toBe(version);
  }
});

test("a restart waits as long as it must, happens once, and not after it is cancelled or switched off", async () => {
  for (const [change, quits] of [
    [() => {}, 1],
    [(updates) => updates.cancelRestart(), 0],
    [(updates) => updates.setOn(false), 0],
  ] as const) {
    const { world, updates } = setUp();
    Object.assign(world, { version: "2.0.0", work: "workflow" });
    await updates.check();
    await Promise.all([updates.restart(), updates.restart()]);
    await pass(10 * MINUTE);
    expect([updates.state.state, world.quits]).toEqual(["waiting", 0]);
    change(updates);
    world.work = undefined;
    await pass(MINUTE);
    expect(world.quits).toBe(quits);
  }
});

test("what macOS will install anyway still reads as ready, after switching off or its withdrawal", async () => {
  const { world, updates } = setUp({ isBinding: true });
  world.version = "2.0.0";
  await updates.check();
  world.version = undefined;
  await updates.check();
  updates.setOn(false);
  await pass(7 * HOUR);
  expect([updates.state.state, world.checks]).toEqual(["ready", 2]);
});
