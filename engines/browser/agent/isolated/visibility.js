// What a person can see: whether CSS, or a trick, hides an element or its text.

import { cached } from "./cache.js";
import { dom, rectOf, rootElement, styleOf, tagOf } from "./dom.js";
import { childrenOf, closest, parentOf } from "./tree.js";

export const neverShown = new Set(["script", "style", "template", "noscript", "head", "meta", "link", "title", "datalist", "defs"]);

/** What is animated may be on its way in. @type {(element: Element) => boolean} */
const isAnimated = (element) => dom(element).getAnimations().length > 0;

/**
 * How an element hides itself and all inside it, by CSS or by a trick; "" if it does not.
 * @type {(element: Element, style: CSSStyleDeclaration, display?: string) => "" | "absent" | "transparent" | "off the page" | "clipped" | "collapsed"}
 */
export function concealment(element, style, display = style.display) {
  const tag = tagOf(element);
  if (display === "none" || neverShown.has(tag)) return "absent";
  const unseen = style.opacity === "0" && !isAnimated(element) ? "transparent" : "";
  if (tag === "body" || tag === "html" || display === "contents") return unseen;
  const position = style.position;
  if (position !== "static" && isPutAway(element)) return "off the page";
  if ((position === "absolute" || position === "fixed") && clipsAll(style)) return "clipped";
  return display !== "inline" && isCollapsed(element, style) && !isAnimated(element) ? "collapsed" : unseen;
}

/** Where an element would be had no pane around it been scrolled. @type {(element: Element, box: DOMRect) => DOMRect} */
function unscrolledBox(element, box) {
  for (let pane = parentOf(element); pane && pane !== dom(document).scrollingElement; pane = parentOf(pane)) {
    box = new DOMRect(box.x + dom(pane).scrollLeft, box.y + dom(pane).scrollTop, box.width, box.height);
  }
  return box;
}

/** @type {(element: Element) => boolean} */
function isPutAway(element) {
  const box = rectOf(element);
  return isOffPage(box) && isOffPage(unscrolledBox(element, box));
}

/** @type {(style: CSSStyleDeclaration) => boolean} */
const clipsAll = (style) => /^rect\([01]px,? [01]px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
function isCollapsed(element, style) {
  // This is the dearest style to read, and rules that shrink things pick them by an attribute.
  if (dom(element).hasAttributes() && style.transform.startsWith("matrix(0, 0, 0,")) return true;
  if (style.overflowX === "visible") return false;
  const box = rectOf(element);
  return (box.width <= 1 || box.height <= 1) && ![...dom(element).querySelectorAll("*")].some((inner) => escapesClip(inner, element));
}

/**
 * What is positioned from further out is not clipped, and that is how dialogs are shown.
 * @type {(inner: Element, clipper: Element) => boolean}
 */
function escapesClip(inner, clipper) {
  const position = styleOf(inner).position;
  if (position !== "fixed" && position !== "absolute") return false;
  const anchor = dom(inner).offsetParent;
  if (position === "absolute" && (!anchor || dom(clipper).contains(anchor))) return false;
  return dom(inner).checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** @type {(box: DOMRect) => boolean} */
function isOffPage({ right, bottom, width }) {
  const { scrollX, scrollY } = dom(window);
  return right + scrollX < -500 || bottom + scrollY < -5000 || (width > 0 && right + scrollX <= 0 && dom(document).dir !== "rtl");
}

/** The nearest background colour behind an element. @type {(element: Element | null, style?: CSSStyleDeclaration) => string} */
function backdropOf(element, style) {
  if (!element) return styleOf(rootElement()).colorScheme.includes("dark") ? "" : "rgb(255, 255, 255)";
  const colour = (style ?? styleOf(element)).backgroundColor;
  if (colour !== "rgba(0, 0, 0, 0)") return colour;
  const parent = parentOf(element);
  return cached("backdrop", parent, () => backdropOf(parent));
}

/** Whether something other than the backdrop's colour may lie behind an element's text. @type {(element: Element) => boolean} */
function mayStandOut(element) {
  for (let /** @type {Element | null} */ behind = element; behind; behind = parentOf(behind)) {
    const paint = styleOf(behind);
    if (paint.backgroundImage !== "none" || paint.textShadow !== "none") return true;
    if (paint.backgroundColor !== "rgba(0, 0, 0, 0)") return false;
    if (paint.position !== "static") return true; // it may lie over a picture
  }
  return false;
}

/**
 * Whether an element's own text cannot be seen, though its children's may.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
export function inkless(element, style) {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2 || parseFloat(style.textIndent) < -900) return true;
  if (element instanceof SVGElement) return false; // it is painted by fill, not by color
  const ink = style.color;
  if (ink.endsWith(", 0)") && ink.startsWith("rgba")) return !closest(element, (e) => styleOf(e).backgroundClip.includes("text"));
  return ink === backdropOf(element, style) && !mayStandOut(element);
}

/**
 * Leaves out what a closed <details> or content-visibility folds away.
 * @type {(element: Element, style: CSSStyleDeclaration) => Node[]}
 */
export function shownChildren(element, style) {
  if (tagOf(element) === "details" && !dom(element).open) return [...dom(element).querySelectorAll(":scope > summary")];
  return style.contentVisibility === "hidden" ? [] : childrenOf(element);
}

/** @type {(element: Element) => boolean} */
export const isRendered = (element) => dom(element).checkVisibility({ visibilityProperty: true }) || styleOf(element).display === "contents";

/** @type {(element: Element) => string} */
export const concealmentOf = (element) => cached("concealment", element, () => concealment(element, styleOf(element)));

/** @type {(element: Element) => boolean} */
export const isShown = (element) => isRendered(element) && !closest(element, concealmentOf);

/** Whether the mouse could land on it, which it can on what is only transparent. @type {(element: Element) => boolean} */
export function takesTheMouse(element) {
  const { width, height } = rectOf(element);
  if (width <= 1 || height <= 1 || !isRendered(element) || styleOf(element).pointerEvents === "none") return false;
  return !closest(element, (e) => !/^(transparent|)$/.test(concealmentOf(e)));
}
