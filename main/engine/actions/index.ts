import { captureActions } from "./capture";
import { debugActions } from "./debug";
import { formActions } from "./forms";
import { navigationActions } from "./navigation";
import { pageActions } from "./page";
import { pointerActions } from "./pointer";
import { readingActions } from "./reading";
import { waitActions } from "./wait";

export const TAB_ACTIONS = {
  ...navigationActions,
  ...pointerActions,
  ...formActions,
  ...pageActions,
  ...waitActions,
  ...readingActions,
  ...captureActions,
  ...debugActions,
};

export type TabActionName = keyof typeof TAB_ACTIONS;
