// What the page does that leaves no trace in its DOM: listening, drawing, storing, and making shadow roots.

import { say, show } from "./hints.js";
import { afterAccess, apply, beforeCalls, getter, wrap } from "./wrap.js";

const drawings = [
  "fillRect", "clearRect", "strokeRect", "fill", "stroke", "fillText", "strokeText", "drawImage", "putImageData",
  "drawArrays", "drawElements", "clear",
];

function traceListeners() {
  beforeCalls(EventTarget.prototype, ["addEventListener"], (target, args) => {
    const type = args[0];
    if (type === "click" || type === "dblclick") show("listener", target ?? window);
    else if (type === "mouseup" || type === "pointerup") show("releaseListener", target ?? window);
    else if (type === "mousedown" || type === "pointerdown" || type === "contextmenu") show("pressListener", target ?? window);
    else if (type === "keydown" || type === "keyup") show("keyListener", target ?? window);
    else if (type === "ratechange") show("everyListener", target ?? window); // only what listens for everything asks an element for this
  });
  for (const { prototype } of [HTMLElement, SVGElement]) {
    for (const name of ["onclick", "ondblclick"]) {
      afterAccess(prototype, name, "set", (element, args) => show(args[0] ? "handler" : "noHandler", element));
    }
  }
  const typeOf = getter(Event.prototype, "type");
  const presses = { __proto__: null, pointerdown: 1, mousedown: 1, pointerup: 1, mouseup: 1, click: 1, dblclick: 1, contextmenu: 1 };
  /** @type {(event: Event) => void} */
  const looked = (event) => {
    if (typeOf(event) in presses) say("lookedAtTarget");
  };
  afterAccess(Event.prototype, "target", "get", looked);
  afterAccess(Event.prototype, "srcElement", "get", looked);
  beforeCalls(Event.prototype, ["composedPath"], looked);
}

function traceDrawing() {
  const { queueMicrotask } = window;
  /** @type {unknown} */
  let latest = null; // a frame may have thousands of strokes
  for (const context of [window.CanvasRenderingContext2D, window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
    if (!context) continue;
    const canvasOf = getter(context.prototype, "canvas");
    beforeCalls(context.prototype, drawings, (self) => {
      if (self === latest) return;
      latest = self;
      apply(queueMicrotask, window, [() => (latest = null)]);
      show("drew", canvasOf(self));
    });
  }
}

export function traceChanges() {
  traceListeners();
  traceDrawing();
  wrap(Element.prototype, "attachShadow", (attach) => {
    const root = attach();
    show("root", root);
    return root;
  });
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) afterAccess(prototype, "value", "set", (field) => show("value", field));
  beforeCalls(Element.prototype, ["animate"], (element) => show("animated", element));
  beforeCalls(HTMLFormElement.prototype, ["submit"], () => say("submitted"));
  beforeCalls(CSSStyleSheet.prototype, ["deleteRule", "replaceSync"], () => say("restyled"));
  beforeCalls(CSSStyleSheet.prototype, ["insertRule"], (_, args) => typeof args[0] === "string" && say("rule", args[0]));

  const { getItem } = Storage.prototype;
  for (const method of ["setItem", "removeItem"]) {
    wrap(Storage.prototype, method, (change, store, args) => {
      if (typeof args[0] !== "string") return change();
      const before = apply(getItem, store, [args[0]]);
      change();
      const after = apply(getItem, store, [args[0]]);
      if (after !== before) say("stored", [args[0], before, after]);
    });
  }

  // Nobody could answer a file chooser, so the isolated script takes it over during a step.
  const isConnected = getter(Node.prototype, "isConnected");
  wrap(HTMLElement.prototype, "click", (click, element) => (isConnected(element) || show("chooser", element) ? click() : undefined));
  wrap(HTMLInputElement.prototype, "showPicker", (open, input) => (show("chooser", input) ? open() : undefined));
}
