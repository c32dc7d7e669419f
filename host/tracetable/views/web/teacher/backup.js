// Refuses a file that is no backup before it is sent, and says when the next page is being prepared.

import { byId, findAll } from "../shared/page.js";

const MEMBERS = ["tracetable-backup.json", "journal.sqlite3"];

/**
 * Whether this file can be a backup: a zip, or part of one that was unzipped.
 * @param {File} file
 */
const mayBeOurs = async (file) => MEMBERS.includes(file.name) || (await file.slice(0, 2).text()) === "PK";

/**
 * Why these cannot be imported, or "" if they may be.
 * @param {HTMLInputElement} input
 */
async function faultIn(input) {
  const files = [...(input.files ?? [])];
  if (input.name === "folder") {
    return files.some((file) => file.name === MEMBERS[0]) ? "" : "This folder is not a TraceTable backup.";
  }
  const verdicts = await Promise.all(files.map(mayBeOurs));
  const wrong = files.find((_, place) => !verdicts[place]);
  return wrong ? `${wrong.name} is not a TraceTable backup. Choose a file that Backup made.` : "";
}

for (const input of /** @type {HTMLInputElement[]} */ (findAll("[type=file]"))) {
  input.addEventListener("change", async () => {
    input.setCustomValidity(await faultIn(input));
    input.reportValidity();
  });
}
for (const form of findAll("form.import")) form.addEventListener("submit", () => (byId("busy").hidden = false));
addEventListener("pageshow", () => (byId("busy").hidden = true));
