import js from "@eslint/js";
import builtins from "./builtins.json" with { type: "json" };

/** @param {string[]} names */
const readable = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

// Members that a form's fields can shadow, and that no object of our own has.
const members = [
  "localName", "nodeType", "parentNode", "parentElement", "firstChild", "nextSibling", "previousSibling", "firstElementChild",
  "nextElementSibling", "previousElementSibling", "childElementCount", "childNodes", "shadowRoot", "assignedSlot", "getRootNode",
  "isConnected", "textContent", "innerText", "outerHTML", "isContentEditable", "classList", "getAttribute", "hasAttribute",
  "hasAttributes", "querySelector", "querySelectorAll", "getElementsByTagName", "getBoundingClientRect", "getClientRects",
  "getAnimations", "checkVisibility", "scrollIntoView", "scrollBy", "scrollTo", "scrollTop", "scrollLeft", "scrollHeight", "scrollWidth",
  "clientHeight", "clientWidth", "offsetHeight", "offsetWidth", "offsetParent", "dispatchEvent", "activeElement", "documentElement",
];
const message = "A page can shadow or redefine this member. Reach it through dom().";

export default [
  { ignores: ["eval.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    // Any other global is an error, since only these are captured where the script shares the page's world.
    files: ["isolated/*.js"],
    languageOptions: { globals: readable([...builtins, "window", "document", "location", "top", "SCRIPT_KEY", "ISOLATED"]) },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: `MemberExpression[property.name=/^(${members.join("|")})$/]:not([object.callee.name="dom"])`, message },
        { selector: 'MemberExpression[object.name="document"]', message },
      ],
    },
  },
  {
    files: ["tracer/*.js"],
    languageOptions: {
      globals: readable([
        "window", "console", "SCRIPT_KEY", "CSSStyleSheet", "DataTransfer", "Element", "Event", "EventTarget", "HTMLElement", "HTMLFormElement", "HTMLInputElement",
        "HTMLTextAreaElement", "MessagePort", "Navigator", "Node", "Response", "SVGElement", "Storage", "WebSocket", "XMLHttpRequest",
      ]),
    },
  },
];
