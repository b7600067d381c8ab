import { expect, test } from "vitest";
import { maySayItIsWorking } from "../../main/engine/wait/progress-guesses";

const button = (name, states = []) => ({ kind: "text", parts: [{ kind: "control", role: "button", name, states }] });

test("a menu's commands that end in dots do not say that the page is working", () => {
  const menu = ["Open…", "Save as…", "Print...", "Export…"].map((name) => button(name));
  expect(maySayItIsWorking(menu)).toBe(false);
  expect(maySayItIsWorking([...menu, button("Exporting…", ["disabled"])])).toBe(true);
  expect(maySayItIsWorking([...menu, { kind: "text", parts: ["Wird geladen…"] }])).toBe(true);
});
