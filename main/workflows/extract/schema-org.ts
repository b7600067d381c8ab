// A page's schema.org data, from JSON-LD and microdata alike, as plain objects.
import { parse } from "jsonc-parser";
import { type Page, type Tag, textOf } from "./html";

export type Thing = Record<string, unknown>;

export function thingsOf(value: unknown): Thing[] {
  return [value].flat().filter((item): item is Thing => typeof item === "object" && item !== null);
}

export function isA(thing: Thing, type: RegExp): boolean {
  return [thing["@type"]].flat().some((name) => type.test(String(name).replace(/.*[/:]/, "")));
}

function microdata(scope: Tag): Thing {
  const properties = new Map<string, unknown[]>();
  const visit = (tag: Tag): void => {
    for (const child of tag.children) {
      if (!("attribs" in child)) continue;
      const { itemprop, itemscope, content, href } = child.attribs;
      if (itemprop) {
        const value =
          itemscope === undefined
            ? (content ??
              (itemprop === "url" || child.name === "link" ? href : undefined) ??
              textOf(child, { evenHidden: true }))
            : microdata(child);
        properties.set(itemprop, [...(properties.get(itemprop) ?? []), value]);
      }
      if (itemscope === undefined) visit(child);
    }
  };
  visit(scope);
  return { ...Object.fromEntries(properties), "@type": scope.attribs.itemtype };
}

/** What the page is about. Things that these only mention, such as related products, are left inside them. */
export function mainThings({ $ }: Page): Thing[] {
  const unwrap = (thing: Thing): Thing[] => [
    thing,
    ...thingsOf([thing["@graph"], thing.mainEntity].flat()).flatMap(unwrap),
  ];
  const linked = $('script[type="application/ld+json"]')
    .toArray()
    .flatMap((tag) => thingsOf(parse($(tag).text())));
  return [...linked, ...$("[itemscope]:not([itemprop])").toArray().map(microdata)].flatMap(unwrap);
}

/** A property's value in words: a text, a number, a named thing or a quantity. */
export function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return [...new Set(value.map(wordsOf))].filter(Boolean).join(", ");
  const [thing] = thingsOf(value);
  if (!thing) return String(value ?? "").trim();
  return thing.value === undefined ? wordsOf(thing.name) : `${wordsOf(thing.value)} ${wordsOf(thing.unitText)}`.trim();
}
