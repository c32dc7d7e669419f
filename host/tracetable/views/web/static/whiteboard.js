// The whiteboard is the pupils' page with a lesson picker, and it can play by itself.

import { send } from "./table.js";

const PACE = 1800;
const form = document.getElementById("show");
const toggle = document.getElementById("by-itself");
let timer = null;

function playByItself(on) {
  clearInterval(timer);
  toggle.setAttribute("aria-pressed", on);
  timer = on ? setInterval(step, PACE) : null;
  if (on) step();
}

async function step() {
  const reply = await send({ by_itself: true });
  if (reply?.ack === "finished") playByItself(false);
}

toggle.onclick = () => playByItself(!timer);
form.onchange = form.onsubmit = (event) => {
  event.preventDefault();
  send(Object.fromEntries(new FormData(form)));
};
