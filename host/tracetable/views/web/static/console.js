// The teacher's console: shows the class, and sends the teacher's orders.

import { follow, show } from "./live.js";
import { find, nearest } from "./page.js";

/** @type {import("./live.js").Parts} */
const parts = {};
const send = follow((news) => {
  // A new list of tables empties the cards, so every part is offered again.
  show(Object.assign(parts, news));
});

/** @param {object} message */
async function order(message) {
  const reply = await send(message);
  if (reply?.ack !== "done") alert(reply?.why ?? "TraceTable did not answer. Check the tables, then try again.");
  else if (!reply.saved) alert("That was done, but it is not saved yet. The notice at the top of this page says what to do.");
}

/** @param {FormDataEntryValue} [table] */
const someoneIsMidGame = (table) => document.querySelector(`${table ? `#table-${table} ` : ""}[data-busy]`);

document.addEventListener("click", (event) => {
  const wish = nearest(event, "[data-do]")?.dataset;
  const question = wish?.sure ?? (someoneIsMidGame() && wish?.sureIfBusy);
  if (wish && (!question || confirm(question))) order({ do: wish.do, table: wish.table, network: wish.network, order: wish.order });
});

const form = find("#set", HTMLFormElement);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wish = Object.fromEntries(new FormData(form));
  const restarts = (wish.lesson || wish.mode) && someoneIsMidGame(wish.table);
  if (restarts && !confirm("A new lesson or mode starts a trio’s game again. Go on? You can undo this.")) return;
  order({ do: "set", ...wish });
});
