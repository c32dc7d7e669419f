// Makes an ant's walk: a click flips a square, or moves the ant.

import { EDITORS, chosen } from "/static/maker/editors.js";

/** @typedef {{ start: string, heading: string, black: string[], steps: number }} Walk */

EDITORS.set("ant", (part) => ({
  /** @param {Walk} walk */
  click(walk, cell) {
    if (chosen(part, "brush") === "move") walk.start = cell;
    else walk.black = walk.black.includes(cell) ? walk.black.filter((other) => other !== cell) : [...walk.black, cell];
  },
  describe: (/** @type {Walk} */ { black, start, heading }, cell) =>
    (black.includes(cell) ? "black" : "white") + (cell === start ? `, ant facing ${heading}` : ""),
  // A file may leave the steps out, but an empty field is a slip.
  lessonOf: (/** @type {Walk} */ walk) => ({ ...walk, steps: walk.steps ?? 0 }),
}));
