// Seats: sends each change as it is made, one after another.

import { byId, findAll, nearest } from "../shared/page.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

let sending = Promise.resolve();

/** @param {Field} field */
const valueOf = (field) => (field instanceof HTMLInputElement && !field.checked ? "" : field.value);

function markThoseSet() {
  for (const field of /** @type {Field[]} */ (findAll(".needs input, .needs select"))) {
    (field.closest("label") ?? field).classList.toggle("is-set", !["", "0"].includes(valueOf(field)));
  }
}

/** @param {Record<string, string>} command */
async function send(command) {
  const sent = fetch("/teacher/seats", { method: "POST", body: new URLSearchParams(command) });
  const reply = await sent.then((response) => response.json()).catch(() => null);
  if (reply?.ack === "done") {
    byId("saved").textContent = reply.saved ? "✓ Saved" : reply.saved === null ? "Set. It will be saved when the import ends." : "Set, but not saved yet. The notice under Class says what to do.";
    return;
  }
  alert(reply?.why ?? "TraceTable did not answer, so that was not set. Try again.");
  location.reload();
}

byId("needs").addEventListener("change", (event) => {
  const field = /** @type {Field} */ (event.target);
  const where = ["class", "table", "seat"].map((name) => nearest(event, `[data-${name}]`)?.dataset);
  const command = Object.assign({ [field.name]: valueOf(field) }, ...where);
  byId("saved").textContent = "";
  markThoseSet();
  sending = sending.then(() => send(command));
});
markThoseSet();
