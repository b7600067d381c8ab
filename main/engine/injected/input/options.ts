// Choosing among the options of a native select or a custom list.
import { oneLine } from "../../../contract/text";
import { isAncestorOf, lineOf, selectAll } from "../dom-tree";
import { type ElementHandle, elementOf, handleFor } from "../identity/handles";
import { Refusal } from "../refusal";
import { quote } from "../secrets/shorten";
import { isNativeField } from "../snapshot/roles";
import { drawnText, isVisible, scrollerAlong } from "../visibility/visibility";
import { announceChange } from "./fields";
import { scroll } from "./scrolling";

const LISTED_OPTIONS = 60;
const NARROWEST_LIST_PX = 60;

interface Choice {
  element: Element;
  value: string | null;
  label: string;
  /** The first line of an option that has a subtitle. */
  title?: string;
}

function choose(choices: Choice[], wanted: string, advice = ""): Choice {
  const label = oneLine(wanted);
  const byValue = choices.filter((choice) => choice.value === wanted);
  const byLabel = choices.filter((choice) => choice.label === label);
  const byAnyCase = choices.filter((choice) => choice.label.toLowerCase() === label.toLowerCase());
  const byTitle = choices.filter((choice) => choice.title === label);
  // The agent was shown labels, so a label wins over another option's value.
  const [match, second] =
    [byLabel, byValue, byAnyCase, byTitle.length === 1 ? byTitle : []].find((found) => found.length > 0) ?? [];
  if (match && second && second.value !== match.value) {
    const values = `${quote(match.value ?? "")} and ${quote(second.value ?? "")}`;
    throw new Refusal("ambiguous", `several options read ${quote(wanted)}`, `choose by value, such as ${values}`);
  }
  if (match) return match;
  const listed = choices.slice(0, LISTED_OPTIONS).map((choice) => quote(choice.label, 60));
  const more = choices.length > LISTED_OPTIONS ? ` and ${choices.length - LISTED_OPTIONS} more` : "";
  throw new Refusal("not_found", `no option is ${quote(wanted)}; its options are ${listed.join(", ")}${more}${advice}`);
}

/** Returns the labels now chosen, and whether they name just one option. Every value is looked up before any is set. */
export function selectOptions(handle: ElementHandle, values: string[]): { labels: string; isUnique: boolean } {
  const select = elementOf(handle) as HTMLSelectElement;
  if (!select.multiple && values.length !== 1) {
    throw new Refusal("bad_argument", `values has ${values.length} entries but this select takes one`, "give one");
  }
  const options = [...select.options];
  const choices = options.map((element) => ({ element, value: element.value, label: oneLine(element.label) }));
  const chosen = new Set(values.map((value) => choose(choices, value).element));
  for (const option of options) {
    if (chosen.has(option) && option.matches(":disabled")) {
      throw new Refusal("disabled", `option ${quote(option.label)} is disabled`, "choose another");
    }
  }
  select.focus({ preventScroll: true });
  for (const option of options) if (select.multiple || chosen.has(option)) option.selected = chosen.has(option);
  announceChange(select);
  const labels = options.flatMap((option) => (chosen.has(option) ? option.label : []));
  return { labels: labels.join(", "), isUnique: options.filter(({ label }) => labels.includes(label)).length === 1 };
}

const OPTIONS = "[role=option],[role^=menuitem]";

function shownOptions(list: Element): Element[] {
  const shown = selectAll(OPTIONS).filter(isVisible);
  const root = list.getRootNode() as Document | ShadowRoot;
  const popup = root.getElementById(list.getAttribute("aria-controls") ?? list.getAttribute("aria-owns") ?? "");
  const own = shown.filter((option) => isAncestorOf(list, option) || (popup !== null && isAncestorOf(popup, option)));
  if (own.length > 0 || list.ariaExpanded !== "true") return own;
  // A virtual list may keep its roles on an invisible copy, beside the rows that it draws.
  const beside = popup && !isVisible(popup) ? [...(popup.parentElement?.querySelectorAll("*") ?? [])] : [];
  return shown.length > 0 ? shown : beside.filter((row) => !row.childElementCount && row.textContent && isVisible(row));
}

function choiceOf(element: Element): Choice {
  const text = drawnText(element);
  return {
    element,
    value: element.getAttribute("data-value") ?? element.getAttribute("value"),
    label: oneLine(element.ariaLabel ?? text),
    title: oneLine(text.trim().split("\n")[0] ?? ""),
  };
}

export interface ListOption {
  option: ElementHandle;
  label: string;
  selected: boolean;
}

/** The option of a custom list to click, or nothing while the list is closed. */
export function findListOption(handle: ElementHandle, wanted: string): ListOption | undefined {
  const choices = shownOptions(elementOf(handle)).map(choiceOf);
  if (!choices[0]) return undefined;
  // A long list may draw only the options in view.
  const around = lineOf(choices[0].element).slice(1, 5);
  const hasMore = around.some((box) => box !== document.scrollingElement && box.scrollHeight > box.clientHeight * 2);
  const { element, label } = choose(choices, wanted, hasMore ? ", or scroll the list for more" : "");
  const isToggle = element.closest("[aria-multiselectable=true]") !== null;
  return { option: handleFor(element), label, selected: isToggle && element.ariaSelected === "true" };
}

/** Has a list that draws only the options in view draw its first ones, or its next. False at its end. */
export async function scrollOptions(handle: ElementHandle, to: "start" | "next"): Promise<boolean> {
  const [option] = shownOptions(elementOf(handle));
  const box = option && scrollerAlong(option, "y");
  if (!box || isAncestorOf(box, elementOf(handle).parentElement ?? box)) return false;
  const { moved } = await scroll(handleFor(box), to === "start" ? { to: "top" } : { deltaY: box.clientHeight });
  return moved || to === "start";
}

/** What a custom list shows as its choice: anywhere in the box around it or on its options, and in itself. */
export function readList(handle: ElementHandle): { shown: string; own: string } {
  const list = elementOf(handle);
  const around = lineOf(list)
    .slice(0, 6)
    .filter((at) => !at.matches("html,body,form,main"));
  // Among tags, the field and its wrappers shrink to the caret.
  const box =
    around.slice(2).find((at) => at.getBoundingClientRect().width >= NARROWEST_LIST_PX) ??
    around.slice(0, 3).at(-1) ??
    list;
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  let shown = isNativeField(list) ? list.value : "";
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    const option = parentElement?.closest(OPTIONS);
    const counts = option
      ? option.matches("[aria-selected=true],[aria-checked=true]")
      : parentElement?.checkVisibility();
    if (counts) shown += ` ${textContent}`;
  }
  return {
    shown: oneLine(shown),
    own: list.role === "combobox" && !list.querySelector(OPTIONS) ? list.textContent : "",
  };
}
