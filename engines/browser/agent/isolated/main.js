// The script that reads and decides, in a world that the page cannot reach. These are the methods that the gateway calls.

import { closeAction, loading } from "./action.js";
import { Refusal, boxOf, layout, throughFrame } from "./aim.js";
import { surprisedSince } from "./blame.js";
import { choices, leaveChoice, optionRef, scrollChoices } from "./choices.js";
import { awaitCopy, takeCopied, watchCopying } from "./clipboard.js";
import { restoreListeners } from "./dom.js";
import { settle } from "./effects.js";
import { takeHints } from "./hints.js";
import { mouseArrived, stillArmed, watchInput } from "./input.js";
import { lastingTarget } from "./lasting.js";
import { advanceList } from "./lists.js";
import { parsedAt, ready, rerouted, watchLoading } from "./load.js";
import { refBoxes } from "./marks.js";
import { frameElement, heldMarkup, markup } from "./markup.js";
import { measure } from "./measure.js";
import { watchMutations } from "./mutations.js";
import { inspect, observation, wayOut } from "./observe.js";
import { commit, copyCode, insertSecret, pasteCode, perform, readBack, watchTarget, watchedState } from "./perform.js";
import { scrollBack, viewPictures } from "./pictures.js";
import { prepare } from "./prepare.js";
import { watchQuietChanges } from "./quiet.js";
import { nextRef, raiseNextRef, restoreRefs, signatures } from "./refs.js";
import { sweep } from "./scrolling.js";
import { snapshot } from "./snapshot.js";
import { restoreStorage, savedStorage } from "./storage.js";
import { bar, stoppedSuspect, suspects, watchSuspects } from "./suspects.js";
import { acceptMatches, atFocus, atPoint, attributeValues, find, offerMatches, prose } from "./targets.js";
import { setLookahead, takeCuts } from "./text.js";
import { adoptDeclaredRoot, endRootSearch } from "./tree.js";
import { frames } from "./waiting.js";

/** @type {Record<string, (argument: any) => unknown>} */
const methods = {
  ready, rerouted, frames, rootsSought: endRootSearch,
  markup, heldMarkup, snapshot, prose, layout, boxOf, refBoxes, observation, inspect, wayOut, viewPictures, scrollBack, measure, awaitCopy,
  find, atPoint, atFocus, offerMatches, acceptMatches, attributeValues, lastingTarget,
  prepare, throughFrame, mouseArrived, stillArmed, perform, insertSecret, settle, readBack, abandon: closeAction, surprisedSince,
  pasteCode, copyCode, commit, watchTarget, watchedState, choices, optionRef, scrollChoices, leaveChoice, sweep, advanceList,
  suspects, bar, stoppedSuspect,
  signatures, restoreRefs, savedStorage, restoreStorage,
};

/** These take or give a node, so they have no envelope. @type {Record<string, (argument: any) => unknown>} */
const nodeMethods = { frameElement, adoptRoot: adoptDeclaredRoot };

const frameParsing = 1500; // nobody else waits for a frame's document to be parsed

/** @type {(name: string, argument: unknown, firstFreeRef: number, lookahead: number) => Promise<object>} */
async function answer(name, argument, firstFreeRef, lookahead) {
  restoreListeners();
  setLookahead(lookahead);
  if (window !== top && !parsedAt && name !== "ready") await ready({ limit: frameParsing });
  raiseNextRef(firstFreeRef);
  if (name !== "ready" && name !== "rootsSought") loading.open = false;
  const from = nextRef;
  try {
    return { value: await methods[name](argument), from, nextRef, copied: takeCopied(), cuts: takeCuts() };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: { ...error }, from, nextRef, cuts: takeCuts() };
    throw error;
  }
}

/** @type {(name: string, argument: unknown, firstFreeRef: number, lookahead: number) => unknown} */
function call(name, argument, firstFreeRef, lookahead) {
  return Object.hasOwn(nodeMethods, name) ? nodeMethods[name](argument) : answer(name, argument, firstFreeRef, lookahead);
}

if (!(SCRIPT_KEY in window)) {
  Object.defineProperty(window, SCRIPT_KEY, { value: call });
  watchLoading();
  watchInput();
  watchSuspects();
  watchCopying();
  watchMutations();
  watchQuietChanges(window);
  takeHints();
}
