// Replays a finished run, with the line that has just run lit in the blocks and in the Python.

import { noteTokens } from "./motion.js";
import { byId, find, findAll } from "../shared/page.js";

/** @typedef {Record<"line" | "board" | "asked" | "answer" | "summary", string> & { result: string[] }} Moment */

// Milliseconds. No two pictures come closer than BETWEEN, which is the pages' flash limit.
const PACE = 1300;
const BETWEEN = 200;
const slider = find("#moment", HTMLInputElement);
const play = byId("play");
let shown = -1;
let askedAt = -Infinity;

const isPlaying = () => play.getAttribute("aria-pressed") === "true";
/** @param {boolean} on */
const setPlaying = (on) => play.setAttribute("aria-pressed", String(on));

/** @param {Moment} moment */
function show(moment) {
  const slideTokens = noteTokens();
  byId("board").innerHTML = moment.board;
  slideTokens();
  for (const name of /** @type {const} */ (["asked", "answer", "summary"])) byId(name).textContent = moment[name];
  byId("result").replaceChildren(...moment.result.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  for (const line of findAll("[data-line]")) {
    if (line.dataset.line === moment.line) light(line);
    else line.removeAttribute("aria-current");
  }
}

/**
 * Only its own listing scrolls to it, so that the board stays in sight.
 * @param {HTMLElement} line
 */
function light(line) {
  line.setAttribute("aria-current", "step");
  const listing = line.closest(".listing");
  if (!listing) return;
  const [its, room] = [line.getBoundingClientRect(), listing.getBoundingClientRect()];
  if (its.top < room.top || its.bottom > room.bottom) listing.scrollBy(0, its.top - room.top - room.height / 2);
}

// It asks again even at rest, so that the code goes as soon as the trio is playing once more.
async function catchUp() {
  const wanted = slider.valueAsNumber;
  askedAt = performance.now();
  const reply = await fetch(`${byId("replay").dataset.here}&at=${wanted}`).catch(() => null);
  if (reply && [401, 404, 409].includes(reply.status)) return location.replace(find("#back", HTMLAnchorElement).href);
  const moment = reply?.ok && (await reply.json().catch(() => null));
  byId("offline").hidden = Boolean(moment);
  if (moment && wanted !== shown) show(moment);
  if (moment) shown = wanted;
}

async function tick() {
  const isDue = performance.now() - askedAt > PACE;
  const isAtRest = shown === slider.valueAsNumber;
  if (isDue && isAtRest && isPlaying() && !document.getAnimations().length) slider.stepUp();
  if (slider.value === slider.max) setPlaying(false);
  if (isDue || shown !== slider.valueAsNumber) await catchUp();
  setTimeout(tick, BETWEEN);
}

/** @param {number} lines */
function move(lines) {
  setPlaying(false);
  slider.valueAsNumber += lines;
}

byId("earlier").onclick = () => move(-1);
byId("later").onclick = () => move(1);
slider.oninput = () => setPlaying(false);
play.onclick = () => {
  if (slider.value === slider.max) slider.value = "0";
  setPlaying(!isPlaying());
};
// A presenter's clicker sends Page Up and Page Down.
document.addEventListener("keydown", (event) => {
  const lines = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (!lines || event.altKey || event.metaKey || document.activeElement?.matches("input, .listing")) return;
  event.preventDefault();
  move(lines);
});
tick();
