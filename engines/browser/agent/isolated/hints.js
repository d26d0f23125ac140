// What the tracer tells from the page's world. A page can forge any of it, so a hint is never shown as fact: it
// says what to wait for, whose doing a change was, and which nodes are worth a look.

import { action } from "./action.js";
import { onRequest } from "./blame.js";
import { isWholePage, onPageListener } from "./bystanders.js";
import { onLookAtTarget } from "./causes.js";
import { clickHandlers, clickListeners, frameworkRoots, keyListeners } from "./clickables.js";
import { onCopied, onDataSet } from "./clipboard.js";
import { dom, isElement, listen } from "./dom.js";
import { choosesFiles } from "./input.js";
import { begin, beginStream, cancelTimer, followLine, followPort, followXHR, numbered, onPosted, resumeNumbered, speak } from "./jobs.js";
import { byAction, onAnimated, onDraw, onRule, onStored, onValueSet } from "./quiet.js";
import { adoptRoot } from "./tree.js";

/** @type {EventTarget} */
let firstPort;

/** Hints that carry data. @type {Record<string, (detail: any) => void>} */
const withData = {
  timer(numberAndDelay) {
    const [number, delay] = String(numberAndDelay).split(" ");
    numbered.set(Number(number), begin("timer", Number(delay) || 0));
  },
  fired: (number) => resumeNumbered(number),
  tick: (number) => resumeNumbered(number, true),
  cancelled: (number) => cancelTimer(number),
  awaited: (number) => numbered.set(number, begin("request")),
  streamed: (number) => numbered.set(number, beginStream()),
  settled: (number) => resumeNumbered(number),
  request: (request) => onRequest(String(request), false),
  beacon: (request) => onRequest(String(request), true),
  lookedAtTarget: () => onLookAtTarget(),
  stored: ([name, before, after]) => onStored(name, before, after),
  rule: (text) => onRule(String(text)),
  restyled: () => byAction("style"),
  submitted: () => (action.leaving = true), // the browser sets out only in a later task
  copied: () => byAction("clipboard"),
  copiedText: (text) => onCopied(String(text)),
  dataSet: (text) => onDataSet(String(text)),
};

/** Hints about an object. True takes a file chooser over. @type {Record<string, (subject: EventTarget) => unknown>} */
const withSubject = {
  xhr: (request) => followXHR(request),
  line: (line) => followLine(line),
  spoke: (line) => speak(line),
  port: (port) => void (firstPort = port),
  otherPort(port) {
    followPort(firstPort, port);
    followPort(port, firstPort);
  },
  posted: (port) => onPosted(port),
  listener: (target) => void (isWholePage(target) ? onPageListener() : clickListeners.add(target)),
  releaseListener: (target) => void (isWholePage(target) && onPageListener()),
  pressListener: (target) => void (isWholePage(target) || clickListeners.add(target)),
  keyListener: (target) => void keyListeners.add(target),
  everyListener: (target) => void frameworkRoots.add(target),
  handler: (element) => void clickHandlers.add(element),
  noHandler: (element) => void clickHandlers.delete(element),
  root: (root) => void (root instanceof ShadowRoot && adoptRoot(root)),
  value: (field) => void (isElement(field) && onValueSet(field)),
  drew: (canvas) => void (canvas instanceof HTMLCanvasElement && onDraw(canvas)),
  animated: (element) => void (isElement(element) && onAnimated(element)),
  chooser: (input) => choosesFiles(input),
};

/** @type {(event: FocusEvent & {subject?: EventTarget}) => EventTarget} */
const subjectOf = (event) => event.subject ?? event.relatedTarget ?? window;

/** Takes the tracer's line, whichever of the two scripts started first. */
export function takeHints() {
  const connected = new WeakSet();
  listen(window, [`${SCRIPT_KEY}:offered`], (offer) => {
    const line = subjectOf(offer);
    offer.preventDefault();
    if (connected.has(line)) return;
    connected.add(line);
    for (const [hint, take] of Object.entries(withData)) listen(line, [hint], (event) => take(event.detail));
    for (const [hint, take] of Object.entries(withSubject)) {
      listen(line, [hint], (event) => take(subjectOf(event)) === true && event.preventDefault());
    }
  });
  dom(window).dispatchEvent(new Event(`${SCRIPT_KEY}:wanted`));
}
