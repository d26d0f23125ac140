// The console gets each message as one text, written as its objects are at that moment. Browsers pass on only an object's top
// level, and leave format strings to their own tools. No getter is called, and no string is cut, since it may hold a secret.
import { apply, getOwnPropertyDescriptor, wrap } from "./wrap.js";

const { Date, Element, Error, Map, RegExp, Set, String, URL } = window;
const { stringify } = JSON;
const { getPrototypeOf, keys } = Object;
const { isArray } = Array;
const maxDepth = 5;
const maxEntries = 30;
const maxLength = 2000; // after which no more entries are written

let room = 0;

/** @type {(object: object, name: string | number, parents: object[]) => string} */
function property(object, name, parents) {
  const described = getOwnPropertyDescriptor(object, name);
  return described?.get ? "[Getter]" : written(described?.value, parents);
}

/** @type {(count: number, entry: (index: number) => string) => string} */
function listed(count, entry) {
  let text = "";
  let index = 0;
  for (; index < count && index < maxEntries && room > 0; index++) text += (index ? ", " : "") + entry(index);
  return index < count ? `${text}${index ? ", and " : ""}${count - index} more` : text;
}

/** An object that is written without its properties; "" for any other. @type {(value: object, isTop: boolean) => string} */
function whole(value, isTop) {
  if (value instanceof Error) {
    const [head, stack] = [`${value.name}: ${value.message}`, isTop ? `${value.stack ?? ""}` : ""];
    return stack.includes(value.message) && !/^[^\s@]*@/.test(stack) ? stack || head : `${head}\n${stack}`.trimEnd();
  }
  if (value instanceof Element) return `<${value.localName}${value.id ? "#" + value.id : ""}>`;
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  return value instanceof RegExp || value instanceof URL ? `${value}` : "";
}

/** @type {(value: object, parents: object[]) => string} */
function structure(value, parents) {
  const kind = getPrototypeOf(value) ? `${getOwnPropertyDescriptor(getPrototypeOf(value), "constructor")?.value?.name ?? ""}` : "";
  if (parents.includes(value)) return "[Circular]";
  if (parents.length >= maxDepth || value === window) return `[${kind || "Object"}]`;
  const inner = [...parents, value];
  if (isArray(value)) return `[${listed(value.length, (i) => property(value, i, inner))}]`;
  if (ArrayBuffer.isView(value)) return `${kind}(${value.byteLength} bytes)`;
  if (value instanceof Map || value instanceof Set) {
    const entries = value.entries();
    /** @type {(pair: unknown[]) => string} */
    const entry = (pair) => written(pair[0], inner) + (value instanceof Map ? ` => ${written(pair[1], inner)}` : "");
    return `${kind} {${listed(value.size, () => entry(entries.next().value ?? []))}}`;
  }
  const names = keys(value);
  room -= 4 * Math.min(names.length, maxEntries);
  return `${kind && kind !== "Object" ? kind + " " : ""}{${listed(names.length, (i) => `${names[i]}: ${property(value, names[i], inner)}`)}}`;
}

/** @type {(value: unknown, parents: object[]) => string} */
function written(value, parents) {
  let text;
  if (typeof value === "string") text = parents.length ? stringify(value) : value;
  else if (typeof value === "function") text = `[Function ${value.name}]`;
  else if (typeof value !== "object" || value === null) text = String(value) + (typeof value === "bigint" ? "n" : "");
  else if (!(text = whole(value, !parents.length))) return structure(value, parents);
  room -= text.length + 2;
  return text;
}

/** @type {(args: unknown[]) => string} */
function message(args) {
  room = maxLength;
  let next = 1;
  /** @type {(specifier: string) => string} */
  const substitute = (specifier) => {
    if (specifier === "%%" || next >= args.length) return specifier === "%%" ? "%" : specifier;
    const value = args[next++];
    if (specifier === "%c") return "";
    if (!"dif".includes(specifier[1])) return written(value, []);
    return `${(specifier === "%f" ? parseFloat : parseInt)(typeof value === "object" ? "" : String(value))}`;
  };
  let text = typeof args[0] === "string" ? args[0].replace(/%[%sdifoOc]/g, substitute) : written(args[0], []);
  for (; next < args.length; next++) text += " " + written(args[next], []);
  return text;
}

export function traceConsole() {
  for (const method of ["log", "info", "debug", "warn", "error", "trace", "dir", "table", "assert"]) {
    const first = method === "assert" ? 1 : 0;
    wrap(console, method, (log, _, args) => {
      const isPlain = args.length <= first || (args.length === first + 1 && typeof args[first] === "string");
      try {
        if (!isPlain && !(first && args[0])) apply(args.splice, args, [first, args.length, message(args.slice(first))]);
      } catch {
        // An object that cannot be looked into is left to the browser.
      }
      return log();
    });
  }
}
