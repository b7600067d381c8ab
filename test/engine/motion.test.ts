import { expect, test } from "vitest";
import { GEOMETRY } from "../../main/engine/injected/wait/motion";

test("a border's colour and rounding move nothing, though they name a side", () => {
  const still = ["borderLeftColor", "borderTopRightRadius", "boxShadow"];
  const moving = ["left", "borderLeftWidth", "maxHeight", "transform"];
  expect([...still, ...moving].filter((property) => GEOMETRY.test(property))).toEqual(moving);
});
