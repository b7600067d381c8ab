// Drags, modifiers and keys are recorded by their elements, so a replay follows a layout that has moved.
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestHost, type TestAgent, type TestHost } from "../support/host";
import { draftAfter } from "./draft-after";
import { type Pages, planOf, runPlan, startPages } from "./support";

let app: TestHost;
let site: Pages;
let agent: TestAgent;

beforeAll(async () => {
  [app, site] = await Promise.all([startTestHost(), startPages()]);
  agent = await app.pair();
});
afterAll(async () => {
  await app?.close();
  site?.close();
});

const board = (left: number) => `<div style="position:fixed;left:${left}px;top:0;user-select:none">
  <button id="chip" style="display:block;width:40px;height:40px">Chip</button>
  <div id="map" role="slider" tabindex="0" aria-label="Map" style="width:300px;height:300px"></div></div><script>
  const told = []; let widest; const at = (e) => e.x - ${left} + "," + e.y;
  onmousedown = (e) => { widest = 0; told.push((e.shiftKey ? "shift " : "") + at(e)); };
  onmousemove = (e) => (widest = Math.max(widest, e.x - ${left}));
  onmouseup = (e) => told.push(at(e) + " " + widest);
  map.onkeydown = (e) => e.key === "End" ? did(told.join("; ")) : e.key === "ArrowUp" && told.push("up");</script>`;

function record(group: string) {
  return draftAfter("release", agent, app.dashboard, { group });
}

test("a replay gives the same input at the same places within the elements", async () => {
  const group = "board";
  await agent.call("open", { group, url: site.set("/board", board(100)) });
  const calls: [string, object][] = [
    ["drag", { fromSelector: "#chip", x: 150, y: 200, via: [{ x: 350, y: 100 }] }],
    ["drag", { fromX: 110, fromY: 50, deltaX: 30, modifiers: ["Shift"] }],
    ["click", { selector: "#map", position: { x: 5, y: 6 }, modifiers: ["Shift"] }],
    ["key", { action: "down", key: "Shift" }],
    ["click", { x: 170, y: 90 }],
    ["reset_input", {}],
    ["click", { selector: "#chip" }],
    ["press_key", { selector: "#map", key: "ArrowUp", repeat: 2 }],
    ["press_key", { key: "End" }],
  ];
  for (const [tool, args] of calls) await agent.call(tool, { group, ...args });
  const input =
    "20,20; 50,200 250; shift 10,50; 40,50 40; shift 5,46; 5,46 0; shift 70,90; 70,90 0; 20,20; 20,20 0; up; up";
  await expect.poll(() => site.deeds).toEqual([input]);
  const { workflow, warnings } = await record(group);
  expect(warnings.join()).not.toContain("point");

  site.set("/board", board(400));
  const { reason } = await runPlan(app.dashboard, planOf(workflow, {}));
  expect(reason ?? "").not.toMatch(/step \d/i);
  await expect.poll(() => site.deeds).toEqual([input, input]);
});

test("input at points where nothing has a name is not recorded, and that is said", async () => {
  const group = "blank";
  await agent.call("open", { group, url: site.set("/blank", board(100)) });
  await agent.call("drag", { group, fromSelector: "#chip", x: 700, y: 500 });
  await agent.call("mouse", { group, action: "move", x: 5, y: 5 });
  const { workflow, warnings } = await record(group);
  expect(workflow.steps.map(({ type }) => type)).toEqual(["goto"]);
  expect(warnings.join()).toMatch(/it was at a point.*by points alone/);
});

test("taking a tool away takes its finer form too", async () => {
  const limited = await app.pair("No clicks", { disabledTools: ["browser_click"] });
  const { text, isError } = await limited.attempt("mouse", { group: "any", action: "down" });
  expect([isError, text]).toEqual([true, expect.stringContaining("browser_mouse")]);
});
