// The lines of a snapshot: how running text is broken, and how a control is written.

import { attributeOf } from "./dom.js";
import { cellsOf, isGridCell } from "./grids.js";
import { hintOf } from "./icons.js";
import { isEditable } from "./names.js";
import { addressOf, refOf } from "./refs.js";
import { isFocused, stateOf } from "./states.js";
import { clip, squash } from "./text.js";

const maxTwins = 5; // a longer run of nameless controls that are alike is folded into one line
export const frameMark = "\u0001"; // starts the line that the gateway replaces by a frame's own lines

/** Text must not be able to pass for a control's line. @type {(text: string) => string} */
const defused = (text) => (text.includes("[e") ? text.replace(/\[(e\d+)\]/g, "($1)") : text);

/** @type {(text: string) => string} */
export const quotedTitle = (text) => defused(JSON.stringify(clip(squash(text), 80)));

export class Lines {
  /** @type {string[]} */
  all = [];
  size = 0;
  text = ""; // of the line being written
  marker = ""; // what it will start with: a heading's hashes, a bullet, or indentation
  /** @type {{address: string, name: string, at: number} | null} */
  lastLink = null;
  /** The latest controls with no name and the same notes. @type {{kind: string, at: number, end: number, first: number, count: number} | null} */
  twins = null;

  /** @param {string} line */
  push(line) {
    this.size += line.length;
    this.all.push(line);
  }

  end() {
    if (!this.text) return;
    const line = squash(this.text).replace(/^(\| ?)+/, "").replace(/(?<! \|)(?: \|)+$/, "");
    this.text = "";
    if (!line || (line.length === 1 && ".,;|·•".includes(line) && !this.marker)) return; // what stood between two links
    this.push(this.marker + defused(line.replaceAll(frameMark, "")));
    this.marker = "";
  }

  /** Whether no line that is to come can change those that there are. */
  isSettled() {
    return this.twins?.end !== this.all.length && !(this.lastLink?.at === this.all.length && !this.lastLink.name);
  }

  /** Code keeps its lines and its indentation. @param {string} code */
  addCode(code) {
    const [first, ...rest] = code.split("\n");
    this.text += first;
    for (const line of rest) {
      this.end();
      this.marker = /^[ \t]*/.exec(line)?.[0] ?? "";
      this.text = line;
    }
  }

  /** @param {import("./snapshot.js").Control} control */
  addControl(control) {
    this.end();
    const { element, role, name } = control;
    const address = role === "link" && addressOf(element);
    const last = this.lastLink?.at === this.all.length ? this.lastLink : null;
    // A picture and its caption are often two links to one place.
    if (address && last?.address === address) {
      if (!name || name === last.name) return;
      if (!last.name) this.all.pop();
    }
    const heading = name && this.marker.startsWith("#") ? this.marker : "";
    const ref = refOf(element, role, name);
    const notes = defused((name || role === "grid" ? "" : hintOf(element)) + stateOf(element, role) + extentOf(element, role));
    const focus = isFocused(element) ? " focused" : "";
    const line = (/** @type {number} */ number) => `${heading}${role} ${defused(JSON.stringify(name))} [e${number}]${notes}${focus}`;
    this.push(line(ref));
    if (!name && !isEditable(element)) this.foldTwins(role + notes + focus, ref, line);
    if (heading || !this.marker.startsWith("#")) this.marker = "";
    this.lastLink = address ? { address, name, at: this.all.length } : null;
  }

  /** @type {(kind: string, ref: number, line: (ref: number) => string) => void} */
  foldTwins(kind, ref, line) {
    const last = this.twins;
    const goesOn = last?.kind === kind && last.end === this.all.length - 1 && last.first + last.count === ref;
    const twins = (this.twins = goesOn ? last : { kind, at: this.all.length - 1, end: 0, first: ref, count: 0 });
    if (++twins.count > maxTwins) {
      this.all.length = twins.at;
      this.all.push(`${line(twins.first)}, and ${twins.count - 1} more like it: e${twins.first + 1}-e${ref}`);
    }
    twins.end = this.all.length;
  }
}

/** How many rows a grid has, or the refs of a row's cells. @type {(element: Element, role: string) => string} */
function extentOf(element, role) {
  if (role === "grid") {
    const count = Number(attributeOf(element, "aria-rowcount"));
    return count >= 0 ? ` ${count} rows` : " an unknown number of rows";
  }
  const cells = role === "row" ? cellsOf(element) : [];
  if (cells.length < 2 || !cells.some(isGridCell)) return "";
  const refs = cells.map((cell) => refOf(cell, "gridcell"));
  return refs.every((ref, i) => ref === refs[0] + i) ? ` cells e${refs[0]}-e${refs.at(-1)}` : ` cells e${refs.join(" e")}`;
}
