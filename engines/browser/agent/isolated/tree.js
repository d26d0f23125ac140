// The composed tree as a person sees it: through shadow roots and slots.

import { cached } from "./cache.js";
import { dom, isElementNode, isText, styleOf, tagOf } from "./dom.js";
import { observe } from "./mutations.js";

export const maxDepth = 400;

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @type {(element: Element) => ShadowRoot | undefined} */
export const rootOf = (element) => dom(element).shadowRoot ?? closedRoots.get(element);

/** @type {(root: ShadowRoot) => ShadowRoot} */
export function adoptRoot(root) {
  if (root.mode === "closed") closedRoots.set(root.host, root);
  observe(root);
  return root;
}

/** Following siblings is several times quicker than iterating over childNodes. @type {(parent: Node) => Node[]} */
function nodesIn(parent) {
  const nodes = [];
  for (let node = dom(parent).firstChild; node; node = dom(node).nextSibling) nodes.push(node);
  return nodes;
}

/** @type {(element: Element) => Node[]} */
export function childrenOf(element) {
  const root = rootOf(element);
  if (root) return nodesIn(adoptRoot(root)); // markup can declare a root without attachShadow
  const assigned = tagOf(element) === "slot" ? dom(element).assignedNodes?.() : null;
  return assigned?.length ? assigned : nodesIn(element);
}

/** assignedSlot keeps a closed root's slots to itself. @type {(root: ShadowRoot) => Map<Node, Element>} */
function slotsIn(root) {
  return cached("slots", root, () => {
    const slots = new Map();
    for (const slot of dom(root).querySelectorAll("slot")) for (const node of dom(slot).assignedNodes?.() ?? []) slots.set(node, slot);
    return slots;
  });
}

/** @type {(node: Node) => Element | null} */
export function parentOf(node) {
  const parent = dom(node).parentNode;
  if (parent instanceof ShadowRoot) return dom(parent).host;
  if (!parent || !isElementNode(parent)) return null;
  const root = closedRoots.get(parent);
  return (root ? slotsIn(root).get(node) : dom(/** @type {Element} */ (node)).assignedSlot) ?? parent;
}

/** @type {(node: Node | null | undefined, fits: (element: Element) => unknown) => Element | null} */
export function closest(node, fits) {
  for (let outer = node; outer; outer = parentOf(outer)) if (isElementNode(outer) && fits(outer)) return outer;
  return null;
}

/** @type {(node: Node | null | undefined, ancestor: Node | null | undefined) => boolean} */
export const isWithin = (node, ancestor) => !!closest(node, (element) => element === ancestor);

/** @type {(a: Element, b: Element) => boolean} */
export const areNested = (a, b) => isWithin(a, b) || isWithin(b, a);

/**
 * Whether anything inside an element matches. One find answers for all the elements around it.
 * @type {(element: Element, selector: string) => boolean}
 */
export function holds(element, selector) {
  const holders = cached("holders", selector, () => new Set());
  if (holders.has(element)) return true;
  const match = dom(element).querySelector(selector);
  for (let inner = match; inner && inner !== element; inner = dom(inner).parentElement) holders.add(dom(inner).parentElement);
  return !!match;
}

const longText = 400;

/**
 * The length of an element's text, which is not counted much beyond that of a long text.
 * @type {(element: Element, depth?: number) => number}
 */
export function textLength(element, depth = 0) {
  if (!dom(element).firstElementChild && !rootOf(element) && tagOf(element) !== "slot") return dom(element).textContent.length;
  return cached("length", element, () => {
    let length = depth > maxDepth ? longText : 0;
    for (const node of childrenOf(element)) {
      if (length >= longText) break;
      if (isText(node)) length += dom(node).length;
      else if (isElementNode(node) && tagOf(node) !== "style") length += textLength(node, depth + 1);
    }
    return length;
  });
}

/**
 * Like querySelectorAll, in the document and in every shadow root.
 * @type {(selector: string, root?: ParentNode, found?: Element[]) => Element[]}
 */
export function queryAll(selector, root = document, found = []) {
  for (const element of dom(root).querySelectorAll(selector)) found.push(element);
  for (const element of dom(root).querySelectorAll("*")) {
    const inner = rootOf(element);
    if (inner) queryAll(selector, inner, found);
  }
  return found;
}

/** @type {(pick: (root: Document | ShadowRoot) => Element | null) => Element | null} */
function descend(pick) {
  let element = pick(document);
  for (let root; element && (root = rootOf(element)); ) {
    const inner = pick(root);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

/** @type {(x: number, y: number) => Element | null} */
export const elementAt = (x, y) => descend((root) => dom(root).elementFromPoint(x, y));

export const focusedElement = () => descend((root) => dom(root).activeElement);

/** @type {(element: Element) => boolean} */
export const isFrame = (element) => tagOf(element) === "iframe" || tagOf(element) === "frame";

export let rootsSought = false;
let rootsFound = false;

/** A host whose closed root came with the markup looks like this from outside. @type {(element: Element) => boolean} */
export function mayHideRoot(element) {
  if (rootsSought || rootOf(element)) return false;
  if (tagOf(element).includes("-")) return true;
  if (!/^(div|span|section|p|article|aside|header|footer|main|nav)$/.test(tagOf(element))) return false;
  const first = dom(element).firstElementChild;
  if (first) return !dom(first).checkVisibility() && styleOf(first).display === "";
  return dom(element).offsetHeight > 0 && !dom(element).textContent.trim();
}

/** Takes a closed root that the driver has found. @param {ShadowRoot} root */
export function adoptDeclaredRoot(root) {
  rootsFound ||= !closedRoots.has(root.host);
  adoptRoot(root);
}

/** Ends the driver's search, and says whether it found any. */
export function endRootSearch() {
  rootsSought = true;
  return rootsFound;
}
