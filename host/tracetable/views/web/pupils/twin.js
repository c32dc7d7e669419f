// The twin: lights the lamps from the table's own frames, and sends back its buttons.

import { follow, show } from "../shared/live.js";
import { note } from "./notes.js";
import { byId, findAll, nearest } from "../shared/page.js";

const lamps = findAll("[id^=lamp-]");

const send = follow((parts) => {
  show(parts);
  const colours = parts.lamps?.split(" ");
  if (colours) lamps.forEach((lamp, n) => lamp.setAttribute("fill", colours[n]));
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
