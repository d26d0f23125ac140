// A page must not choose what a member of a DOM object means. In any world, a form's fields shadow the form's members
// (<input name="parentNode">), and named elements may shadow the document's. Where this script shares the page's world,
// the page can redefine them all. So every member is reached through dom().

/**
 * An element of any kind, on which the members of particular kinds may be missing.
 * @typedef {HTMLElement & Partial<Omit<HTMLInputElement, keyof HTMLElement>> &
 *   Partial<Pick<HTMLSelectElement, "options" | "selectedOptions">> & Partial<Pick<HTMLOptionElement, "label" | "selected">> &
 *   Partial<Pick<HTMLLabelElement, "control">> & Partial<Pick<HTMLAnchorElement, "href" | "relList">> &
 *   Partial<Pick<HTMLFormElement, "elements" | "method" | "requestSubmit">> & Partial<Pick<HTMLDetailsElement, "open">> &
 *   Partial<Pick<HTMLSlotElement, "assignedNodes">> & Partial<Pick<HTMLScriptElement, "text">> &
 *   {editContext?: {text: string} | null}} AnyElement
 */

const { apply, get, getPrototypeOf, set } = Reflect;

// A name on the window is slow to look up, and a walk asks for these a dozen times at every node.
const [formPrototype, documentPrototype] = [HTMLFormElement.prototype, getPrototypeOf(document)];
const { ELEMENT_NODE, TEXT_NODE } = Node;

const sharedInterfaces = [
  "EventTarget", "Event", "Node", "CharacterData", "Text", "Document", "DocumentFragment", "ShadowRoot", "Element", "HTMLElement",
  "SVGElement", "HTMLAnchorElement", "HTMLButtonElement", "HTMLFormElement", "HTMLInputElement", "HTMLLabelElement", "HTMLOptionElement",
  "HTMLSelectElement", "HTMLTextAreaElement",
];
const windowMembers = ["innerWidth", "innerHeight", "scrollX", "scrollY", "scrollBy", "visualViewport", "localStorage", "sessionStorage"];

/** The members of each prototype as they were before the page ran. @type {Map<object, PropertyDescriptorMap>} */
const captured = new Map();
if (!ISOLATED) {
  for (const name of sharedInterfaces) {
    const prototype = get(window, name)?.prototype;
    if (prototype) captured.set(prototype, Object.setPrototypeOf(Object.getOwnPropertyDescriptors(prototype), null));
  }
  captured.set(window, Object.create(null));
  for (const name of windowMembers) Object.assign(captured.get(window) ?? {}, { [name]: Object.getOwnPropertyDescriptor(window, name) });
}

/** @type {(object: object, name: PropertyKey) => PropertyDescriptor | undefined} */
function capturedMember(object, name) {
  for (let /** @type {object | null} */ owner = object; owner && !ISOLATED; owner = getPrototypeOf(owner)) {
    const member = captured.get(owner)?.[name];
    if (member) return member;
  }
  return undefined;
}

/** @type {ProxyHandler<{object: object}> & {__proto__: null}} */
const throughPrototype = {
  __proto__: null,
  get({ object }, name) {
    const member = capturedMember(object, name);
    let value = member?.value;
    if (member?.get) value = apply(member.get, object, []);
    else if (!member) value = get(getPrototypeOf(object) ?? object, name, object);
    return typeof value === "function" && !member?.get ? (/** @type {unknown[]} */ ...args) => apply(value, object, args) : value;
  },
  set({ object }, name, value) {
    const setter = capturedMember(object, name)?.set;
    if (setter) apply(setter, object, [value]);
    return !!setter || set(getPrototypeOf(object) ?? object, name, value, object);
  },
};

/**
 * An object with the members that the browser gave it. Use the result at once, and pass the object itself around.
 * @type {<T>(object: T) => T extends Element ? (HTMLElement extends T ? AnyElement : T) : T}
 */
export function dom(object) {
  const prototype = object && getPrototypeOf(object); // far quicker than instanceof
  const isPlain = !object || (ISOLATED && prototype !== formPrototype && prototype !== documentPrototype);
  return /** @type {any} */ (isPlain ? object : new Proxy({ object: /** @type {object} */ (object) }, throughPrototype));
}

const { getPropertyValue } = CSSStyleDeclaration.prototype;

/** @type {ProxyHandler<CSSStyleDeclaration> & {__proto__: null}} */
const byPropertyName = {
  __proto__: null,
  get: (style, name) => apply(getPropertyValue, style, [String(name).replace(/^webkit|[A-Z]/g, (part) => `-${part.toLowerCase()}`)]),
};

/** @type {(element: Element, pseudo?: string) => CSSStyleDeclaration} */
export const styleOf = ISOLATED ? getComputedStyle : (element, pseudo) => new Proxy(getComputedStyle(element, pseudo), byPropertyName);

/** @type {(node: unknown) => node is Element} */
export const isElement = (node) => node instanceof Element;

/**
 * Unlike isElement, this holds for a node that another frame made.
 * @param {Node} node @returns {node is Element}
 */
export const isElementNode = (node) => dom(node).nodeType === ELEMENT_NODE;

/** @param {Node} node @returns {node is Text} */
export const isText = (node) => dom(node).nodeType === TEXT_NODE;

/** @type {(element: Element) => string} */
export const tagOf = (element) => dom(element).localName;

/** @type {(element: Element, name: string) => string | null} */
export const attributeOf = (element, name) => dom(element).getAttribute(name);

/** @type {(element: Element, name: string) => boolean} */
export const hasAttribute = (element, name) => dom(element).hasAttribute(name);

/** @type {(element: Element) => DOMRect} */
export const rectOf = (element) => dom(element).getBoundingClientRect();

/** @type {() => Element} */
export const rootElement = () => dom(document).documentElement;

/** @param {Element} element @returns {element is HTMLSelectElement} */
export const isSelect = (element) => tagOf(element) === "select";

const { addEventListener } = EventTarget.prototype;

/** Listens ahead of the page. @type {(target: EventTarget, types: string[], listener: (event: any) => void) => void} */
export function listen(target, types, listener) {
  for (const type of types) {
    const passive = type === "wheel" || type.startsWith("touch");
    const add = () => apply(addEventListener, target, [type, listener, { capture: true, passive }]);
    if (target === window) windowListeners.push(add);
    add();
  }
}

/** @type {(() => void)[]} */
const windowListeners = [];

/** Puts back the window's listeners, which document.open erases. */
export function restoreListeners() {
  for (const add of windowListeners) add();
}
