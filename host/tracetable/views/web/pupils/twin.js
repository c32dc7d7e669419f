// The twin: lights the lamps from the table's own frames, and sends back its buttons.

import { follow, show } from "../shared/live.js";
import { note } from "./notes.js";
import { byId, findAll, nearest } from "../shared/page.js";

const lamps = findAll("[id^=lamp-]");
const glows = findAll("[id^=glow-]");

const send = follow((parts) => {
  show(parts);
  const lights = parts.lamps?.split(" ");
  if (!lights) return;
  lamps.forEach((lamp, n) => {
    if (lamp.getAttribute("fill") === lights[n]) return; // so that only what has changed is drawn again
    lamp.setAttribute("fill", lights[n]);
    glows[n].setAttribute("color", lights[n]);
  });
});

/** @param {string | undefined} button */
async function press(button) {
  if (!button) return;
  const reply = await send({ button });
  note(reply ? null : "unanswered");
  byId("refused").textContent = reply?.why ?? "";
}

document.addEventListener("click", (event) => press(nearest(event, "[data-button]")?.dataset.button));
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const keyed = findAll("[aria-keyshortcuts]").find((it) => it.getAttribute("aria-keyshortcuts") === event.key.toLowerCase());
  press(keyed?.dataset.button);
});
