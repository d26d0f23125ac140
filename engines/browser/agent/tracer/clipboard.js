// What the page's scripts put on the clipboard.
import { say } from "./hints.js";
import { apply, beforeCalls, wrap } from "./wrap.js";

const { then } = Promise.prototype;

/** @type {(text: unknown) => void} */
const sayCopied = (text) => say("copiedText", `${text}`);

/** @type {(items: ClipboardItem[]) => Promise<void>} */
async function sayItems(items) {
  try {
    const { types } = items[0];
    const type = ["text/plain", "text/html"].find((text) => types.includes(text));
    sayCopied(type ? await (await items[0].getType(type)).text() : `(${types.join(", ")})`);
  } catch {
    // The page has no need to hear of it.
  }
}

export function traceCopying() {
  for (const [method, tell] of Object.entries({ writeText: sayCopied, write: sayItems })) {
    wrap(window.Clipboard?.prototype, method, (write, _, args) => {
      say("copied");
      return apply(then, write(), [() => void tell(args[0])]);
    });
  }
  beforeCalls(DataTransfer.prototype, ["setData"], (_, args) => {
    if ((args[0] === "text/plain" || args[0] === "text" || args[0] === "Text") && typeof args[1] === "string") say("dataSet", args[1]);
  });
}
