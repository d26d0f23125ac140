// Names for a ref's element that should find it again on another visit: its role and name if they are its own, else a selector.
import { live } from "./aim.js";
import { attributeOf, dom, rootElement, tagOf } from "./dom.js";
import { captionOf, isClipped, isField, nameOf, roleOf } from "./names.js";
import { soleName } from "./refs.js";
import { survey } from "./snapshot.js";
import { isOnlyMatch } from "./targets.js";
import { squash } from "./text.js";
import { queryAll } from "./tree.js";
import { isRendered } from "./visibility.js";

const namingAttributes = ["data-testid", "data-test", "data-cy", "name", "aria-label", "title", "placeholder", "href", "for", "value"];
const maxAnchors = 8;
const maxWords = 80;

/** Ids and classes with digits are mostly generated, and a state's class comes and goes. @type {(word: string) => boolean} */
const isChosen = (word) => /^[a-z][a-z_-]*$/i.test(word) && !/^(css|sc)-|active|focus|hover|select|open|visible|current/i.test(word);

/** @type {(role: string, name: string) => string} */
const spelled = (role, name) => (role ? `${role} ${JSON.stringify(name)}` : `"${name}"`);

/** A name with a count in it changes, so `counted` is for when nothing else will do. @type {(element: Element, step: string) => {steady?: string, counted?: string}} */
function byName(element, step) {
  const role = roleOf(element);
  const name = (role ? nameOf(element, role) : squash(dom(element).innerText ?? "")).replace(/\s*\S*…$/, "");
  const withoutCount = name.replace(/^\d+\s+|\s*\(?\b\d+\)?$/g, "");
  const aliases = [isField(element) ? captionOf(element) : "", ...["placeholder", "title"].map((attribute) => attributeOf(element, attribute) ?? "")];
  const { controls } = survey(rootElement(), false);
  /** @type {(names: string[]) => string | undefined} */
  const firstOwn = (names) => {
    const found = names.find((words) =>
      words && (role || (words.length <= maxWords && !words.includes('"'))) && isOnlyMatch(element, controls, { step, role, name: words }));
    return found && spelled(role, found);
  };
  return { steady: firstOwn([withoutCount, ...aliases]), counted: name === withoutCount ? undefined : firstOwn([name]) };
}

/** Selectors that say nothing of its surroundings, the best first. @type {(element: Element) => string[]} */
function ownSelectors(element) {
  const tag = CSS.escape(tagOf(element));
  const { id, classList } = dom(element);
  const attributes = namingAttributes.map((name) => [name, attributeOf(element, name) ?? ""]).filter(([name, value]) =>
    /^[^\n"\\]{1,100}$/.test(value) && (name !== "value" || /^(radio|checkbox|submit)$/.test(dom(element).type ?? "")));
  const classes = [...classList].filter(isChosen).slice(0, 4).map((name) => `.${name}`);
  return [
    ...(isChosen(attributeOf(element, "id") ?? "") ? [`#${id}`] : []),
    ...attributes.map(([name, value]) => `${tag}[${name}="${value}"]`),
    ...classes.map((name) => tag + name),
    ...(classes.length > 1 ? [tag + classes.join("")] : []),
  ];
}

/** @type {(selector: string, element: Element) => boolean} */
function selectsOnly(selector, element) {
  const all = queryAll(selector);
  const shown = all.filter(isRendered);
  const matches = shown.length ? shown : all;
  return matches.length === 1 && matches[0] === element;
}

/** @type {(element: Element) => string | undefined} */
function byAttributes(element) {
  const own = [...ownSelectors(element), CSS.escape(tagOf(element))];
  let found = own.slice(0, -1).find((selector) => selectsOnly(selector, element));
  let anchor = dom(element).parentElement;
  for (let tried = 0; !found && anchor && tried < maxAnchors; tried++, anchor = dom(anchor).parentElement) {
    const nested = ownSelectors(anchor).slice(0, 3).flatMap((outer) => [...own.slice(0, 2), ...own.slice(-1)].map((inner) => `${outer} ${inner}`));
    found = nested.find((selector) => selectsOnly(selector, element));
  }
  return found;
}

/** The shortest path of positions that leads only to it. @type {(element: Element) => string | undefined} */
function byPosition(element) {
  let path = "";
  for (let /** @type {Element | null} */ node = element; node; node = dom(node).parentElement) {
    const anchored = path && ownSelectors(node).map((anchor) => anchor + path).find((selector) => selectsOnly(selector, element));
    if (anchored) return anchored;
    const tag = tagOf(node);
    const alike = [...(dom(dom(node).parentNode)?.children ?? [])].filter((sibling) => tagOf(sibling) === tag);
    const part = CSS.escape(tag) + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(node) + 1})` : "");
    if (selectsOnly(part + path, element) && (tag === "body" || !dom(node).parentElement)) return part + path;
    path = ` > ${part}${path}`;
  }
  return undefined;
}

/** @type {(asked: {ref: number, step: string}) => {target?: string, byPosition?: boolean}} */
export function lastingTarget({ ref, step }) {
  const element = live(ref);
  const sole = soleName(ref);
  if (sole && !/\d/.test(sole.name) && !isClipped(sole.name)) return { target: spelled(sole.role, sole.name) };
  const { steady, counted } = byName(element, step);
  if (steady) return { target: steady };
  const selector = byAttributes(element);
  if (selector || counted) return { target: selector ? `css=${selector}` : counted };
  const path = byPosition(element);
  return { target: path && `css=${path}`, byPosition: true };
}
