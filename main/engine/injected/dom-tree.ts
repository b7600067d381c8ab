// The tree as it is drawn: through shadow roots, open or closed, and slots.
import { areaAt } from "./visibility/image-maps";

const closedRoots = new WeakMap<Element, ShadowRoot>();
const seenRoots = new Set<ShadowRoot>();
const rootListeners: ((root: ShadowRoot) => void)[] = [];

export function revealRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
  for (const listener of rootListeners) listener(root);
}

export function onClosedRoot(listener: (root: ShadowRoot) => void): void {
  rootListeners.push(listener);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  const root = element.shadowRoot ?? closedRoots.get(element);
  if (root) seenRoots.add(root);
  return root;
}

/** The shadow roots that have been read, with no search for more. */
export function knownRoots(): ShadowRoot[] {
  for (const root of seenRoots) if (!root.isConnected) seenRoots.delete(root);
  return [...seenRoots];
}

/** The document's own list leaves out those in shadow roots. */
export function allAnimations(): Animation[] {
  return [document, ...knownRoots()].flatMap((root) => root.getAnimations());
}

function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return undefined;
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  return element.assignedSlot ?? [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/** The element, then its ancestors. */
export function lineOf(element: Element): Element[] {
  const line: Element[] = [];
  for (let at: Element | undefined = element; at; at = parentOf(at)) line.push(at);
  return line;
}

export function isAncestorOf(ancestor: Element, element: Element): boolean {
  return lineOf(element).includes(ancestor);
}

/** The commonest elements can have no shadow root, and the browser passes over them faster than a script does. */
const POSSIBLE_HOSTS = ":not(a,li,td,tr,th,button,input,option,label,img,svg,path,br,b,i)";

export function allRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll(POSSIBLE_HOSTS)) {
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/** The matches of native CSS in the document and in each shadow root. */
export function selectAll(css: string): Element[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll(css)]);
}

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  for (let shadow = hit && shadowOf(hit); hit && shadow; shadow = shadowOf(hit)) {
    const host: Element = hit;
    const inner: Element | undefined = shadow
      .elementsFromPoint(x, y)
      .find((it) => it !== host && isAncestorOf(host, it));
    if (!inner) break;
    hit = inner;
  }
  return hit && (areaAt(hit, x, y) ?? hit);
}

export function focusedElement(): Element | undefined {
  let focused = document.activeElement ?? undefined;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? undefined) focused = inner;
  return focused;
}

export function isFrame(element: Element): boolean {
  return element.localName === "iframe" || element.localName === "frame";
}
