// A table or a repeated list as rows of cells, as far as it is drawn.
import type { DrawnRows } from "../../contract/actions/script-actions";
import { lineOf } from "./dom-tree";
import { columnOf, type GridRow, gridAround, gridRowsOf, TABLE } from "./grid-rows";
import { isVisible, scrollerAlong } from "./visibility/visibility";

const ROW = "tr,[role=row]";
const BODY_CELL = "td,[role=cell],[role=gridcell]";
const CELL = `${BODY_CELL},th,[role=columnheader],[role=rowheader]`;
const LIST = "ul,ol,[role=list]";
const MOST_SECTIONS = 4;
const FEWEST_LISTED = 5;
/** More empty room than this many rows is kept for rows that are not drawn. */
const SPARE_ROWS = 3;
/** The same for columns. */
const SPARE_PX = 40;

/** Those that are not inside another one. */
function outermost(root: Element, css: string): Element[] {
  return [...root.querySelectorAll(css)].filter((element) => {
    const outer = element.parentElement?.closest(css);
    return !outer || outer === root || !root.contains(outer);
  });
}

function childrenWithText(element: Element): Element[] {
  return [...element.children].filter((child) => isVisible(child) && child.textContent.trim());
}

const kindOf = ({ localName, classList }: Element): string => `${localName}.${classList[0] ?? ""}`;
const areAlike = (elements: Element[]): boolean => new Set(elements.map(kindOf)).size === 1;

/** A container's rows are those of its table, or else the children of the first element in it that has several. */
function rowsIn(container: Element): Element[] {
  if (container.matches(`${ROW},li,[role=listitem]`)) return [container];
  const children = childrenWithText(container);
  const isTable = container.matches(`${TABLE},thead,tbody,[role=rowgroup]`) || children.some((it) => it.matches(TABLE));
  if (isTable) return outermost(container, ROW);
  const [only, second] = children;
  const isWrapper = only && !second && only.childElementCount > 0 && !container.matches(LIST);
  if (isWrapper) return rowsIn(only);
  // Parts that are all unlike each other, such as a header and a body, are no rows if one of them holds a list.
  const areSections = children.length <= MOST_SECTIONS && new Set(children.map(kindOf)).size === children.length;
  const lists = areSections && !container.matches(LIST) ? children.map(listIn) : [];
  return lists.some(Boolean) ? children.flatMap((child, at) => lists[at] ?? child) : children;
}

function listIn(section: Element): Element[] | undefined {
  const rows = rowsIn(section);
  const areTableRows = rows.length > 0 && rows.every((row) => row.matches(ROW));
  return areTableRows || (rows.length >= FEWEST_LISTED && areAlike(rows)) ? rows : undefined;
}

/** The column of each cell in these rows' sections. A cell that spans rows pushes those below it aside. */
function columnsIn(rows: Element[]): Map<Element, number> {
  const columns = new Map<Element, number>();
  for (const section of new Set(rows.map((row) => row.parentElement))) {
    if (!section?.querySelector(":scope > tr > [rowspan]")) continue;
    let rowsSpanned: number[] = [];
    for (const row of [...section.children].filter((each) => each.checkVisibility())) {
      let column = 0;
      for (const cell of row.children) {
        if (!(cell instanceof HTMLTableCellElement) || !cell.checkVisibility()) continue;
        while ((rowsSpanned[column] ?? 0) > 0) column++;
        columns.set(cell, column);
        for (const end = column + cell.colSpan; column < end; column++)
          rowsSpanned[column] = cell.rowSpan || Number.POSITIVE_INFINITY;
      }
      rowsSpanned = rowsSpanned.map((count) => count - 1);
    }
  }
  return columns;
}

function cellsIn(row: Element): Element[] {
  return outermost(row, CELL).filter((cell) => cell.checkVisibility());
}

function areSideBySide(boxes: Element[]): boolean {
  const [first, last] = [boxes[0], boxes.at(-1)].map((box) => box?.getBoundingClientRect());
  return first !== undefined && last !== undefined && last.top <= first.bottom && last.left !== first.left;
}

function textsOf(row: Element, textOf: (element: Element) => string, columns: Map<Element, number>): string[] {
  const cells = cellsIn(row);
  if (row.matches(ROW) && cells.length > 0) {
    // As in a snapshot, a place that another cell spans is an empty cell.
    const places: string[] = [];
    for (const cell of cells) {
      while (places.length < (columns.get(cell) ?? 0)) places.push("");
      places.push(textOf(cell).trim(), ...Array(cell instanceof HTMLTableCellElement ? cell.colSpan - 1 : 0).fill(""));
    }
    return places;
  }
  const hasOwnText = [...row.childNodes].some((node) => node instanceof Text && node.data.trim());
  const boxes = [...row.children];
  const texts = hasOwnText ? [textOf(row)] : boxes.map(textOf);
  // Boxes of one class side by side are cells, and an empty one keeps its column.
  const areCells = !hasOwnText && boxes.length > 2 && boxes[0]?.className && areAlike(boxes) && areSideBySide(boxes);
  if (areCells) return texts.flatMap((text, at) => (boxes[at]?.checkVisibility() ? text.trim() : []));
  return texts.flatMap((text) => text.split(/[\n\t]/).flatMap((piece) => piece.trim() || []));
}

/** The height that the list has for its rows: that of the tallest box around them with no other text. */
function roomFor(parent: Element, scroller: Element): number {
  const around = lineOf(parent);
  const { length } = ((parent.matches("tbody") && parent.parentElement) || parent).textContent.trim();
  const boxes = around.slice(0, around.indexOf(scroller) + 1).filter((box) => box.textContent.trim().length <= length);
  return Math.max(parent.scrollHeight, ...boxes.map((box) => box.scrollHeight));
}

function xpathBetween(from: Element, to: Element): string {
  const parent = to.parentElement;
  if (from === to || !parent) return ".";
  if (!from.contains(to)) return "..";
  return `${xpathBetween(from, parent)}/*[${[...parent.children].indexOf(to) + 1}]`;
}

/** Empty unless the rows are of one grid, and all that have cells are numbered. Otherwise the numbers say nothing of their order. */
function asGrid(rows: Element[]): Map<Element, GridRow> {
  const grid = gridRowsOf(rows);
  const isOneGrid = grid.size > 0 && new Set(rows.map(gridAround)).size === 1;
  return isOneGrid && rows.every((row) => grid.has(row) || cellsIn(row).length < 2) ? grid : new Map();
}

/** For a grid that leaves room for columns that it has not drawn. */
function undrawnColumns(first: Element, parts: Element[]): DrawnRows["sideways"] {
  // From the end, since a header may only follow the body. A pinned part does not scroll.
  for (const part of parts.toReversed()) {
    const scroller = scrollerAlong(part, "x");
    if (!scroller || !part.parentElement) continue;
    const drawnWidth = cellsIn(part).reduce((sum, cell) => sum + cell.getBoundingClientRect().width, 0);
    const { scrollLeft, scrollWidth, clientWidth } = scroller;
    const viewWidth = getComputedStyle(scroller).direction === "rtl" ? -clientWidth : clientWidth;
    const parent = xpathBetween(first, part.parentElement);
    return scrollWidth - drawnWidth > SPARE_PX ? { parent, scrollLeft, viewWidth } : undefined;
  }
  return undefined;
}

/** Several matches are the rows themselves, and a single one holds them. */
export function drawnRows(matches: Element[], textOf: (element: Element) => string): DrawnRows {
  const [first = document.documentElement] = matches;
  const isContainer = matches.length === 1 || matches.every((match) => match.matches(TABLE));
  const rows = (isContainer ? matches.flatMap(rowsIn) : matches).filter(isVisible);
  const grid = asGrid(rows);
  const gridParts = rows.filter((row) => grid.has(row));
  // A grid may end in a row of another kind, such as one that loads more, and its pinned parts only follow the rest.
  const bodyParts = gridParts.filter((part) => part.querySelector(BODY_CELL));
  const widest = bodyParts.sort((a, b) => a.childElementCount - b.childElementCount).at(-1);
  const parent = (widest ?? rows.at(-1))?.parentElement ?? first;
  const root = document.scrollingElement ?? document.documentElement;
  const scroller = scrollerAlong(parent, "y") ?? root;
  const frame = scroller === root ? undefined : scroller.getBoundingClientRect();
  // A list that has just opened may still be growing to its size.
  const scale = (frame && scroller instanceof HTMLElement && frame.height / scroller.offsetHeight) || 1;
  const spannedColumns = columnsIn(rows);
  const wholeRows = rows.filter((row) => (grid.get(row)?.parts[0] ?? row) === row);
  const hasOnlyHeadings = (row: Element): boolean => row.matches(`:is(${ROW}):has(${CELL}):not(:has(${BODY_CELL}))`);
  const firstOfBody = wholeRows.findIndex((row) => row.querySelector(BODY_CELL));
  const drawn = wholeRows
    .map((row, at) => {
      const { top, height } = row.getBoundingClientRect();
      const cells = grid.get(row)?.cells.filter((cell) => cell.checkVisibility());
      return {
        cells: cells?.map((cell) => textOf(cell).trim()) ?? textsOf(row, textOf, spannedColumns),
        columns: cells?.map(columnOf),
        top: (top - (frame?.top ?? 0)) / scale + scroller.scrollTop,
        height: height / scale,
        index: row.ariaRowIndex ?? row.ariaPosInSet ?? row.getAttribute("data-index") ?? undefined,
        // A grid's rows are sorted, and a heading among them must keep its place.
        isHeader: hasOnlyHeadings(row) && (!cells || firstOfBody < 0 || at < firstOfBody),
      };
    })
    .filter(({ cells }) => cells.some(Boolean));
  const siblings = childrenWithText(parent).map((child) => child.getBoundingClientRect());
  const bottom = siblings.reduce((lowest, box) => Math.max(lowest, box.bottom), Number.NEGATIVE_INFINITY);
  const extent = siblings.reduce((longest, box) => Math.max(longest, bottom - box.top), 0);
  const room = roomFor(parent, scroller);
  const isPartial = room > scroller.clientHeight && room - extent > SPARE_ROWS * (drawn.at(-1)?.height ?? room);
  const { scrollTop, clientHeight: viewHeight } = scroller;
  const sideways = undrawnColumns(first, gridParts);
  return { drawn, isPartial, parent: xpathBetween(first, parent), scrollTop, viewHeight, sideways };
}
