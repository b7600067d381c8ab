import { describe } from "vitest";
import { firefoxPath } from "../support/browsers";
import { startWithChromium, startWithFirefox } from "../support/extension";
import type { Ability } from "./context";
import { conformance } from "./suite";

/** test/extension/content.test.ts shows that each of these is refused by name. */
const LACKS: Ability[] = ["trusted input", "dialogs", "uploads", "recovery", "viewport", "fullscreen"];

conformance("the extension in Chromium, content executor", LACKS, () => startWithChromium("content"));

describe.skipIf(!firefoxPath)("the extension", () => conformance("in Firefox", LACKS, startWithFirefox));
