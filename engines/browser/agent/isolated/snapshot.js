// The snapshot: what a person would see, as lines, with each control on a line of its own.

import { hasItems, invitesClicks, isItemOf, isOneControl, isOpener, listensForClicks } from "./clickables.js";
import { Deadline } from "./deadline.js";
import { attributeOf, dom, hasAttribute, isElementNode, isText, rectOf, rootElement, styleOf, tagOf } from "./dom.js";
import { cellRoles, gridRoleOf, inDrawnOrder, isCell, rowText } from "./grids.js";
import { isErrorPage } from "./load.js";
import { Lines, frameMark, quotedTitle } from "./lines.js";
import { frameNumber, showsFrame } from "./markup.js";
import { controlOfLabel, isClipped, isEditable, isEditor, isField, labelledBy, maxName, nameOf, roleOf, wordsOf } from "./names.js";
import { forgetDeadRefs, hrefOf } from "./refs.js";
import { stateOf } from "./states.js";
import { loosely } from "./targets.js";
import { clip, hasLetterOrDigit, squash } from "./text.js";
import { closest, holds, isFrame, isWithin, maxDepth, mayHideRoot, parentOf, queryAll, rootOf, rootsSought, textLength } from "./tree.js";
import { isRestyled, unseenControls } from "./unseen.js";
import { concealment, inkless, isRendered, isShown, shownChildren } from "./visibility.js";

const maxSnapshot = 8e6;
const maxCellLine = 400; // a cell with more text is page layout, and keeps its paragraphs
const maxRowName = 300;
const markers = new Map(Object.entries({ h1: "# ", h2: "## ", h3: "### ", h4: "#### ", h5: "##### ", h6: "###### ", li: "* " }));

/** @type {(display: string) => boolean} */
const staysInLine = (display) => display.startsWith("inline") || display === "contents" || display.startsWith("ruby");

/**
 * Whether an element sets its children side by side, so that they read as one line.
 * @type {(element: Element, style: CSSStyleDeclaration, display: string, inCell: boolean) => boolean}
 */
function joinsChildren(element, style, display, inCell) {
  if (inCell) return !dom(element).firstElementChild || textLength(element) < maxCellLine;
  return display.endsWith("flex") && style.flexDirection === "row" && textLength(element) < 200 && !holds(element, "h1, h2, h3, h4, p, li");
}

/** What a library keeps for its own use, and hides from screen readers. @type {(element: Element, role: string, style: CSSStyleDeclaration) => boolean} */
function isDecoration(element, role, style) {
  if (role === "canvas") return !dom(element).firstElementChild && (style.pointerEvents === "none" || dom(element).offsetWidth < 20);
  return role === "textbox" && attributeOf(element, "aria-hidden") === "true" && attributeOf(element, "tabindex") === "-1";
}

/** @type {(name: string, element: Element) => boolean} */
function says(name, element) {
  const words = squash(wordsOf(element));
  return name.includes(words) || loosely(name).includes(loosely(words));
}

/** The mark beside a heading that links to the heading itself. @type {(control: Control) => boolean} */
const isPermalink = ({ element, role, name }) =>
  role === "link" && !hasLetterOrDigit(name) && hrefOf(element).startsWith("#") && !!dom(element).closest("h1, h2, h3, h4, h5, h6, dt");

/** @type {(inner: Element, outer: Element) => boolean} */
function takesPressOn(inner, outer) {
  const [{ left, right, top, bottom }, { x, y, width, height }] = [rectOf(inner), rectOf(outer)];
  return left <= x + width / 2 && x + width / 2 <= right && top <= y + height / 2 && y + height / 2 <= bottom;
}

/** Whether a control only repeats the one that it is inside. @type {(inner: Control, outer: Control | null) => boolean} */
function repeats({ element, role, name }, outer) {
  if (!outer || name !== outer.name || !/^(button|link|clickable)$/.test(role) || outer.role === "row") return false;
  if (!name && role === "clickable" && outer.role !== "clickable" && outer.role !== "button") return false;
  if (role !== "clickable" && !takesPressOn(element, outer.element)) return false;
  return ["", stateOf(outer.element, outer.role)].includes(stateOf(element, role));
}

/** @typedef {{element: Element, role: string, name: string}} Control */

/**
 * What an element hands its children.
 * @typedef {object} Context
 * @property {boolean} quiet their text has been said already, as a control's name
 * @property {Control | null} [control] the one that they are parts of; only a listener of their own makes a new one
 * @property {boolean} [sealed] not even that does
 * @property {Element} [list] its children are controls, for which it listens
 * @property {boolean} joined their blocks run on in one line
 * @property {CSSStyleDeclaration | null} style the parent's
 */

/** @typedef {Omit<Context, "joined" | "style">} Reading */

/** A walk over what is shown. */
class Survey {
  out = new Lines();
  /** @type {Map<Element, Control>} */
  controls = new Map();
  /** Those that the line of a control around them stands for. @type {Control[]} */
  folded = [];
  /** @type {number[]} */
  frames = [];
  seekRoots = false;
  pauseAt = Infinity; // so many characters
  /** What a paused walk has yet to do, the innermost first. @type {(() => void)[]} */
  left = [];

  /** @param {boolean} writes @param {Deadline} deadline @param {boolean} onlySeen */
  constructor(writes, deadline, onlySeen) {
    this.onlySeen = onlySeen;
    this.writes = writes;
    this.deadline = deadline;
  }

  /** @type {(element: Element, around: Context, depth: number) => void} */
  walk(element, around, depth) {
    if (this.out.size > maxSnapshot || depth > maxDepth || this.deadline.check()) return;
    const style = styleOf(element);
    const display = style.display;
    if (display === "none") return;
    const hidden = concealment(element, style, display);
    if (hidden) return this.unseen(element, hidden, around);
    if (isFrame(element)) return this.frame(element, style);
    this.seekRoots ||= mayHideRoot(element);

    const tag = tagOf(element);
    const role = attributeOf(element, "role") ?? "";
    const endsCell = display === "table-cell" || cellRoles.has(role);
    const isRow = tag === "tr" || role === "row";
    const isBlock = tag === "br" || isRow || !(endsCell || staysInLine(display));
    const breaks = isBlock && (isRow || tag === "li" || !around.joined);
    if (breaks) this.out.end();
    else if (isBlock) this.out.text += " ";
    const group = this.openGroup(element, tag === "dialog" ? tag : role, style);

    const inside = this.visit(element, tag, style, around);
    if (inside && (dom(element).firstChild || rootOf(element) || tag === "slot")) {
      const joined = (around.joined && tag !== "table") || role === "row" || joinsChildren(element, style, display, endsCell);
      const context = { quiet: inside.quiet, control: inside.control, sealed: inside.sealed, list: inside.list, joined, style };
      this.children(element, inDrawnOrder(shownChildren(element, style), element), context, depth);
    }

    const gap = endsCell ? " | " : breaks ? "\n" : isBlock || display.startsWith("inline-") ? " " : "";
    if (this.left.length) this.left.push(() => this.close(gap, group));
    else this.close(gap, group);
  }

  /** Goes on with a paused walk, to its end. @param {Deadline} deadline */
  resume(deadline) {
    this.deadline = deadline;
    this.pauseAt = Infinity;
    for (const step of this.left.splice(0)) step();
  }

  /** Ends an element with what parts it from the next. @type {(gap: string, group: string) => void} */
  close(gap, group) {
    if (gap === "\n") this.out.end();
    else this.out.text += gap;
    if (!group) return;
    this.out.end();
    this.out.marker = "";
    if (group === "dialog") this.out.push("(end of dialog)");
  }

  /**
   * Starts a heading, list item, alert or dialog, and says which.
   * @type {(element: Element, role: string, style: CSSStyleDeclaration) => string}
   */
  openGroup(element, role, style) {
    if ((role === "dialog" || role === "alertdialog") && style.visibility === "visible") {
      this.out.end();
      this.out.push(`dialog ${quotedTitle(labelledBy(element) || attributeOf(element, "aria-label") || "")}:`);
      return "dialog";
    }
    const marker = role === "alert" ? "alert: " : markers.get(tagOf(element));
    if (!marker) return "";
    this.out.end();
    this.out.marker = marker;
    return "marked";
  }

  /** @type {(element: Element, style: CSSStyleDeclaration) => void} */
  frame(element, style) {
    if (style.visibility !== "visible" || !showsFrame(element)) return;
    const number = frameNumber(element);
    this.frames.push(number);
    this.out.end();
    this.out.push(`${frameMark}${number} frame ${quotedTitle(dom(element).title || dom(element).name || "")}`);
  }

  /** A hidden field is seen in what is drawn for it. A hidden button is not seen at all. @type {(element: Element, how: string, around: Reading) => void} */
  unseen(element, how, around) {
    for (const control of unseenControls(element, how)) {
      if (!this.onlySeen || isField(control) || isEditable(control)) this.control(control, roleOf(control), around);
    }
  }

  /** Lists a control, unless its line would add nothing. @type {(element: Element, role: string, around: Reading, name?: string) => Control} */
  control(element, role, around, name = nameOf(element, role)) {
    const control = { element, role, name };
    if (this.controls.has(element) || isPermalink(control)) return control;
    if (repeats(control, around.control ?? null)) {
      this.folded.push(control);
    } else {
      this.controls.set(element, control);
      if (this.writes) this.out.addControl(control);
    }
    return control;
  }

  /**
   * Gives an element's own part, and says how its children are to be read, if at all.
   * @type {(element: Element, tag: string, style: CSSStyleDeclaration, around: Context) => Reading | null}
   */
  visit(element, tag, style, around) {
    const role = roleOf(element);
    if (role && isDecoration(element, role, style)) return null;
    if (role) return style.visibility === "visible" ? this.declaredControl(element, role, around) : around;
    const field = tag === "label" && controlOfLabel(element);
    if (field) return this.label(element, field, style, around);
    const alt = tag === "img" && dom(element).alt;
    if (alt && !around.quiet && style.visibility === "visible") this.out.text += ` (image: ${alt}) `;
    const part = gridRoleOf(element);
    if (part && style.visibility === "visible") return this.partOfGrid(element, part, around);
    return around.sealed ? around : this.clickable(element, style, around);
  }

  /** @type {(element: Element, role: string, around: Context) => Reading | null} */
  declaredControl(element, role, around) {
    const control = this.control(element, role, around);
    if (isField(element) || isEditor(element)) return null;
    if (role === "listbox" || role === "textbox") return { quiet: around.quiet };
    if (role === "canvas") return dom(element).firstElementChild ? { quiet: around.quiet } : null; // bare text is for browsers without one
    const isOverridden = hasAttribute(element, "aria-label") && textLength(element) >= 40;
    const nameSaysAll = !isClipped(control.name) && !isOverridden;
    return { quiet: nameSaysAll || around.quiet, control, sealed: role !== "treeitem" && role !== "tab" };
  }

  /** @type {(element: Element, role: string, around: Context) => Reading} */
  partOfGrid(element, role, around) {
    const cells = role === "row" ? clip(rowText(element), maxRowName) : "";
    const control = this.control(element, role, around, cells || undefined);
    if (role === "grid") return { quiet: around.quiet };
    return { quiet: around.quiet || !isClipped(control.name), control, sealed: role === "gridcell" };
  }

  /** @type {(element: Element, style: CSSStyleDeclaration, around: Context) => Reading} */
  clickable(element, style, around) {
    const isItem = !!around.list && isItemOf(around.list, element);
    const invites = isItem || (around.control ? listensForClicks(element) : invitesClicks(element, style, around.style));
    const opens = isOpener(element);
    if ((!invites && !opens) || style.visibility !== "visible") return around;
    if (around.control?.role === "row" && isCell(element)) return around;
    const labelled = opens ? undefined : controlOfLabel(element);
    if (labelled && !isWithin(labelled, element)) return this.label(element, labelled, style, around);
    if (!opens && hasItems(element)) return { ...around, list: element };
    if (!opens && !isOneControl(element, style)) return around;
    const control = this.control(element, "clickable", around);
    const nameSaysAll = !isClipped(control.name) && says(control.name, element);
    return { quiet: around.quiet || nameSaysAll, control };
  }

  /** @type {(element: Element, field: Element, style: CSSStyleDeclaration, around: Context) => Reading} */
  label(element, field, style, around) {
    const standsIn = isRestyled(field) && !isRendered(field) && style.visibility === "visible";
    if (standsIn) this.control(field, roleOf(field), around);
    const override = dom(field).matches("[aria-label], [aria-labelledby]") ? nameOf(field) : null;
    const namesField = (standsIn || isRendered(field)) && (override === null || says(override, element));
    return { quiet: around.quiet || (namesField && textLength(element) < maxName), sealed: true };
  }

  /** @type {(element: Element, nodes: Node[], inside: Context & {style: CSSStyleDeclaration}, depth: number) => void} */
  children(element, nodes, inside, depth) {
    const { style } = inside;
    let legible;
    for (let i = 0; i < nodes.length && !this.deadline.passed; i++) {
      if (this.left.length || (this.out.size >= this.pauseAt && this.out.isSettled())) {
        this.left.push(() => this.children(element, nodes.slice(i), inside, depth));
        return;
      }
      const child = nodes[i];
      if (isElementNode(child)) this.walk(child, inside, depth + 1);
      if (inside.quiet || !this.writes || !isText(child)) continue;
      const words = dom(child).data;
      if (/\S/.test(words)) legible ??= !inkless(element, style);
      if (legible === false) this.out.text += " ";
      else if (words.includes("\n") && style.whiteSpace.startsWith("pre")) this.out.addCode(words);
      else this.out.text += words;
    }
  }
}

/** @type {Context} */
const outermost = { quiet: false, joined: false, style: null };

/** Walks what is shown under a root. Without `writes` it only gathers the controls. @param {Element | null} root */
export function survey(root, writes = true, onlySeen = false) {
  const walker = new Survey(writes, new Deadline(), onlySeen);
  if (root) walker.walk(root, outermost, 0);
  walker.out.end();
  const { out, controls, folded, frames, seekRoots } = walker;
  return { lines: out.all, controls: [...controls.values()], folded, frames, seekRoots };
}

/** For checks and waits, which must not pass on what only a screen reader meets. @param {Element | null} root */
export const surveySeen = (root, writes = true) => survey(root, writes, true);

/** The walk of which only the start has been given, and how many lines that was. @type {{walker: Survey, given: number} | null} */
let paused = null;

/** @type {(selector: string) => Element[]} */
function outermostShown(selector) {
  const matches = queryAll(selector).filter(isShown);
  const all = new Set(matches);
  return matches.filter((element) => !closest(parentOf(element), (outer) => all.has(outer)));
}

/**
 * With `pauseAt` it gives only about so many characters, and with `resume` the rest, or all if there is no paused walk.
 * @param {{selector: string, limit?: number, pauseAt?: number, resume?: boolean}} options
 */
export function snapshot({ selector, limit, pauseAt, resume }) {
  const deadline = new Deadline(limit);
  const earlier = resume ? paused : null;
  const walker = earlier?.walker ?? new Survey(true, deadline, false);
  paused = null;
  if (earlier) {
    walker.resume(deadline);
  } else {
    forgetDeadRefs();
    walker.pauseAt = pauseAt ?? Infinity;
    for (const root of selector ? outermostShown(selector) : [rootElement()]) {
      if (root) walker.walk(root, outermost, 0);
      if (!walker.left.length) walker.out.end();
    }
  }
  if (walker.left.length) paused = { walker, given: walker.out.all.length };
  else walker.out.end();
  return {
    text: walker.out.all.slice(earlier?.given).join("\n"),
    frames: walker.frames.splice(0),
    paused: !!paused,
    resumed: !!earlier,
    seekRoots: !deadline.passed && walker.seekRoots && !rootsSought,
    late: deadline.passed,
    cut: walker.out.size > maxSnapshot,
    errorPage: isErrorPage(),
    title: dom(document).title,
    type: dom(document).contentType,
  };
}
