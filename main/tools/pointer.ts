import { actionTool, reportOr } from "./action-tool";
import type { Tool } from "./tool";

export const POINTER_TOOLS: Tool[] = [
  actionTool("click", {
    groups: ["control"],
    description: "Click an element by ref (such as e12), CSS selector, or viewport x,y. Replies with what changed.",
    effect: "act",
    present: reportOr("Clicked."),
  }),
  actionTool("double_click", {
    groups: ["control"],
    description: "Double-click an element or point.",
    effect: "act",
    present: reportOr("Double-clicked."),
  }),
  actionTool("hover", {
    groups: ["control"],
    description: "Move the mouse over an element or point.",
    effect: "act",
    present: reportOr("Hovering."),
  }),
  actionTool("drag", {
    groups: ["control"],
    description: "Drag fromRef or fromSelector onto ref or selector.",
    effect: "act",
    present: reportOr("Dragged."),
  }),
  actionTool("scroll", {
    explores: true,
    groups: ["control"],
    description: "Scroll the page or an element by pixels, or to an end.",
    effect: "act",
    sparesPage: true,
    present: reportOr("Scrolled."),
  }),
];
