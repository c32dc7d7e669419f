// The lesson maker: turns the form into a lesson, and shows what the server finds in it.

import { EDITORS, filled } from "./editors.js";
import { byId, fieldsOf, find, findAll } from "./page.js";

/**
 * What is kept of each kind of lesson while the teacher looks at another.
 * @typedef {object} Draft
 * @property {string} [activity]
 * @property {import("./editors.js").Editor} [editor] An uploaded or typed lesson has none.
 * @property {string[]} said What was typed in the fields that every lesson has.
 * @property {string} name What it was saved as.
 */

/**
 * What the server found.
 * @typedef {object} Found
 * @property {string} [text]
 * @property {string} [picture]
 * @property {string[]} [faults]
 * @property {string[]} [findings]
 * @property {string[]} [warnings]
 * @property {boolean} [sound]
 * @property {string} [saved]
 */

const SAID = ["title", "story", "hints", "discussion"];
const form = find("#maker", HTMLFormElement);
const save = find("#save", HTMLButtonElement);
const upload = find("[name=upload]", HTMLInputElement);
const field = fieldsOf(form);
const examples = JSON.parse(form.dataset.examples ?? "{}");
/** @type {Record<string, Draft>} */
const drafts = {};
/** @type {Draft} */
let draft;
let asking = new AbortController();
let timer = 0;

function begin() {
  const kind = find("[name=kind]:checked", HTMLInputElement).value;
  for (const part of findAll("[data-kinds]", form)) part.hidden = !part.matches(`[data-kinds~="${kind}"]`);
  if (draft) draft.said = SAID.map((name) => field(name).value);
  draft = drafts[kind] ??= newDraft(kind);
  SAID.forEach((name, n) => (field(name).value = draft.said[n] ?? ""));
  changed();
}

/**
 * @param {string} kind
 * @returns {Draft}
 */
function newDraft(kind) {
  if (kind === "file") return { said: [], name: form.dataset.editing ?? "" };
  const part = find(`[data-activity][data-kinds~="${kind}"]`, HTMLElement);
  const { activity = "" } = part.dataset;
  return { activity, editor: EDITORS.get(activity)?.(examples[kind], part, changed), said: [`My ${kind}`], name: "" };
}

async function changed() {
  save.disabled = true;
  byId("saved").textContent = "";
  asking.abort();
  clearTimeout(timer);
  timer = setTimeout(() => ask("check"), 250);
  try {
    await draft.editor?.draw();
  } catch (error) {
    tellOfSilence(error);
  }
}

/**
 * @param {"check" | "save"} action
 * @param {File} [file]
 */
async function ask(action, file) {
  // An upload may come while the check of what was there before is still to start, or to answer.
  clearTimeout(timer);
  if (file) asking.abort();
  const { signal } = (asking = new AbortController());
  const { activity, editor, name } = draft;
  const said = filled(Object.fromEntries(SAID.map((key) => [key, field(key).value])));
  const slow = setTimeout(() => signal.aborted || byId("findings").replaceChildren("Checking…"), 1000);
  try {
    const lesson = editor && { ...said, activity, ...(await editor.lesson()) };
    const reply = await fetch(`/teacher/make/${action}?over=${encodeURIComponent(name)}`, {
      method: "POST",
      signal,
      headers: { "Content-Type": lesson ? "application/json" : "application/octet-stream" },
      body: lesson ? JSON.stringify(lesson) : file ?? field("text").value,
    });
    /** @type {Found} */
    const found = await reply.json();
    draft.name = file ? "" : found.saved ?? draft.name;
    if (found.text && (file || (lesson && !drafts.file))) field("text").value = found.text;
    tell(found);
  } catch (error) {
    if (!signal.aborted) tellOfSilence(error);
  } finally {
    clearTimeout(slow);
  }
}

/** @param {unknown} error */
function tellOfSilence(error) {
  console.warn(error);
  tell({ faults: ["TraceTable did not answer. Is it still running, and unlocked?"] });
}

/** @param {Found} found */
function tell({ picture, faults = [], findings = [], warnings = [], sound, saved }) {
  if (picture) byId("picture").innerHTML = picture;
  byId("picture").classList.toggle("stale", !picture);
  /** @type {(className: string, mark: string) => (text: string) => HTMLElement} */
  const line = (className, mark) => (text) =>
    Object.assign(document.createElement("p"), { className, textContent: `${mark} ${text}` });
  byId("findings").replaceChildren(
    ...faults.map(line("fault", "✗")),
    ...findings.map(line("note", sound ? "✓" : "✗")),
    ...warnings.map(line("fault", "!")),
  );
  save.disabled = !sound || Boolean(saved);
  if (saved) {
    const teach = Object.assign(document.createElement("button"), { name: "lesson", value: saved, textContent: "Teach it" });
    teach.setAttribute("form", "teach");
    byId("saved").replaceChildren(`Saved as ${saved}. `, teach);
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === upload) ask("check", upload.files?.[0]);
  else if (target instanceof HTMLInputElement && target.name === "kind") begin();
  else changed();
});
form.addEventListener("submit", (event) => event.preventDefault());
save.onclick = () => ask("save");
begin();
