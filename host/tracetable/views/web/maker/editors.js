// What the activities' editors share. Each is the editor.js in its activity's folder.

import { find } from "../shared/page.js";

/**
 * An editor works on a form: plain data, which is the lesson's own keys unless it says otherwise.
 * The maker keeps the form, fills in each field that has a `data-key`, and does Undo.
 * @typedef {object} Editor
 * @property {(lesson: any, isExample: boolean) => object} [formOf] It passes on the keys that it does not know.
 * @property {(form: any) => object | Promise<object>} [lessonOf] So does this.
 * @property {(form: any) => void | Promise<void>} [show] Brings the rest of its fields up to date.
 * @property {(form: any, cell: string) => void} [click] Changes the form for a click on the board.
 * @property {(form: any, cell: string) => string} [describe] What is on a cell.
 * @property {(form: any) => boolean} [isPuzzle] A puzzle has no other task.
 */

/**
 * Sets an editor up in its part of the page. Its own buttons change the form through `change`.
 * @typedef {(part: HTMLElement, change: (how: (form: any) => unknown) => void) => Editor} Begin
 */

/**
 * Each editor.js puts itself here, under its activity's name.
 * @type {Map<string, Begin>}
 */
export const EDITORS = new Map();

export const CELLS = [..."7654321"].flatMap((row) => [..."ABCDEFG"].map((column) => column + row));

/** @param {Partial<HTMLButtonElement>} properties */
export const button = (properties) => Object.assign(document.createElement("button"), { type: "button", ...properties });

/** @type {(part: HTMLElement, name: string) => string} */
export const chosen = (part, name) => find(`[name=${name}]:checked`, HTMLInputElement, part).value;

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
