// Makes an ant's walk: a click flips a square, or moves the ant.

import { ARROWS, EDITORS, board } from "/static/editors.js";
import { fieldsOf, find } from "/static/page.js";

/** @typedef {{ start: string, heading: string, black?: string[], steps: number }} Walk */

EDITORS.set("ant", (/** @type {Walk} */ example, part, changed) => {
  const field = fieldsOf(part);
  const brush = find("[name=brush]", HTMLSelectElement, part);
  const black = new Set(example.black);
  let start = example.start;
  field("heading").value = example.heading;
  field("steps").value = String(example.steps);

  /** @param {string} cell */
  function click(cell) {
    if (brush.selectedIndex) start = cell;
    else if (!black.delete(cell)) black.add(cell);
    changed();
  }

  return {
    draw: board(part, click, (cell) => {
      const ant = cell === start ? `ant${ARROWS[field("heading").value]}` : "";
      return black.has(cell) ? ["black", ant || "B"] : ["white", ant];
    }),
    lesson: () => ({ start, heading: field("heading").value, black: [...black], steps: Number(field("steps").value) }),
  };
});
