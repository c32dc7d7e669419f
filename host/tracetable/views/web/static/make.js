// The lesson maker: turns the form into a lesson, and shows what the server finds in it.

import { EDITORS } from "./editors.js";

const form = document.getElementById("maker");
const fields = form.elements;
const examples = JSON.parse(form.dataset.examples);
const byId = (id) => document.getElementById(id);
const SAID = ["title", "story", "hints", "discussion"];
const drafts = {}; // for each kind: its editor, what was typed, and the name that it was saved under
let draft = null;
let editor = null;
let asking = new AbortController();
let timer = null;

function begin() {
  const kind = fields.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) part.hidden = !part.dataset.kinds.includes(kind);
  if (draft) draft.said = SAID.map((name) => fields[name].value);
  draft = drafts[kind] ??= {
    editor: EDITORS[kind]?.(examples[kind], fields, changed),
    said: [`My ${kind}`],
    name: kind === "file" ? form.dataset.editing : "",
  };
  SAID.forEach((name, n) => (fields[name].value = draft.said[n] ?? ""));
  editor = draft.editor;
  changed();
}

function changed() {
  editor?.draw();
  byId("save").disabled = true;
  byId("saved").textContent = "";
  asking.abort();
  clearTimeout(timer);
  timer = setTimeout(() => ask("check"), 250);
}

async function ask(action, file) {
  asking = new AbortController();
  const lesson = editor && { ...Object.fromEntries(SAID.map((name) => [name, fields[name].value]).filter(([, text]) => text)), ...editor.lesson() };
  const request = {
    method: "POST",
    signal: asking.signal,
    headers: { "Content-Type": lesson ? "application/json" : "application/octet-stream" },
    body: lesson ? JSON.stringify(lesson) : file ?? fields.text.value,
  };
  try {
    const found = await (await fetch(`/teacher/make/${action}?over=${encodeURIComponent(draft.name)}`, request)).json();
    draft.name = file ? "" : found.saved ?? draft.name;
    if (found.text && (file || (lesson && !drafts.file))) fields.text.value = found.text;
    tell(found);
  } catch (error) {
    if (error.name !== "AbortError") tell({ faults: ["TraceTable did not answer. Is it still running, and unlocked?"] });
  }
}

function tell({ picture, faults = [], findings = [], warnings = [], sound, saved }) {
  if (picture) byId("picture").innerHTML = picture;
  byId("picture").classList.toggle("stale", !picture);
  const line = (className, mark) => (text) =>
    Object.assign(document.createElement("p"), { className, textContent: `${mark} ${text}` });
  byId("findings").replaceChildren(
    ...faults.map(line("fault", "✗")),
    ...findings.map(line("note", sound ? "✓" : "✗")),
    ...warnings.map(line("fault", "!")),
  );
  byId("save").disabled = !sound || Boolean(saved);
  if (saved) {
    const link = { className: "button", href: `/teacher?lesson=${encodeURIComponent(saved)}`, textContent: "Teach it" };
    byId("saved").replaceChildren(`Saved as ${saved}. `, Object.assign(document.createElement("a"), link));
  }
}

form.oninput = ({ target }) => {
  if (target.name === "kind") begin();
  else if (target.name === "upload") ask("check", target.files[0]);
  else changed();
};
form.onsubmit = (event) => event.preventDefault();
byId("save").onclick = () => ask("save");
begin();
