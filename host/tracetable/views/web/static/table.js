// The pupils' page: shows what the table sends, and sends back what is tapped.

import { follow, show } from "./live.js";
import { noteTokens } from "./motion.js";
import { note, withdraw } from "./notes.js";
import { findAll, nearest } from "./page.js";

// Milliseconds. A tap so soon after a question comes was meant for the one before.
const SETTLE = 600;
const DOUBLE_TAP = 400;
/** @type {import("./live.js").Parts} */
const standing = {};
let readyAt = 0;
let settling = 0;
let sent = { press: "", at: 0 };

const handIsUp = () => Boolean(document.querySelector('[data-press="pause"][aria-pressed="true"]'));

export const send = follow((parts) => {
  // After an interlude or the teacher's pause, the question is new and the turn is not.
  const isNew = ["turn", "question"].some((name) => name in parts && name in standing && parts[name] !== standing[name]);
  const slideTokens = noteTokens();
  show(parts);
  if (parts.board) slideTokens();
  document.body.dataset.turn = Object.assign(standing, parts).turn;
  document.querySelector(".scrolls")?.scrollTo(0, 1e6);
  if (isNew) settle();
  if (handIsUp()) withdraw("no-hand");
});

function settle() {
  readyAt = performance.now() + SETTLE;
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE);
  withdraw("unanswered");
}

/** @param {string} press */
async function tap(press) {
  const at = performance.now();
  if (press === sent.press && at - sent.at < DOUBLE_TAP) return; // its first half has the reply
  const raising = press === "pause" && !handIsUp();
  if (at < readyAt) return note(raising ? "no-hand" : "early");
  sent = { press, at };
  const reply = await send({ turn: standing.turn, press });
  if (reply && reply.ack !== "ignored") note(null);
  else if (raising && !handIsUp()) note("no-hand");
  else note(reply ? "ignored" : "unanswered");
}

document.addEventListener("click", (event) => {
  const press = nearest(event, "[data-press]")?.dataset.press;
  if (press) tap(press);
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
