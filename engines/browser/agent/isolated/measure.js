// The step inspect: where an element is, how it is styled, and what sticks out.
import { live } from "./aim.js";
import { dom, rectOf, rootElement, styleOf } from "./dom.js";
import { describe } from "./names.js";
import { clip } from "./text.js";
import { areNested, closest, elementAt, focusedElement, parentOf, queryAll } from "./tree.js";
import { isRendered } from "./visibility.js";

const mainStyles = ["display", "position", "color", "background-color", "font-family", "font-size", "font-weight", "margin", "padding", "border"];
// These are given only where they differ from this value.
const usualValues = { visibility: "visible", opacity: "1", overflow: "visible", "z-index": "auto", transform: "none", "pointer-events": "auto" };
const maxValue = 500;
const maxCulprits = 3;

/** @type {(pixels: number) => number} */
const rounded = (pixels) => Math.round(pixels * 10) / 10;

/** @type {(element: Element, properties: string[]) => string[]} */
function styleLines(element, properties) {
  const style = dom(getComputedStyle(element));
  const unusual = Object.entries(usualValues).filter(([name, usual]) => style.getPropertyValue(name) !== usual).map(([name]) => name);
  return (properties.length ? properties : [...mainStyles, ...unusual]).map((name) => `${name}: ${clip(style.getPropertyValue(name), maxValue) || "(not set)"}`);
}

/** @type {(element: Element) => string} */
function overflowLine(element) {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = dom(element);
  const excess = [];
  if (scrollWidth > clientWidth) excess.push(`${scrollWidth - clientWidth} px wider`);
  if (scrollHeight > clientHeight) excess.push(`${scrollHeight - clientHeight} px taller`);
  return excess.length && clientWidth ? `overflows: its content is ${excess.join(" and ")} than it` : "overflows: no";
}

/** @type {(element: Element) => string} */
function sightLine(element) {
  if (!isRendered(element)) return "shown: no";
  const box = rectOf(element);
  const { clientWidth: width } = dom(rootElement());
  const height = dom(window).innerHeight;
  if (box.right <= 0 || box.bottom <= 0 || box.left >= width || box.top >= height) return "shown: outside the viewport";
  const hit = elementAt((Math.max(box.left, 0) + Math.min(box.right, width)) / 2, (Math.max(box.top, 0) + Math.min(box.bottom, height)) / 2);
  if (hit && !areNested(hit, element)) return `shown: its middle is under ${describe(hit)}`;
  return box.left < 0 || box.top < 0 || box.right > width || box.bottom > height ? "shown: partly outside the viewport" : "shown: yes";
}

/** @type {(element: Element) => string[]} */
function elementLines(element) {
  const { x, y, width, height } = rectOf(element);
  const box = `box: x=${rounded(x)} y=${rounded(y)} width=${rounded(width)} height=${rounded(height)}${window === top ? "" : " (in its frame)"}`;
  return [describe(element), box, sightLine(element), overflowLine(element), `focused: ${element === focusedElement() ? "yes" : "no"}`];
}

/** The outermost elements that reach past the page's right edge, and are not clipped or scrolled. @type {(edge: number) => string[]} */
function culprits(edge) {
  const { body } = dom(document);
  /** @type {(element: Element) => boolean} */
  const sticksOut = (element) => rectOf(element).right + dom(window).scrollX > edge + 0.5;
  /** @type {(element: Element) => boolean} */
  const holdsIn = (element) => element !== body && element !== rootElement() && (sticksOut(element) || styleOf(element).overflowX !== "visible");
  const found = queryAll("body *").filter((element) => sticksOut(element) && isRendered(element) && !closest(parentOf(element), holdsIn));
  return found.slice(0, maxCulprits).map((element) => `  ${describe(element)} ends at x=${rounded(rectOf(element).right + dom(window).scrollX)}`);
}

/** @returns {string[]} */
function pageLines() {
  const { scrollWidth, scrollHeight, clientWidth } = dom(dom(document).scrollingElement ?? rootElement());
  const { innerWidth, innerHeight, scrollX, scrollY } = dom(window);
  const focus = focusedElement();
  return [
    `viewport: width=${innerWidth} height=${innerHeight}, scrolled to x=${rounded(scrollX)} y=${rounded(scrollY)}`,
    `page: width=${scrollWidth} height=${scrollHeight}`,
    ...(scrollWidth > clientWidth ? [`overflows: ${scrollWidth - clientWidth} px sideways`, ...culprits(clientWidth)] : ["overflows: not sideways"]),
    `focused: ${focus && focus !== dom(document).body ? describe(focus) : "nothing"}`,
  ];
}

/** @type {(asked: {ref: number, properties: string[] | null}) => {lines: string[], unknown: string[]}} */
export function measure({ ref, properties }) {
  const names = (properties ?? []).map((name) => (name.startsWith("--") ? name : name.replace(/(?<=[a-z])[A-Z]/g, "-$&").toLowerCase()));
  const element = ref ? live(ref) : (dom(document).body ?? rootElement());
  const lines = [...(ref ? elementLines(element) : pageLines()), ...styleLines(element, names)];
  return { lines, unknown: names.filter((name) => !CSS.supports(name, "inherit")) };
}
