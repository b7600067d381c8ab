// The page script. It runs in an isolated world of every frame, before the page's own scripts.
import { call } from "./api";
import { watchDownloadLinks } from "./calm";
import { observeDrops } from "./drop";
import { watchInput } from "./fields";
import { watchCaret } from "./focus";
import { installGuard } from "./guard";
import { hearProbe } from "./listeners";
import { watchScriptedMotion } from "./motion";
import { keepNewTabsInGroup } from "./new-tab-links";
import { takePossibleHosts } from "./outline";
import { elementOf } from "./targets";
import { revealRoot } from "./tree";
import { watchValidation } from "./validation";

/** `call` speaks JSON. The rest is for ports, which can pass elements. */
const pageScript = { document, call, elementOf, takePossibleHosts, revealRoot };

// A frame's first, empty document passes its window on to the next.
if (Object.getOwnPropertyDescriptor(globalThis, "pilothouse")?.value.document !== document) {
  Object.assign(globalThis, { pilothouse: pageScript });
  hearProbe();
  installGuard();
  observeDrops();
  keepNewTabsInGroup();
  watchScriptedMotion();
  watchCaret();
  watchInput();
  watchDownloadLinks();
  watchValidation();
}
