// Makes a flowchart from five boxes. Only the engine knows a test from a sum.

import { EDITORS, askEngine } from "/static/maker/editors.js";
import { find, findAll } from "/static/shared/page.js";

/** @typedef {{ test?: string, yes?: string, no?: string, do?: string, next?: string, at?: string }} Box */
/** @typedef {{ starts: number[], goal?: number[], first: string, boxes: Record<string, Box> }} Chart */
/** @typedef {{ name: string, says?: string, yes: string, next: string, at?: string }} Row A test's `next` is its no. */
/** @typedef {{ starts?: string, goal?: string, number_line?: number | string, first: string, boxes: Row[] }} Form */

const LETTERS = [..."ABCDE"];

/** @param {Form} form */
const filledIn = (form) => form.boxes.filter(({ says }) => says?.trim());

/**
 * @param {Form} form
 * @returns {Promise<string[]>}
 */
async function testsIn(form) {
  const says = Object.fromEntries(filledIn(form).map(({ name, says }) => [name, says]));
  return (await askEngine("flowchart", { says })).tests;
}

/**
 * A lesson's boxes keep their names. An example's get letters, which fit whatever they come to say.
 * @param {Chart} chart
 * @param {boolean} isExample
 * @returns {Form}
 */
function formOf(chart, isExample) {
  const names = Object.keys(chart.boxes);
  /** @param {string} name */
  const called = (name) => (isExample ? LETTERS[names.indexOf(name)] ?? name : name.length === 1 ? name.toUpperCase() : name);
  const rows = Object.entries(chart.boxes).map(([name, box]) => ({
    name: called(name),
    says: box.test ?? box.do,
    yes: called(box.yes ?? "stop"),
    next: called(box.no ?? box.next ?? "stop"),
    at: box.at,
  }));
  const spare = LETTERS.filter((letter) => !rows.some(({ name }) => name === letter));
  const boxes = [...rows, ...spare.map((name) => ({ name, yes: "stop", next: "stop" }))].slice(0, LETTERS.length);
  return { ...chart, starts: chart.starts.join(", "), goal: chart.goal?.join(", "), first: called(chart.first), boxes };
}

const numbersIn = (typed = "") => typed.split(/[\s,;]+/).filter(Boolean).map((n) => (/^\d{1,9}$/.test(n) ? Number(n) : n));

/** @param {Form} form */
async function lessonOf(form) {
  const tests = await testsIn(form);
  const boxes = filledIn(form).map(({ name, says, yes, next, at }) => [name, tests.includes(name) ? { test: says, yes, no: next, at } : { do: says, next, at }]);
  const [starts, goal] = [numbersIn(form.starts), form.goal?.trim() ? numbersIn(form.goal) : undefined];
  return { ...form, starts, goal, number_line: Number(form.number_line) || undefined, boxes: Object.fromEntries(boxes) };
}

EDITORS.set("flowchart", (part) => {
  const rows = findAll("[data-box]", part);
  let showings = 0;

  /** @param {Form} form */
  async function show(form) {
    for (const arrow of findAll("[data-key=first], [data-box] select", part)) {
      const boxes = form.boxes.map(({ name, says }) => new Option(`${name}: ${says?.trim() || "empty"}`, name));
      arrow.replaceChildren(...boxes, ...(arrow.dataset.key === "first" ? [] : [new Option("stop")]));
    }
    form.boxes.forEach(({ name }, n) => {
      rows[n].dataset.places = JSON.stringify([name, name.toLowerCase(), `boxes.${name}`]);
      const box = name.length === 1 ? `Box ${name}` : `Box “${name}”`;
      find("legend", HTMLElement, rows[n]).textContent = box;
      find("span", HTMLElement, rows[n]).textContent = `${box} says`;
    });
    const mine = ++showings;
    const tests = await testsIn(form);
    if (mine !== showings) return; // the answer to an earlier keystroke may be the last to arrive
    form.boxes.forEach(({ name, says }, n) => {
      const [yes, next] = findAll("[data-for]", rows[n]);
      yes.hidden = !tests.includes(name);
      next.hidden = !says?.trim();
      find("span", HTMLElement, next).textContent = yes.hidden ? "Then go to" : "If no, go to";
    });
  }

  return { formOf, lessonOf, show };
});
