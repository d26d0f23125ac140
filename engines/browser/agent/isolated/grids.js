// Tables and grids: their rows, cells and headers, and which of those can be worked.

import { cached } from "./cache.js";
import { listensForClicks, shownControlIn } from "./clickables.js";
import { attributeOf, dom, hasAttribute, isElementNode, isText, rectOf, styleOf, tagOf } from "./dom.js";
import { wordsOf } from "./names.js";
import { squash } from "./text.js";
import { childrenOf } from "./tree.js";
import { isRendered } from "./visibility.js";

/** These show data, so their text is no name that a ref could be held to. */
export const dataRoles = new Set(["grid", "row", "gridcell"]);
export const cellRoles = new Set(["cell", "gridcell", "columnheader", "rowheader"]);

/** @type {Record<string, string | undefined>} */
const rolesOfTags = { tr: "row", td: "cell", th: "columnheader" };

/** @type {(element: Element) => string} */
const partOf = (element) => attributeOf(element, "role") ?? (Object.hasOwn(rolesOfTags, tagOf(element)) && rolesOfTags[tagOf(element)] || "");

/** @type {(element: Element) => boolean} */
export const isTableRow = (element) => partOf(element) === "row";

/** @type {(element: Element) => boolean} */
export const isCell = (element) => cellRoles.has(partOf(element));

/** @type {(element: Element) => boolean} */
export const isGridCell = (element) => isCell(element) && hasAttribute(element, "tabindex");

/** @type {(parent: Element, depth: number) => Element[]} */
function cellsUnder(parent, depth) {
  return childrenOf(parent).filter(isElementNode).flatMap((child) => {
    if (isCell(child)) return isRendered(child) || dom(child).closest("canvas") ? [child] : [];
    return depth < 3 && !isTableRow(child) ? cellsUnder(child, depth + 1) : [];
  });
}

/** A grid that scrolls sideways adds cells in any order. @type {(row: Element) => Element[]} */
export function cellsOf(row) {
  /** @param {Element} cell */
  const column = (cell) => Number(attributeOf(cell, "aria-colindex"));
  return cached("cells", row, () => cellsUnder(row, 0).sort((a, b) => (column(a) && column(b) ? column(a) - column(b) : 0)));
}

/** @type {(cell: Element) => string} */
export const cellText = (cell) => squash(wordsOf(cell));

/** @type {(row: Element) => string} */
export function rowText(row) {
  const texts = cellsOf(row).map(cellText);
  if (texts.length === 1 && hasAttribute(row, "aria-label")) return squash(attributeOf(row, "aria-label") ?? ""); // an item of a list or tree
  return texts.some(Boolean) ? squash(texts.join(" | ")) : "";
}

/** @type {(row: Element) => boolean} */
function isWorkableRow(row) {
  const takesPart = hasAttribute(row, "aria-selected") || hasAttribute(row, "aria-expanded") || hasAttribute(row, "tabindex");
  if (!takesPart && !dom(row).querySelector("[tabindex]:is(td, [role=gridcell])")) return false;
  return cellsOf(row).some((cell) => partOf(cell) !== "columnheader" && (takesPart || isGridCell(cell)));
}

/** The role under which a part of a table has a line of its own, or "". @type {(element: Element) => string} */
export function gridRoleOf(element) {
  switch (partOf(element)) {
    case "grid":
    case "treegrid":
    case "table":
      return hasAttribute(element, "aria-rowcount") ? "grid" : "";
    case "row":
      return isWorkableRow(element) ? "row" : "";
    case "columnheader": {
      const sorts = hasAttribute(element, "aria-sort") || hasAttribute(element, "tabindex") || listensForClicks(element);
      const button = sorts && shownControlIn(element);
      const isWorkedByItsButton = button && cellText(button) === cellText(element);
      return sorts && !isWorkedByItsButton ? "columnheader" : "";
    }
    case "cell":
    case "gridcell":
      return attributeOf(element, "aria-selected") === "true" || hasAttribute(element, "aria-expanded") ? "gridcell" : "";
  }
  return "";
}

/**
 * A list that draws only what is in sight places its rows itself, and keeps them in any order.
 * @type {(nodes: Node[], parent: Element) => Node[]}
 */
export function inDrawnOrder(nodes, parent) {
  const first = dom(parent).firstElementChild;
  const second = first && dom(first).nextElementSibling;
  if (!second || !hasAttribute(first, "style") || !hasAttribute(second, "style") || styleOf(first).position !== "absolute") return nodes;
  const rows = nodes.filter(isElementNode);
  const isAlike = (/** @type {Element} */ row) => tagOf(row) === tagOf(first) && dom(row).offsetWidth === dom(first).offsetWidth;
  const hasOwnText = nodes.some((node) => isText(node) && dom(node).data.trim());
  if (hasOwnText || !rows.every((row) => isAlike(row) && styleOf(row).position === "absolute")) return nodes;
  const placed = rows.map((row) => ({ row, top: Math.round(rectOf(row).top) }));
  return placed.sort((a, b) => a.top - b.top).map(({ row }) => row);
}
