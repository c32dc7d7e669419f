// What the activities' editors share. Each is the editor.js in its activity's folder.

import { find } from "./page.js";

/**
 * @typedef {object} Editor
 * @property {() => void | Promise<void>} draw Brings its part of the form up to date.
 * @property {() => object | Promise<object>} lesson The keys of a lesson file that are the activity's own.
 */

/**
 * Starts an editor from an example lesson, in its part of the form. It calls `changed` after a click.
 * @typedef {(example: any, part: HTMLElement, changed: () => void) => Editor} Begin
 */

/**
 * Each editor.js puts itself here, under its activity's name.
 * @type {Map<string, Begin>}
 */
export const EDITORS = new Map();

export const CELLS = [..."7654321"].flatMap((row) => [..."ABCDEFG"].map((column) => column + row));

/** @type {Record<string, string>} */
export const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/** @param {Partial<HTMLButtonElement>} properties */
export const button = (properties) => Object.assign(document.createElement("button"), { type: "button", ...properties });

/**
 * Without what was left empty.
 * @template {object} Values
 * @param {Values} values
 */
export const filled = (values) => /** @type {Values} */ (Object.fromEntries(Object.entries(values).filter(([, value]) => value)));

/**
 * What `answer` in the activity's editor.py says to this.
 * @param {string} activity
 * @param {object} question
 */
export async function askEngine(activity, question) {
  const reply = await fetch(`/teacher/make/${activity}/ask`, { method: "POST", body: JSON.stringify(question) });
  return reply.json();
}

// There is one board, which goes to whichever editor is showing.
const grid = Object.assign(document.createElement("div"), { id: "grid" });
grid.setAttribute("role", "group");
grid.setAttribute("aria-label", "Board");

/**
 * Lays the board out as buttons in the part's `data-board`, and returns a function that paints them.
 * @param {HTMLElement} part
 * @param {(cell: string) => void} onClick
 * @param {(cell: string) => [className: string, text: string]} look
 */
export function board(part, onClick, look) {
  const buttons = CELLS.map((cell) => button({ onclick: () => onClick(cell) }));
  return () => {
    if (grid.firstChild !== buttons[0]) {
      grid.replaceChildren(...buttons);
      find("[data-board]", HTMLElement, part).append(grid);
    }
    CELLS.forEach((cell, n) => {
      const [className, textContent] = look(cell);
      Object.assign(buttons[n], { className, textContent });
      buttons[n].setAttribute("aria-label", `${cell} ${className} ${textContent}`);
      buttons[n].dataset.cell = cell;
    });
  };
}
