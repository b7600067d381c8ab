import type { ActionName, ActionParams } from "../../contract/actions/params";
import type { ActionResult } from "../../contract/actions/results";
import type { ActionContext } from "../run/action-context";
import type { ActionNeeds } from "../run/run-action";
import { screenshot } from "./capture";
import { consoleLog, evaluate, networkLog } from "./debug";
import { describe, describeDialog } from "./describe";
import { drag } from "./drag";
import { fill, select, typeInto } from "./forms";
import { holdOrRelease, pressKey } from "./keyboard";
import { readLastLook } from "./last-look";
import { locateAll } from "./locate";
import { mouse, resetInput } from "./mouse";
import { activate, back, forward, navigate, reload } from "./navigation";
import { observe, readPage } from "./observe";
import { click, doubleClick, hover } from "./pointer";
import { printPdf } from "./print";
import { getAttribute, getHtml, getText, query, snapshot } from "./reading";
import { readActivity, readEvents, readFrames, readMatches } from "./script-reading";
import { scroll } from "./scroll";
import { editPageFile, locateSite, readPageFile, siteChanges } from "./site";
import { handleDialog, setViewport, upload } from "./upload-and-dialogs";
import { wait } from "./wait";
import { callWebMcpTool, readWebMcpAnswer, readWebMcpTools } from "./webmcp";

export interface TabAction<Name extends ActionName> extends Partial<ActionNeeds> {
  run(context: ActionContext, params: ActionParams<Name>): Promise<ActionResult<Name>>;
  /** The call carries on typing where the last one stopped. */
  goesOnTyping?(params: ActionParams<Name>): boolean;
}

/** The actions that work on one tab. Those on whole groups are the engine's own. */
export const TAB_ACTIONS = {
  navigate: { run: navigate, needs: "tab" },
  back: { run: back, needs: "tab" },
  forward: { run: forward, needs: "tab" },
  reload: { run: reload, needs: "tab" },
  activate: { run: activate, needs: "nothing" },
  click: { run: click },
  double_click: { run: doubleClick },
  hover: { run: hover },
  drag: { run: drag },
  mouse: { run: mouse },
  key: { run: holdOrRelease },
  reset_input: { run: resetInput, needs: "nothing" },
  fill: { run: fill },
  select: { run: select },
  type: { run: typeInto, goesOnTyping: ({ ref, selector }) => !ref && !selector },
  press_key: { run: pressKey, goesOnTyping: ({ ref, selector, key }) => !ref && !selector && key === "Enter" },
  scroll: { run: scroll },
  upload: { run: upload },
  handle_dialog: { run: handleDialog, needs: "nothing" },
  set_viewport: { run: setViewport },
  wait: { run: wait },
  snapshot: { run: snapshot },
  get_text: { run: getText },
  get_html: { run: getHtml },
  get_attribute: { run: getAttribute },
  query: { run: query },
  observe: { run: observe },
  locate: { run: locateAll },
  read_page: { run: readPage },
  read_matches: { run: readMatches },
  read_events: { run: readEvents, needs: "nothing" },
  read_last_look: { run: readLastLook, needs: "nothing" },
  read_frames: { run: readFrames },
  read_activity: { run: readActivity },
  read_webmcp_tools: { run: readWebMcpTools },
  read_webmcp_answer: { run: readWebMcpAnswer },
  webmcp_call: { run: callWebMcpTool },
  describe: { run: describe },
  describe_dialog: { run: describeDialog, needs: "nothing" },
  screenshot: { run: screenshot },
  print_pdf: { run: printPdf },
  eval: { run: evaluate },
  console: { run: consoleLog, needs: "nothing" },
  network: { run: networkLog, needs: "nothing" },
  site_locate: { run: locateSite, needs: "nothing" },
  site_changes: { run: siteChanges },
  page_read: { run: readPageFile },
  page_edit: { run: editPageFile },
} satisfies { [Name in ActionName]?: TabAction<Name> };

export type TabActionName = keyof typeof TAB_ACTIONS;
