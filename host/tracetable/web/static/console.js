// The teacher's console: shows the class, and sends the teacher's orders.

import { follow, show } from "./live.js";

const parts = {};
const send = follow((news) => {
  // A new list of tables empties the cards, so every part is offered again.
  show(Object.assign(parts, news));
});

async function order(message) {
  const reply = await send(message);
  if (reply?.ack !== "done") alert(reply?.why ?? "TraceTable did not answer. Check the tables, then try again.");
}

document.addEventListener("click", (event) => {
  const wish = event.target.closest("[data-do]")?.dataset;
  if (wish && (!wish.sure || confirm(wish.sure))) order({ do: wish.do, table: wish.table });
});

document.getElementById("set").onsubmit = (event) => {
  event.preventDefault();
  order({ do: "set", ...Object.fromEntries(new FormData(event.target)) });
};
