// Says that an import is under way, since the page that tells the result may be minutes in coming.

import { byId, find } from "./page.js";

/** @param {boolean} isBusy */
function show(isBusy) {
  byId("importing").hidden = !isBusy;
  find("#import button", HTMLButtonElement).disabled = isBusy;
}

byId("import").addEventListener("submit", () => show(true));
addEventListener("pageshow", () => show(false));
