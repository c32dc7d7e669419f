// Draws the long walk that the server worked out. It starts slowly and gathers speed.

import { byId, find } from "/static/shared/page.js";

const field = find("#field", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (field.getContext("2d"));
const run = byId("run");
const count = byId("count");
const remark = byId("remark");
/** @type {[x: number, y: number][]} */
const walk = JSON.parse(field.dataset.walk ?? "[]");
/** @param {0 | 1} axis */
const span = (axis) => [Math.min(...walk.map((at) => at[axis])), Math.max(...walk.map((at) => at[axis]))];
const [[west, east], [south, north]] = [span(0), span(1)];
const size = Math.floor(Math.min(field.width / (east - west + 3), field.height / (north - south + 3)));
const margin = (field.width - size * (east - west)) / 2;
const black = new Set();
let step = 0;
let timer = 0;

/** @param {number} steps */
function advance(steps) {
  for (const [x, y] of walk.slice(step, step + steps)) {
    const wasBlack = black.delete(`${x},${y}`);
    if (!wasBlack) black.add(`${x},${y}`);
    pen.fillStyle = wasBlack ? "#fff" : "#1d2440";
    pen.fillRect(Math.floor(margin) + (x - west) * size, (north - y + 1) * size, size, size);
    step += 1;
  }
  count.textContent = (count.dataset.step ?? "").replace("{step}", step.toLocaleString(document.documentElement.lang));
  remark.textContent = step > 10300 ? remark.dataset.highway ?? "" : "";
  if (step === walk.length) keepRunning(false);
}

/**
 * Five pictures a second keeps every square under three flashes a second.
 * @param {boolean} on
 */
function keepRunning(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => advance(Math.min(70, 1 + Math.floor(step / 12))), 200) : 0;
  run.textContent = run.dataset[on ? "pause" : step === walk.length ? "again" : "run"] ?? "";
}

run.onclick = () => {
  if (step === walk.length) {
    pen.clearRect(0, 0, field.width, field.height);
    black.clear();
    step = 0;
  }
  keepRunning(!timer);
};
byId("skip").onclick = () => advance(walk.length);
