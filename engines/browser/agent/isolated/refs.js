// A ref stays with its element, and never comes to mean another. Frameworks reuse nodes for
// other data, so a ref also remembers the name, the rows around it and what the page was about.

import { cached, clearCache } from "./cache.js";
import { attributeOf, dom, rootElement } from "./dom.js";
import { dataRoles } from "./grids.js";
import { isEditable, nameOf, roleOf } from "./names.js";
import { isDeclaredRow, keyOf, rowsAround, showsMarks, showsNames, tallyAround, withoutCounts } from "./rows.js";
import { survey } from "./snapshot.js";
import { closest, isWithin } from "./tree.js";

/** @typedef {{row: WeakRef<Element>, listLength: number, key: import("./rows.js").Key}} KeyedRow */

/**
 * @typedef {object} Identity
 * @property {WeakRef<Element>} element
 * @property {string} role
 * @property {string} name
 * @property {string} href
 * @property {KeyedRow[]} rows
 * @property {string} url
 * @property {string | undefined} headline
 */

/** @type {Map<number, Identity>} */
const refs = new Map();

/** How many refs have each role and name, counts aside. @type {Map<string, number>} */
const peers = new Map();

/** @type {WeakMap<Element, number>} */
export const refNumbers = new WeakMap();
export let nextRef = 1; // the gateway raises it, so that no two documents or frames share a number

const maxRefs = 20000;
const maxSavedRefs = 2000;

/** @param {number} least */
export function raiseNextRef(least) {
  nextRef = Math.max(nextRef, least);
}

/** @type {(element: Element) => string} */
export const hrefOf = (element) => attributeOf(element, "href") ?? "";

/** @type {(element: Element) => boolean} */
const leadsSomewhere = (element) => !/^(#?!?$|javascript:)/i.test(hrefOf(element));

/** @type {(element: Element) => string} */
export const addressOf = (element) => (leadsSomewhere(element) && !hrefOf(element).startsWith("#") ? hrefOf(element) : "");

/** @type {(element: Element) => boolean} */
const isPageFurniture = (element) => dom(element).matches("nav, header, footer, aside, [role=navigation], [role=banner], [role=tablist]");

const topHeading = () => dom(document).querySelector("main h1, main h2") ?? dom(document).querySelector("h1");
const headline = () => cached("headline", document, () => dom(topHeading())?.textContent);

/**
 * Only controls have names that stand for something: other text is what actions change.
 * @type {(element: Element, role: string) => string}
 */
const refName = (element, role) => (role && !dataRoles.has(role) ? nameOf(element, role) : "");

/** @type {(row: Element) => number} */
function listLengthOf(row) {
  const list = dom(row).parentNode;
  return cached("list length", list, () => dom(list)?.childElementCount ?? 0);
}

/** @type {(row: Element) => KeyedRow} */
const keyedRow = (row) => ({ row: new WeakRef(row), listLength: listLengthOf(row), key: keyOf(row) });

/** @type {(element: Element, role: string, name: string) => Identity} */
function identityOf(element, role, name) {
  // A link's address says what it means better than its row does.
  const rows = leadsSomewhere(element) ? [] : (role === "row" ? [element] : rowsAround(element)).map(keyedRow);
  return { element: new WeakRef(element), role, name: dataRoles.has(role) ? "" : name, href: hrefOf(element), rows, url: location.href, headline: headline() };
}

/** @type {(keyed: KeyedRow, element: Element) => boolean} */
function rowHolds({ row, key }, element) {
  const node = row.deref();
  // An element that was carried out of its row, by a drag say, is still itself.
  if (!node || !isWithin(element, node)) return true;
  return showsNames(node, key.names) && showsMarks(node, key.marks);
}

/**
 * An application that goes from one record's page to the next keeps the same "Delete" button.
 * @type {(known: Identity, element: Element) => boolean}
 */
function turnedPage(known, element) {
  if (known.url === location.href || known.headline === headline()) return false;
  return !leadsSomewhere(element) && !isEditable(element) && !closest(element, isPageFurniture);
}

/** @type {(identity: Identity) => string} */
const kindOf = ({ role, name }) => `${role} ${withoutCounts(name)}`;

/** @type {(identity: Identity, change: number) => void} */
function countPeer(identity, change) {
  const kind = kindOf(identity);
  const count = (peers.get(kind) ?? 0) + change;
  if (count) peers.set(kind, count);
  else peers.delete(kind);
}

/** "Cart (2)" is still "Cart (1)", but "Delete 2" among its like is not "Delete 1". @type {(known: Identity, name: string) => boolean} */
function nameHolds(known, name) {
  return known.name === name || (withoutCounts(known.name) === withoutCounts(name) && peers.get(kindOf(known)) === 1);
}

/** Its role and name, if no other ref has them. @type {(number: number) => {role: string, name: string} | undefined} */
export function soleName(number) {
  const known = refs.get(number);
  return known?.name && peers.get(kindOf(known)) === 1 ? known : undefined;
}

/** The blocks of a form look like rows, but a field with a name of its own needs none to say what it is. @type {(known: Identity, element: Element) => boolean} */
function rowsHold(known, element) {
  const isNamedField = !!known.name && (isEditable(element) || known.role === "combobox") && peers.get(kindOf(known)) === 1;
  return known.rows.every((keyed) => rowHolds(keyed, element) || (isNamedField && !isDeclaredRow(keyed.row.deref() ?? element)));
}

/** @type {(known: Identity, element: Element, name?: string) => boolean} */
function stillHolds(known, element, name = refName(element, known.role)) {
  return known.href === hrefOf(element) && rowsHold(known, element) &&
    !turnedPage(known, element) && nameHolds(known, name);
}

/** @type {(number: number, element: Element, identity: Identity) => number} */
function remember(number, element, identity) {
  forget(number);
  refs.set(number, identity);
  refNumbers.set(element, number);
  countPeer(identity, 1);
  return number;
}

/** @type {(number: number) => void} */
function forget(number) {
  const known = refs.get(number);
  if (known) countPeer(known, -1);
  refs.delete(number);
}

/** @type {(known: Identity, role: string, name: string) => void} */
function rename(known, role, name) {
  countPeer(known, -1);
  Object.assign(known, { role, name });
  countPeer(known, 1);
}

/** @type {(element: Element, role?: string, name?: string) => number} */
export function refOf(element, role = roleOf(element), name = refName(element, role)) {
  const number = refNumbers.get(element) ?? 0;
  const known = refs.get(number);
  if (known && stillHolds(known, element, known.role === role && !dataRoles.has(role) ? name : undefined)) {
    if (!known.role) rename(known, role, refName(element, role)); // it was first reached as mere text
    return number;
  }
  forget(number);
  return remember(nextRef++, element, identityOf(element, role, name));
}

/**
 * The element that a ref still stands for, or the reason that there is none.
 * @type {(number: number) => {element?: Element, stale?: string}}
 */
export function elementOf(number) {
  const known = refs.get(number);
  if (!known) return { stale: "it is not on this page as it is now" };
  const element = known.element.deref();
  if (!element || !dom(element).isConnected) return { stale: "its element has left the page" };
  if (stillHolds(known, element)) return { element };
  forget(number);
  return { stale: "its element now shows other data" };
}

/**
 * Lets refs outlive what an action did to its own target: "Play" that became "Pause", or a row that was edited. `edited` is what a
 * field held before.
 * @type {(element: Element, edited?: string) => void}
 */
export function followAction(element, edited) {
  const known = refs.get(refNumbers.get(element) ?? 0);
  if (!known || !dom(element).isConnected) return;
  clearCache();
  for (const keyed of known.rows) followRow(keyed, edited);
  const name = refName(element, known.role);
  if (name === known.name) return;
  // Where only its name told a control from others, a new name is other data.
  const names = known.rows.flatMap(({ key }) => key.names);
  const toldByRow = names.length > 0 && !names.includes(known.name);
  if (toldByRow || (!names.length && ![...refs.values()].some((other) => other.name === name))) rename(known, known.role, name);
}

/** Takes a row's key afresh, for all its refs, if it is plainly the same row. @type {(keyed: KeyedRow, edited?: string) => void} */
function followRow({ row, listLength, key }, edited) {
  const node = row.deref();
  if (!node || listLengthOf(node) !== listLength) return;
  /** @param {KeyedRow["key"]} other */
  const isSameRow = (other) => showsNames(node, other.names.filter((name) => name !== edited));
  const lostMarks = key.marks.filter((mark) => !showsMarks(node, [mark]));
  const movedAway = lostMarks.length > 0 && [...tallyAround(node).keys()].some((piece) => lostMarks.includes(withoutCounts(piece)));
  if (!isSameRow(key) || movedAway) return;
  for (const other of refs.values()) {
    for (const keyed of other.rows) {
      if (keyed.row.deref() === node && isSameRow(keyed.key)) keyed.key = keyOf(node);
    }
  }
}

export function forgetDeadRefs() {
  if (refs.size < maxRefs) return;
  for (const [number, known] of refs) if (!dom(known.element.deref())?.isConnected) forget(number);
}

/** @type {(identity: Identity) => string} */
const signatureOf = ({ role, name, href, rows }) => JSON.stringify([role, name, href, rows.map(({ key }) => key)]);

/** Signatures carry refs over to the same page, opened again by another process. @type {() => Record<number, string>} */
export function signatures() {
  const kept = [...refs].filter(([, known]) => known.role && dom(known.element.deref())?.isConnected).slice(0, maxSavedRefs);
  return Object.fromEntries(kept.map(([number, known]) => [number, signatureOf(known)]));
}

/** @type {(saved: Record<string, string>) => void} */
export function restoreRefs(saved) {
  const numbers = Map.groupBy(Object.keys(saved), (number) => saved[number]);
  const { controls } = survey(rootElement(), false);
  const identified = controls.map(({ element, role, name }) => ({ element, identity: identityOf(element, role, name) }));
  for (const [signature, found] of Map.groupBy(identified, ({ identity }) => signatureOf(identity))) {
    const given = numbers.get(signature);
    if (found.length === 1 && given?.length === 1) remember(Number(given[0]), found[0].element, found[0].identity);
  }
}
