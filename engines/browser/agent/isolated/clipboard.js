// What the page copies. The gateway is told with the next reply, so that it outlasts the document.
import { hidesValue } from "./credentials.js";
import { dom, listen, rootElement } from "./dom.js";
import { isField } from "./names.js";
import { survey } from "./snapshot.js";
import { clip } from "./text.js";
import { focusedElement } from "./tree.js";
import { frames } from "./waiting.js";

const maxCopied = 100000;

/** `from` is all the text of which a selection was part. @type {{text: string, from: string} | undefined} */
let copied;
/** The latest that the browser itself began. @type {Event | undefined} */
let copyEvent;

/** @type {(text: string, from?: string) => void} */
export function onCopied(text, from = "") {
  copied = text ? { text, from } : copied;
}

/** The page has set an event's data, which counts if that is a real copy and not a drag. @param {string} text */
export function onDataSet(text) {
  if (copyEvent?.eventPhase) onCopied(text);
}

export function watchCopying() {
  listen(window, ["copy", "cut"], (event) => {
    const field = focusedElement();
    if (!event.isTrusted || (field && hidesValue(field))) return;
    copyEvent = event;
    if (field && isField(field) && typeof dom(field).selectionStart === "number") {
      const { value, selectionStart, selectionEnd } = dom(field);
      onCopied(String(value).slice(selectionStart ?? 0, selectionEnd ?? 0), String(value));
    } else {
      onCopied(String(getSelection()), dom(dom(document).body)?.innerText);
    }
  });
}

export function takeCopied() {
  const taken = copied && { text: clip(copied.text, maxCopied), from: copied.from };
  copied = undefined;
  return taken;
}

/** Gives a write that is under way its turn. @returns {Promise<{frames: number[]}>} */
export async function awaitCopy() {
  await frames(2);
  return { frames: survey(rootElement(), false).frames };
}
