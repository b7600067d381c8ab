// All rows of a table or list, scrolling through one that draws only the rows or columns in view.
import type { DrawnRows } from "../../contract/actions/script-actions";
import { MOST_COLUMNS, MOST_ROWS } from "../limits";
import type { Elements } from "./elements";
import { apiError } from "./native";
import { inPageOrder, RowSet, tableOf } from "./row-set";
import type { Timeout } from "./waiting";

type Options = Timeout & { scroll?: boolean };

/** Of a view's width. Pinned columns may lie over the rest of it. */
const SIDEWAYS_SHARE = 0.75;

/** The top of the last row before a gap. A row that has the focus, or that loads more, may be drawn far below. */
function lastTopOf({ drawn, scrollTop }: DrawnRows): number {
  const below = drawn.filter(({ top, height, isHeader }) => !isHeader && top + height > scrollTop).sort(inPageOrder);
  const beforeGap = below.find(({ top, height }, at) => (below[at + 1]?.top ?? top) - top > 3 * height);
  return (beforeGap ?? below.at(-1))?.top ?? scrollTop;
}

class Reading {
  readonly rows = new RowSet();

  constructor(
    private readonly elements: Elements,
    private readonly options: Options,
    private view: DrawnRows,
  ) {}

  async acrossAndDown(): Promise<void> {
    const { sideways, isPartial } = this.view;
    if (sideways?.scrollLeft) await this.#scroll(sideways.parent, { deltaX: -sideways.scrollLeft });
    do await ((this.options.scroll ?? isPartial) ? this.#down() : this.#keep());
    while (sideways && (await this.#scroll(sideways.parent, { deltaX: sideways.viewWidth * SIDEWAYS_SHARE })));
    const { scrollLeft = 0 } = this.view.sideways ?? {};
    if (sideways) await this.#scroll(sideways.parent, { deltaX: sideways.scrollLeft - scrollLeft });
  }

  async #down(): Promise<void> {
    if (this.view.scrollTop > 0) await this.#scroll(this.view.parent, { to: "top" });
    for (let hasMoved = true; this.#keep() || hasMoved; ) {
      const { parent, scrollTop, viewHeight } = this.view;
      // The last row that is drawn goes to the top, so that none is passed over.
      hasMoved = await this.#scroll(parent, { deltaY: Math.max(lastTopOf(this.view) - scrollTop, viewHeight / 4) });
    }
  }

  /** Says whether the view had new rows. */
  #keep(): boolean {
    const { rows } = this;
    const known = rows.all.length;
    rows.add(this.view.drawn.toSorted(inPageOrder));
    if (rows.all.length > MOST_ROWS)
      throw apiError("too_large", `the list has over ${MOST_ROWS} rows`, "filter it on the page");
    if (rows.all.some(({ cells }) => cells.length > MOST_COLUMNS))
      throw apiError("too_large", `the grid has over ${MOST_COLUMNS} columns`, "hide some, or pass { scroll: false }");
    return rows.all.length > known;
  }

  async #scroll(parent: string, how: { deltaX: number } | { deltaY: number } | { to: "top" }): Promise<boolean> {
    const { elements } = this;
    const selector = `${elements.selector} >> visible=true >> nth=0 >> xpath=${parent}`;
    const { moved = false } = await elements.tab.act("scroll", { selector, ...how });
    this.view = (await viewsOf(elements, this.options))[0] ?? this.view;
    return moved;
  }
}

/** One for each frame with a match. */
async function viewsOf(elements: Elements, options: Options): Promise<DrawnRows[]> {
  return (await elements.whenThere({ property: "rows" }, options)) as DrawnRows[];
}

/** With `scroll`, it also goes on through a list that loads more at its end. */
export async function readRows(elements: Elements, options: Options = {}): Promise<string[][]> {
  const views = await viewsOf(elements, options);
  const [view] = views;
  if (!view || !(options.scroll ?? (view.isPartial || view.sideways)))
    return views.flatMap(({ drawn }) => tableOf(drawn));
  const reading = new Reading(elements, options, view);
  await reading.acrossAndDown();
  return tableOf(reading.rows.all);
}
