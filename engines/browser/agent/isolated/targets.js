// Finding what a step names. Each frame reports its best matches, and a lower rank is better.

import { attributeOf, dom, hasAttribute, isElementNode, isText, rectOf, rootElement, styleOf, tagOf } from "./dom.js";
import { takesEntry } from "./editing.js";
import { dataRoles, isGridCell } from "./grids.js";
import { frameMark } from "./lines.js";
import { frameNumber } from "./markup.js";
import { captionOf, controlRoles, describe, isClipped, isEditable, isField, nameOf, roleOf } from "./names.js";
import { narrowed } from "./narrow.js";
import { pagerMatches } from "./pagers.js";
import { addressOf, refOf } from "./refs.js";
import { rowsAround } from "./rows.js";
import { offersChoices } from "./selects.js";
import { survey, surveySeen } from "./snapshot.js";
import { isCheckable } from "./states.js";
import { clip, hasLetterOrDigit, squash } from "./text.js";
import { closest, elementAt, focusedElement, isFrame, isWithin, maxDepth, queryAll, rootOf } from "./tree.js";
import { inkless, isRendered, isShown, neverShown } from "./visibility.js";

/** @typedef {import("./snapshot.js").Control} Control */
/** @typedef {{element: Element, rank: number, role?: string, name?: string}} Match */
/** @typedef {{step: string, name: string, role?: string, css?: string, shown?: boolean, pager?: string, ref?: number}} Query */

const maxListed = 8;
const ranks = { exact: 0, loose: 1, alias: 2, text: 3, partial: 4, partialText: 5 };

/** @type {(text: string) => string} */
export const loosely = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim() || text;

/**
 * What each step can act on, so that "fill Email" does not mind a link called Email.
 * @type {Record<string, ((control: Control) => boolean) | undefined>}
 */
const suitedTo = {
  fill: ({ element }) => takesEntry(element),
  type: ({ element }) => isEditable(element),
  select: ({ element }) => offersChoices(element),
  check: ({ element }) => isCheckable(element),
  uncheck: ({ element }) => isCheckable(element),
  value: ({ element, role }) => isEditable(element) || /^(combobox|listbox|slider|spinbutton)$/.test(role),
  upload: ({ role }) => role === "file",
};

/** @type {Record<string, string>} */
export const sameRoles = { searchbox: "textbox", spinbutton: "textbox", clickable: "button", file: "button", switch: "checkbox" };

/** @type {(control: Control, wanted: string, step: string) => number} */
function rankControl({ element, name }, wanted, step) {
  if (name === wanted || (isClipped(name) && wanted.startsWith(name.slice(0, -1)))) return ranks.exact;
  const loose = loosely(wanted);
  if (loosely(name) === loose) return ranks.loose;
  const aliases = ["placeholder", "title", "name", "id", "data-testid"].map((attribute) => attributeOf(element, attribute));
  if (!isField(element) && hasAttribute(element, "aria-label")) aliases.push(dom(element).textContent);
  if (isField(element) && suitedTo[step]) aliases.push(captionOf(element));
  if (aliases.some((alias) => alias && loosely(alias) === loose)) return ranks.alias;
  return hasWords(loosely(name), loose) ? ranks.partial : Infinity;
}

/**
 * Matches from the start of a word, so that "OK" is not found in "Book", and to the end of a number, so that "Row 1" is not found in
 * "Row 15". Some scripts have no spaces.
 * @type {(text: string, wanted: string) => boolean}
 */
export function hasWords(text, wanted) {
  const [within, sought] = /^[\0-\u052f]/.test(wanted) ? [" " + text, " " + wanted] : [text, wanted];
  for (let at = within.indexOf(sought); at >= 0; at = within.indexOf(sought, at + 1)) {
    if (!/^\d\d$/.test(within.slice(at + sought.length - 1, at + sought.length + 1))) return true;
  }
  return false;
}

/**
 * The elements under a top one whose text has the wanted characters in a row. The text is read once, however deep it lies.
 * @type {(top: Element, wanted: string) => Set<Element>}
 */
function holdersOf(top, wanted) {
  const ignored = hasLetterOrDigit(wanted) ? /[^\p{L}\p{N}]+/gu : /\s+/g; // symbols count where nothing else is wanted
  let text = "";
  /** @type {{element: Element, start: number, end: number}[]} */
  const spans = [];
  /** @type {(element: Element, depth: number) => void} */
  const measure = (element, depth) => {
    const span = { element, start: text.length, end: 0 };
    spans.push(span);
    for (let node = dom(element).firstChild; node; node = dom(node).nextSibling) {
      if (isText(node)) text += dom(node).data.toLowerCase().replace(ignored, "");
      else if (isElementNode(node) && depth < maxDepth) measure(node, depth + 1);
    }
    span.end = text.length;
  };
  measure(top, 0);
  const holders = new Set();
  let next = text.indexOf(wanted);
  for (const { element, start, end } of spans) {
    if (next >= 0 && next < start) next = text.indexOf(wanted, start);
    if (next >= 0 && next + wanted.length <= end) holders.add(element);
  }
  return holders;
}

/** The innermost shown elements that hold the words. @type {(wanted: string) => Match[]} */
function textMatches(wanted) {
  const loose = loosely(wanted);
  const tight = loose.replaceAll(" ", "");
  /** @type {Match[]} */
  const matches = [];
  /** @type {(element: Element, holders: Set<Element>) => boolean} */
  const search = (element, holders) => {
    if (!holders.has(element) || neverShown.has(tagOf(element))) return false;
    if ([...dom(element).children].filter((child) => search(child, holders)).length) return true;
    const shown = dom(element).innerText ?? dom(element).textContent;
    const text = loosely(shown);
    if (!hasWords(text, loose) || !isShown(element) || inkless(element, styleOf(element)) || !stands(element, shown)) return false;
    matches.push({ element, rank: text === loose ? ranks.text : ranks.partialText });
    return true;
  };
  const inRoots = queryAll("*").flatMap((host) => [...(dom(rootOf(host))?.children ?? [])]);
  for (const top of [dom(document).body, ...inRoots]) if (top) search(top, holdersOf(top, tight));
  return matches;
}

/** @type {Record<string, string>} */
const tagsOfRoles = { heading: "h1,h2,h3,h4,h5,h6", img: "img", image: "img", row: "tr", cell: "td,th,[role=gridcell]", gridcell: "td", columnheader: "th", listitem: "li" };

/** @type {(controls: Control[], query: Query) => Match[]} */
export function namedMatches(controls, { name, role, step }) {
  const isListed = !!role && controls.some((control) => control.role === role && control.name === name);
  if (role && !isListed && !controlRoles.has(role) && !(role in sameRoles) && role !== "canvas") {
    const elements = queryAll(`${tagsOfRoles[role] ?? role},[role="${CSS.escape(role)}"]`).filter(isShown);
    controls = elements.map((element) => ({ element, role: "", name: nameOf(element) }));
  } else if (role) {
    controls = controls.filter((control) => control.role === role || (!isListed && sameRoles[control.role] === role));
  } else {
    controls = controls.filter((control) => control.role === "grid" || !dataRoles.has(control.role) || control.name === name); // its text finds a cell
  }
  const ranked = controls.map((control) => ({ ...control, rank: rankControl(control, name, step) }))
    .filter((match) => match.rank < Infinity && stands(match.element, match.name));
  const suited = ranked.filter(suitedTo[step] ?? (() => true));
  const beatsText = suitedTo[step] ? suited.length > 0 : suited.some(({ rank }) => rank < ranks.text);
  if (beatsText) return suited;
  if (role) return ranked;
  const all = [...ranked, ...textMatches(name)];
  const suits = (/** @type {Element} */ element) => !!suitedTo[step]?.({ element, role: roleOf(element), name });
  // Of the same words in several places, those that stand for a control which the step can work are meant.
  const captions = suitedTo[step] && all.length <= maxListed ? all.filter(({ element }) => suits(narrowed(element, suits)) || closest(element, isGridCell)) : [];
  const best = Math.min(...captions.map(({ rank }) => rank));
  return all.some(({ rank }) => rank < best) ? all : captions;
}

export const openModal = () => queryAll("dialog:modal, [aria-modal=true]").findLast(isShown);

/** A match with enough of its row to choose by. @type {(match: Match) => {ref: number, label: string}} */
function listed({ element, role, name }) {
  const ref = role ? refOf(element, role, name) : refOf(element);
  const row = rowsAround(element).at(-1);
  const context = row ? ` in ${JSON.stringify(clip(shownText(row), 60))}` : "";
  return { ref, label: `${describe(element)} [e${ref}]${context}` };
}

/** @type {(css: string, onlyShown?: boolean) => Match[]} */
function cssMatches(css, onlyShown) {
  const all = queryAll(css);
  const shown = all.filter(isRendered);
  return (shown.length || onlyShown ? shown : all).map((element) => ({ element, rank: shown.length ? 0 : 1 }));
}

/** @type {(css: string) => boolean} */
export function isSelector(css) {
  try {
    dom(dom(document).createDocumentFragment()).querySelector(css);
    return true;
  } catch {
    return false;
  }
}

/** Drops those of equally good matches that cannot be meant, or that mean the same. @type {(matches: Match[]) => Match[]} */
function shortlist(matches) {
  if (matches.length < 2) return matches;
  const modal = openModal();
  const inModal = modal ? matches.filter(({ element }) => isWithin(element, modal)) : [];
  if (inModal.length) return inModal;
  const [first, second] = matches;
  if (matches.length === 2 && isWithin(second.element, first.element)) return [second];
  /** @param {Match} match */
  const isSameLink = ({ element, role, name }) => role === "link" && name === first.name && addressOf(element) === addressOf(first.element);
  return addressOf(first.element) && matches.every(isSameLink) ? [first] : matches;
}

/** Whether there is a canvas, or a picture that takes clicks, large enough to have controls drawn on it. @type {(controls: Control[]) => boolean} */
const drawsControls = (controls) =>
  controls.some(({ element, role }) => (role === "canvas" || (role === "clickable" && tagOf(element) === "img")) && rectOf(element).width * rectOf(element).height >= 5000);

/** @param {Query} query */
export function find(query) {
  if (query.css && !isSelector(query.css)) return { badSelector: true };
  const { controls, folded, frames, seekRoots } = (query.shown ? surveySeen : survey)(rootElement(), false);
  let all;
  if (query.css) all = cssMatches(query.css, query.shown);
  else if (query.pager) all = pagerMatches(controls, query.pager);
  else all = namedMatches(controls, query);
  if (!all.length && query.role) all = namedMatches(folded, query);
  const rank = all.reduce((least, match) => Math.min(least, match.rank), Infinity);
  const matches = shortlist(all.filter((match) => match.rank === rank));
  return {
    frames,
    seekRoots,
    rank: matches.length ? rank : 0,
    total: matches.length,
    matches: matches.slice(0, maxListed).map(listed),
    draws: !matches.length && drawsControls(controls),
    names: matches.length ? [] : controls.filter(suitedTo[query.step] ?? (() => true)).slice(0, 300).map(({ name }) => name),
  };
}

/** Whether a name would find this element and no other. @type {(element: Element, controls: Control[], query: Query) => boolean} */
export function isOnlyMatch(element, controls, query) {
  const vetted = stands;
  stands = () => true;
  const all = namedMatches(controls, query);
  stands = vetted;
  const rank = all.reduce((least, match) => Math.min(least, match.rank), Infinity);
  const matches = shortlist(all.filter((match) => match.rank === rank));
  return matches.length === 1 && matches[0].element === element;
}

/** For targets that are a place and not a name. It stops at a frame, and gives the point inside it. @param {Element | null} element */
function pinned(element, x = 0, y = 0) {
  if (!element) return {};
  if (!isFrame(element)) return { ref: refOf(element) };
  const { left, top, scale } = frameOrigin(element);
  return { frame: frameNumber(element), x: (x - left) / scale, y: (y - top) / scale };
}

/** @type {(element: Element) => {left: number, top: number, scale: number}} */
export function frameOrigin(element) {
  const box = rectOf(element);
  const style = styleOf(element);
  const scale = box.width / dom(element).offsetWidth || 1;
  return {
    left: box.left + (dom(element).clientLeft + parseFloat(style.paddingLeft)) * scale,
    top: box.top + (dom(element).clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/** @param {import("./aim.js").Point} point */
export const atPoint = ({ x, y }) => pinned(elementAt(x, y), x, y);
export const atFocus = () => pinned(focusedElement() ?? rootElement());

/** Joins a snapshot's lines again, since a link splits its sentence over three. @type {(lines: string[]) => string} */
const asProse = (lines) => lines.map((line) => line.replace(/^(?:#+ |\* )?(?:\w+ "(.*)" \[e\d+\])?/, "$1")).join(" ");

/** @type {(element: Element) => string} */
const shownText = (element) => squash(asProse(survey(element).lines.filter((line) => !line.startsWith(frameMark))));

/** @returns {{text: string, frames: number[]}} */
export function prose() {
  const { lines, frames } = surveySeen(rootElement());
  return { text: asProse(lines), frames };
}

/**
 * While there are secrets, the gateway reads the texts that a name matches, and says which of the matches stand.
 * @type {(element: Element, text: string) => boolean}
 */
export let stands = () => true;

/** @type {[Element, string][]} */
let offered = [];

/** @type {(query: Query) => {texts: string[], seekRoots: boolean}} */
export function offerMatches(query) {
  offered = [];
  stands = (element, text) => {
    offered.push([element, text]);
    return false;
  };
  const { controls, seekRoots } = survey(rootElement(), false);
  namedMatches(controls, query);
  if (query.step === "select") for (const option of queryAll("option")) stands(option, dom(option).label ?? "");
  return { texts: offered.map(([, text]) => text), seekRoots };
}

/** @param {number[]} indexes */
export function acceptMatches(indexes) {
  const accepted = new Set(indexes.flatMap((index) => offered[index]));
  stands = (element, text) => accepted.has(element) || accepted.has(text);
}

/** @returns {{values: Record<string, string[]>, frames: number[]}} all that a selector could test */
export function attributeValues() {
  const values = Object.create(null);
  for (const element of queryAll("*")) for (const { name, value } of dom(element).attributes) (values[name] ??= []).push(value);
  return { values, frames: survey(rootElement(), false).frames };
}
