import { startWithChromium } from "../support/extension";
import { conformance } from "./suite";

conformance("the extension in Chromium, cdp executor", [], () => startWithChromium("cdp"));
