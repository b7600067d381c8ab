// Names for controls that the browser has none for, such as "trash" for the icon `fa-trash`.
import { bounded } from "./unseen-names";

const ICON_CLASS =
  /^(?:fa|bi|mdi|ri|ti|ph|pi|bx|la|lucide|feather|octicon|glyphicon|codicon|anticon|ion|(?:[a-z]+-?)?icons?|ic)[-_]+([a-z][a-z\d-]+)$/;
const MODIFIER =
  /^(solid|regular|light|thin|bold|duotone|brands|sharp|fill|fw|xs|sm|md|lg|xl|small|medium|large|spin|pulse|border|inverse|white|left|right|before|after|only|icon|btn|button|link|wrap|wrapper|container|(rotate|flip|pull|stack|size)\b.*)$/;
/** Hovering often swaps an icon for its filled form, which must not rename the control. */
const VARIANT = /-(o|fill|filled|line|outline|outlined|solid|empty)$/;
const MOST_PARTS = 6;
const TOOLTIP = /^data-(.*tooltip(-content|-text)?|(.*-)?title|tip(py-content)?)$/;
/** One file for many icons, or for none. */
const SHARED_FILE = /sprite|icons|^(dot|blank|spacer|clear|pixel|transparent)$/;
/** Classes that tell a control's state or its look, and not what it is for. */
const STATE_OR_LOOK =
  /^(is-)?(disabled|enabled|active|selected|expanded|collapsed|focus(ed)?|hover)$|^btn-(primary|secondary|default|light|dark|link)$/;
const PLAIN_WORD = /^[a-z][a-z_-]{2,}$/i;

function nameInIconSet(element: Element): string | undefined {
  const symbol = element.localName === "use" && (element.getAttribute("href") ?? element.getAttribute("xlink:href"));
  return (
    element.getAttribute("data-icon")?.split(":").at(-1) ||
    element.getAttribute("data-lucide") ||
    (symbol && /#(?:icon[-_]*)?([a-z][\w-]+)$/i.exec(symbol)?.[1]) ||
    Array.from(element.classList, (name) => ICON_CLASS.exec(name)?.[1]).find((name) => name && !MODIFIER.test(name))
  );
}

function tooltipOf(element: Element): string | undefined {
  return [...element.attributes].find(({ name, value }) => TOOLTIP.test(name) && !/^(true)?$/.test(value))?.value;
}

/** By the picture's file, or else by the class that draws it. */
function pictureName(element: Element): string | undefined {
  const styles = [null, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  const sources = styles.flatMap(({ backgroundImage, maskImage, content }) => [backgroundImage, maskImage, content]);
  const drawn = sources.find((source) => source.includes("url("))?.match(/url\("([^"]*)/)?.[1];
  const address = drawn ?? (element instanceof HTMLImageElement ? element.src : undefined);
  const isGlyph = styles.some(({ content }) => /\p{Co}/u.test(content));
  if (address === undefined && !isGlyph && element.localName !== "svg") return undefined;
  const file = address?.match(/^(?!data:)[^?#]*\/([a-z][\w-]*)\.\w+(?:[?#]|$)/i)?.[1];
  if (file && !SHARED_FILE.test(file)) return file;
  return [...element.classList].findLast(
    (name) => PLAIN_WORD.test(name) && !MODIFIER.test(name) && !STATE_OR_LOOK.test(name),
  );
}

function firstOf(elements: Element[], name: (element: Element) => string | undefined): string | undefined {
  for (const element of elements) {
    const found = name(element);
    if (found) return found;
  }
  return undefined;
}

function partsOf(control: Element): Element[] {
  return [...[...control.querySelectorAll("i,span,svg,use,img")].slice(0, MOST_PARTS), control];
}

export function iconName(control: Element): string {
  return firstOf(partsOf(control), nameInIconSet)?.replace(VARIANT, "").slice(0, 40) ?? "";
}

export function guessName(control: Element): string {
  const parts = partsOf(control);
  const described = control.querySelector("[aria-label],[title]");
  const name =
    described?.ariaLabel ||
    described?.getAttribute("title") ||
    firstOf(parts, tooltipOf) ||
    iconName(control) ||
    firstOf(parts, pictureName)?.slice(0, 40) ||
    control.getAttribute("href")?.match(/([^/?#]{1,40})\/?(?:[?#]|$)/)?.[1] ||
    control.getAttribute("id");
  return bounded(name ?? "");
}

export function guessFieldName(field: Element, labels: HTMLLabelElement[]): string {
  // All radios of a group have the same `name`.
  const choice = field.matches("[type=radio]") && field.getAttribute("value");
  const title = labels.find((label) => label.title)?.title;
  return bounded(title || choice || field.getAttribute("name") || field.getAttribute("id") || "");
}
