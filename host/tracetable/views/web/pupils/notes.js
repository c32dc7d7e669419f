// Tells pupils what became of a tap that did not count. The words are in connection.html.

import { findAll } from "../shared/page.js";

const BRIEFLY = 3000; // milliseconds
let fading = 0;

/**
 * Shows that one note, or none.
 * @param {"early" | "ignored" | "unanswered" | "no-hand" | null} name
 */
export function note(name) {
  clearTimeout(fading);
  for (const it of findAll("[data-note]")) it.hidden = it.dataset.note !== name;
  if (name === "early" || name === "ignored") fading = setTimeout(() => note(null), BRIEFLY);
}

/**
 * Takes that note down, if it is the one that is up.
 * @param {"unanswered" | "no-hand"} name
 */
export const withdraw = (name) => findAll(`[data-note="${name}"]`).forEach((it) => (it.hidden = true));
