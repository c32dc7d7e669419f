// The maker's fields for a task: Find's slip, and the parts that Mend lets a trio change.

import { button } from "./editors.js";
import { byId, find, findAll } from "../shared/page.js";

/** @typedef {{ label: string, now: string, options: Record<string, string> }} Part */
/** @typedef {{ slips?: Record<string, { rule: string, steps: number[] }>, parts?: Record<string, Part> }} Choices */
/** @typedef {{ task?: string, slip?: string, slip_step?: number | string, changes?: Record<string, string[]>, goal?: unknown }} Form */
/** @typedef {(how: (form: Form) => unknown) => void} Change */

const [slip, step] = ["slip", "slip_step"].map((key) => find(`[data-key=${key}]`, HTMLSelectElement));
const newPart = find("[name=part]", HTMLSelectElement);

/** @param {Form} form */
export const hasGoal = ({ task }) => task === "mend" || task === "make";

/**
 * The keys of other tasks wait in the form, in case she goes back to one.
 * @param {Form} lesson
 */
export const withItsTask = ({ slip, slip_step, changes, goal, ...lesson }) => ({
  ...lesson,
  ...(lesson.task === "find" && { slip, slip_step: Number(slip_step) || undefined }),
  ...(hasGoal(lesson) && { goal }),
  ...(lesson.task === "mend" && { changes }),
});

/** @type {(select: HTMLSelectElement, labels: [value: string, text: string][]) => void} Its first option stays. */
const offer = (select, labels) => select.replaceChildren(select.options[0], ...labels.map(([value, text]) => new Option(text, value)));

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(name: string, part: Part, options: string[], change: Change) => HTMLElement} */
function rowOf(name, { label, now, options: known }, options, change) {
  /** @param {string[]} [to] */
  const set = (to) => change(({ changes = {} }) => (to ? (changes[name] = [...new Set(to)]) : delete changes[name]));
  const chips = [...new Set([now, ...options])].filter(Boolean).map((option) => {
    const [text, onclick] = [known[option] ?? option, () => set(options.filter((its) => its !== option))];
    return option === now ? element("b", {}, `${text} (now)`) : button({ textContent: `${text} ✕`, title: "Take this option away", onclick });
  });
  const others = Object.entries(known).filter(([option]) => ![now, ...options].includes(option));
  const isTyped = !Object.keys(known).length;
  const field = /** @type {HTMLInputElement} */ (
    isTyped ? element("input", { size: 8 }) : element("select", {}, new Option("choose", ""), ...others.map(([value, text]) => new Option(text, value)))
  );
  const add = () => field.value.trim() && set([...options, field.value.trim()]);
  field.onkeydown = ({ key }) => void (isTyped && key === "Enter" && add());
  field.oninput = (event) => (event.stopPropagation(), isTyped || add());
  const adding = [element("label", {}, "Or ", field), ...(isTyped ? [button({ textContent: "Add", onclick: add })] : [])];
  const away = button({ textContent: "Take away", onclick: () => set() });
  const row = element("fieldset", { className: "row part" }, element("legend", {}, label), ...chips, ...(isTyped || others.length ? adding : []), away);
  row.dataset.places = JSON.stringify([`changes.${name}`]);
  return row;
}

let listed = "";

/** @type {(form: Form, choices: Choices, change: Change) => void} */
export function showTask(form, { slips = {}, parts = {} }, change) {
  for (const part of findAll("[data-tasks]")) part.hidden = !part.dataset.tasks?.split(" ").includes(form.task ?? "trace");
  offer(slip, Object.entries(slips).map(([name, { rule }]) => [name, rule]));
  offer(step, (slips[form.slip ?? ""]?.steps ?? []).map((n) => [String(n), String(n)]));
  const changes = form.changes ?? {};
  offer(newPart, Object.entries(parts).filter(([name]) => !changes[name]).map(([name, { label }]) => [name, label]));
  newPart.oninput = () => change((its) => (its.changes = { ...its.changes, [newPart.value]: [parts[newPart.value].now] }));
  if (listed === (listed = JSON.stringify([changes, parts]))) return; // or what she is typing would go
  const fields = () => findAll("#changes fieldset").map((row) => row.querySelector("input, select") ?? row.lastElementChild);
  const at = findAll("#changes fieldset").findIndex((row) => row.contains(document.activeElement));
  const rows = Object.entries(changes).map(([name, options]) => rowOf(name, parts[name] ?? { label: name, now: "", options: {} }, options, change));
  byId("changes").replaceChildren(...rows);
  if (at >= 0) /** @type {HTMLElement} */ (fields()[at] ?? newPart).focus();
}
