// What Playwright or a page has and a script has not, with the nearest thing that it does have.
import { type ApiError, apiError } from "./native";

const READ_INSTEAD = "read with locator.innerText(), allInnerTexts(), allAttributes(name) or rows()";

const STAND_INS: [names: string, advice: string][] = [
  [
    "request route unroute routeFromHAR fetch XMLHttpRequest",
    "a script has no network of its own; work through the page",
  ],
  [
    "cookies addCookies clearCookies storageState localStorage sessionStorage",
    "a script cannot reach cookies or storage",
  ],
  [
    "require process Buffer fs",
    "a script has no files or modules; a download has text() and rows(), and its path() can go to setInputFiles",
  ],
  ["document window location navigator", `a script runs outside the page; use page.url(), or ${READ_INSTEAD}`],
  ["evaluateHandle addScriptTag addStyleTag addInitScript exposeFunction exposeBinding setContent", READ_INSTEAD],
  ["getProperty", "use getAttribute(name), inputValue() or innerText()"],
  ["dispatchEvent", "use real input: click(), press(key), hover() or dragTo(target)"],
  ["accessibility", "use ariaSnapshot()"],
  ["blur", 'use press("Tab")'],
  ["selectText", 'use press("ControlOrMeta+a")'],
  ["viewportSize", 'use locator("html").boundingBox(), whose width is the viewport\'s'],
  ["toBeEmpty", 'use toHaveText("") or toHaveValue("")'],
  ["not.toPass", "use toPass() around the opposite check"],
  ["soft", "use expect(…) in a try block"],
  ["touchscreen", "use page.mouse"],
  ["body postDataBuffer", "use response.text() or request.postData()"],
  ["createReadStream", "use download.text() or rows()"],
  ["pause", "use browser_hand_over to have the person take over"],
  ["chromium browser newContext", "use page, or page.context().newPage()"],
];

export function standInFor(name: string): string | undefined {
  return STAND_INS.find(([names]) => names.split(" ").includes(name))?.[1];
}

function pairsOf(name: string): string[] {
  return Array.from(name.toLowerCase().slice(1), (letter, index) => name.toLowerCase().charAt(index) + letter);
}

function nearestNames(name: string, object: object): string[] {
  const names: string[] = [];
  for (let at = object; at && at !== Object.prototype; at = Object.getPrototypeOf(at))
    names.push(...Object.getOwnPropertyNames(at));
  const wanted = pairsOf(name);
  const likeness = (other: string): number =>
    pairsOf(other).filter((pair) => wanted.includes(pair)).length / (wanted.length + other.length);
  return names
    .filter((other) => other !== "constructor")
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, 3);
}

export function missingMethod(noun: string, name: string, object: object): ApiError {
  const advice = standInFor(name) ?? `nearest: ${nearestNames(name, object).join(", ")}`;
  return apiError("unsupported", `there is no ${noun}.${name} here`, advice);
}
