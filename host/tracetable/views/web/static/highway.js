// Draws the long walk that the server worked out. It starts slowly and gathers speed.

const field = document.getElementById("field");
const pen = field.getContext("2d");
const run = document.getElementById("run");
const walk = JSON.parse(field.dataset.walk);
const span = (axis) => [Math.min(...walk.map((at) => at[axis])), Math.max(...walk.map((at) => at[axis]))];
const [[west, east], [south, north]] = [span(0), span(1)];
const size = Math.floor(Math.min(field.width / (east - west + 3), field.height / (north - south + 3)));
const margin = (field.width - size * (east - west)) / 2;
const black = new Set();
let step = 0;
let timer = null;

function advance(steps) {
  for (const [x, y] of walk.slice(step, step + steps)) {
    const wasBlack = black.delete(`${x},${y}`);
    if (!wasBlack) black.add(`${x},${y}`);
    pen.fillStyle = wasBlack ? "#fff" : "#1d2440";
    pen.fillRect(Math.floor(margin) + (x - west) * size, (north - y + 1) * size, size, size);
    step += 1;
  }
  document.getElementById("count").textContent = step.toLocaleString("en");
  document.getElementById("remark").textContent = step > 10300 ? "There is the highway!" : "";
  if (step === walk.length) keepRunning(false);
}

// Five pictures a second keeps every square under three flashes a second.
function keepRunning(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => advance(Math.min(70, 1 + Math.floor(step / 12))), 200) : null;
  run.textContent = on ? "Pause" : step === walk.length ? "Run again" : "Run";
}

run.onclick = () => {
  if (step === walk.length) {
    pen.clearRect(0, 0, field.width, field.height);
    black.clear();
    step = 0;
  }
  keepRunning(!timer);
};
document.getElementById("skip").onclick = () => advance(walk.length);
