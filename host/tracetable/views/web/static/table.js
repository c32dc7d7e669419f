// The pupils' page: shows what the table sends, and sends back what is tapped.

import { follow, show } from "./live.js";
import { noteTokens } from "./motion.js";
import { findAll, nearest } from "./page.js";

// The second half of a double tap would land on the next question's buttons.
const SETTLE = 400;
/** @type {string | null} */
let turn = null;
let readyAt = 0;

export const send = follow((parts) => {
  const slideTokens = noteTokens();
  show(parts);
  if (parts.board) slideTokens();
  if (parts.turn) document.body.dataset.turn = turn = parts.turn;
  document.querySelector(".scrolls")?.scrollTo(0, 1e6);
});

document.addEventListener("click", (event) => {
  const press = nearest(event, "[data-press]")?.dataset.press;
  if (!press || performance.now() < readyAt) return;
  readyAt = performance.now() + SETTLE;
  send({ turn, press });
});

// The arrow keys move along the choices, as a seat's prev and next buttons do.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = findAll("#choices button");
  if (!by || !choices.length || nearest(event, "select, .scrolls")) return;
  const at = choices.findIndex((choice) => choice === document.activeElement);
  choices[at < 0 ? 0 : (at + by + choices.length) % choices.length].focus();
});
