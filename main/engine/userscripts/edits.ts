// Changes to a DOM as plain data. Making them takes no HTML, so they pass Trusted Types.

/** `text` is how the element's text starts, for a selector that goes by position. */
export interface Locator {
  selector: string;
  text?: string;
}

export interface NewElement<Place> {
  tag: string;
  namespace?: string;
  attributes: Record<string, string>;
  children: NewNode<Place>[];
}

/** `move` is an element that the page has already, which keeps its listeners. */
export type NewNode<Place> = string | { comment: string } | { move: Place } | NewElement<Place>;

/** `position` counts the elements before an insertion, and `afterText` puts it behind the text that follows them. */
export type Edit =
  | { at: Locator; attribute: string; to: string | null }
  | { at: Locator; text: string; to: string; nth: number }
  | { at: Locator; insert: NewNode<Locator>[]; position: number; afterText: boolean; copies: number }
  | { at: Locator; remove: true };

const NAMESPACES: Record<string, string> = {
  xlink: "http://www.w3.org/1999/xlink",
  xml: "http://www.w3.org/XML/1998/namespace",
};

export function contentOf(element: Element): Element | DocumentFragment {
  return element instanceof HTMLTemplateElement ? element.content : element;
}

/** Not `children`, which in a form gives the field of that name. */
export function elementsIn(parent: Element): Element[] {
  const elements: Element[] = [];
  for (let child = contentOf(parent).firstElementChild; child; child = child.nextElementSibling) elements.push(child);
  return elements;
}

export function textStart(element: Element): string {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let text = "";
  while (text.length < 60 && texts.nextNode()) text = (text + texts.currentNode.nodeValue).replace(/\s+/g, " ");
  return text.slice(0, 60).trim();
}

export function setAttribute(element: Element, name: string, value: string | null): void {
  const namespace = name.includes(":") ? NAMESPACES[name.split(":")[0] ?? ""] : undefined;
  if (value === null) element.removeAttribute(name);
  // A strict style-src ignores the attribute, but not the property.
  else if (name === "style" && "style" in element) (element as HTMLElement).style.cssText = value;
  else if (namespace) element.setAttributeNS(namespace, name, value);
  else element.setAttribute(name, value);
  // Once a field has been used, these attributes no longer show in it.
  if (!(element instanceof HTMLInputElement) || element.type === "file") return;
  if (name === "value" && value !== null) element.value = value;
  if (name === "checked") element.checked = value !== null;
}

/** Neighbouring text nodes, which read as one text in HTML, and every other child by itself. */
export function runsOf(nodes: Iterable<ChildNode>): ChildNode[][] {
  const runs: ChildNode[][] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (node instanceof Text && last?.[0] instanceof Text) last.push(node);
    else runs.push([node]);
  }
  return runs;
}

export const textOf = (run: ChildNode[]): string => run.map((node) => node.nodeValue).join("");

export function runsReading(parent: Element, text: string): ChildNode[][] {
  return runsOf(contentOf(parent).childNodes).filter((run) => run[0] instanceof Text && textOf(run) === text);
}

/** The nodes stay, even when empty, because a framework holds on to them. */
export function setText(run: ChildNode[], text: string): void {
  for (const [index, node] of run.entries()) node.nodeValue = index === 0 ? text : "";
}

export function build<Place>(node: NewNode<Place>, existing: (place: Place) => Node): Node {
  if (typeof node === "string") return document.createTextNode(node);
  if ("comment" in node) return document.createComment(node.comment);
  if ("move" in node) return existing(node.move);
  const element = node.namespace
    ? document.createElementNS(node.namespace, node.tag)
    : document.createElement(node.tag);
  for (const [name, value] of Object.entries(node.attributes)) setAttribute(element, name, value);
  for (const child of node.children) contentOf(element).append(build(child, existing));
  return element;
}

/** How often the parent holds what an insertion starts with. It tells a replay whether that has been made. */
export function copiesIn(parent: Element, inserted: NewNode<unknown>[]): number {
  const words = (node: NewNode<unknown>): string =>
    typeof node === "string" ? node : "children" in node ? node.children.map(words).join("") : "";
  const element = inserted.find((node) => typeof node !== "string" && "tag" in node);
  if (!element) return (parent.textContent ?? "").split(inserted.map(words).join("") || "\0").length - 1;
  return elementsIn(parent).filter(
    (child) => child.localName === element.tag && child.textContent?.includes(words(element)),
  ).length;
}
