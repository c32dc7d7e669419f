// Makes a track, or with slots a puzzle: a click lays whatever is in hand.

import { CELLS, EDITORS, button, chosen, filled } from "/static/maker/editors.js";
import { hasGoal } from "/static/maker/make-task.js";
import { byId, fieldsOf, find, findAll } from "/static/shared/page.js";

/** @typedef {Record<string, string | number>} Plot Its `type`, and whichever settings it has. */
/** @typedef {{ id?: string, start: string, heading: string, shape: string, colour: string, goal?: object }} Car */
/** @typedef {{ plots: Record<string, Plot>, cars: Car[], task?: string, changes?: Record<string, string[]> }} Shared */
/** @typedef {Shared & { map: string, tray?: string[] }} Garden */
/** @typedef {Shared & { map: Record<string, string>, tray: string[] }} Form Its map has each cell's symbol. */

const [GRASS, ROAD, SLOT] = ".+?";
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUWXYZabcdefghijklmnopqrstuwxyz0123456789àáâãäåæçèéêëìíîïñòóôõöøùúûüýÀÁÂÃÄÅÆÇÈÉÊ"];

/** @type {Record<string, Plot>} */
const PLAIN = {
  [GRASS]: { type: "grass" },
  [SLOT]: { type: "slot" },
  ...Object.fromEntries([..."+-|"].map((symbol) => [symbol, { type: "road" }])),
  ...Object.fromEntries(["north", "east", "south", "west"].map((to, n) => ["^>v<"[n], { type: "road", to }])),
};

/**
 * What each tool does, and what may be set for it.
 * @type {Record<string, [advice: string, ...settings: string[]]>}
 */
const TOOLS = {
  road: ["A car drives straight on. For a corner, choose the way that it leaves by.", "to"],
  grass: ["Grass rubs out what is there, unless a car stands on it."],
  car: ["Click where the car starts. Its look and its way are set below.", "car"],
  finish: ["A car that gets here has finished."],
  gate: ["A gate lets a car through if it has all that you choose here.", "to", "shape", "colour", "laps", "fail", "otherwise"],
  "exit-gate": ["It lets a car out of a loop if it has all that you choose here.", "to", "shape", "colour", "laps", "otherwise"],
  "lap-counter": ["It adds 1 to the laps of each car that passes.", "to"],
  transform: ["It gives a car this shape, this colour, or both.", "to", "shape", "colour"],
  merge: ["Roads join here, and every car leaves the same way.", "to"],
  teleport: ["A car jumps from here to another square.", "to", "target"],
  slot: ["Pupils fill each slot with a tile from the tray. A slot makes the lesson a puzzle."],
  pick: ["Click a square to take up what is on it. Then change it or not, and lay it."],
};

/** @type {(form: Form, symbol: string) => Plot} */
const plotOf = (form, symbol) => form.plots[symbol] ?? PLAIN[symbol];

/** @param {Form} form */
const isPuzzle = (form) => Object.values(form.map).includes(SLOT);

/**
 * In Mend and Make, it holds the spare tiles.
 * @param {Form} form
 */
const hasTray = (form) => isPuzzle(form) || hasGoal(form);

/** @param {Plot} plot */
const inWords = ({ type, to, shape, colour, laps, fail, otherwise, target }) =>
  [colour, shape, laps && `${laps}-lap`, String(type).replace("-", " "), target && `to ${target}`, to && `leaving ${to}`]
    .concat(fail === "bounce" ? "(else back)" : "", otherwise && `(else ${otherwise})`)
    .filter(Boolean)
    .join(" ");

/**
 * The symbol that stands for this plot. A new one gets a letter.
 * @param {Form} form
 * @param {Plot} plot
 */
function symbolFor(form, plot) {
  const known = { ...PLAIN, ...form.plots };
  const symbol = Object.keys(known).find((name) => inWords(known[name]) === inWords(plot));
  if (symbol) return symbol;
  const letter = [String(plot.type)[0].toUpperCase(), ...LETTERS].find((name) => !known[name]) ?? ROAD;
  form.plots[letter] = plot;
  return letter;
}

/** @type {(form: Form, symbol: string) => void} */
function forgetIfUnused(form, symbol) {
  if (![...Object.values(form.map), ...form.tray, ...Object.values(form.changes ?? {}).flat()].includes(symbol)) delete form.plots[symbol];
}

/** @type {(form: Form, cell: string, plot: Plot) => void} */
function lay(form, cell, plot) {
  const old = form.map[cell];
  if (inWords(plotOf(form, old)) === inWords(plot)) return;
  const underACar = form.cars.some(({ start }) => start === cell);
  form.map[cell] = plot.type === "grass" && underACar ? ROAD : symbolFor(form, plot);
  forgetIfUnused(form, old);
}

/** @type {(form: Form, cell: string, n: number) => void} */
function park(form, cell, n) {
  const names = Array.from({ length: form.cars.length + 1 }, (_, more) => `car ${form.cars.length + 1 + more}`);
  const id = names.find((name) => !form.cars.some((car) => car.id === name));
  form.cars[n] ??= { id, start: cell, heading: "east", shape: "circle", colour: "green", goal: { status: "finished" } };
  form.cars[n].start = cell;
  if (form.map[cell] === GRASS) form.map[cell] = ROAD;
}

/** @type {(garden: Garden) => Form} */
const formOf = (garden) => ({
  ...garden,
  map: Object.fromEntries(garden.map.trim().split(/\s+/).map((symbol, n) => [CELLS[n], symbol])),
  tray: garden.tray ?? Object.keys(garden.plots).filter((symbol) => hasGoal(garden) && !garden.map.includes(symbol)),
  cars: garden.cars.map((car) => ({ goal: { status: "finished" }, ...car })),
});

/**
 * With no slot, the tray and the goals wait in the form in case one is laid again.
 * @param {Form} form
 */
function lessonOf(form) {
  const map = CELLS.map((cell) => form.map[cell] + (cell[0] === "G" ? "\n" : " ")).join("");
  if (isPuzzle(form)) return { ...form, map, task: undefined };
  if (hasGoal(form)) return { ...form, map, tray: undefined };
  const plots = Object.entries(form.plots).filter(([symbol]) => map.includes(symbol) || !form.tray.includes(symbol));
  return { ...form, map, tray: undefined, plots: Object.fromEntries(plots), cars: form.cars.map(({ goal, ...car }) => car) };
}

/** @type {(form: Form, cell: string) => string} */
function describe(form, cell) {
  const cars = form.cars.filter(({ start }) => start === cell).map((car) => `${car.colour} ${car.shape} facing ${car.heading}`);
  return [inWords(plotOf(form, form.map[cell])), ...cars].join(", ");
}

EDITORS.set("garden", (part, change) => {
  const field = fieldsOf(part);
  const whichCar = find("[name=car]", HTMLSelectElement, part);
  const carParts = findAll("[data-car]", part);
  const tool = () => chosen(part, "tool");
  const settings = () =>
    TOOLS[tool()].slice(1).filter((name) => name !== "otherwise" || tool() !== "gate" || field("fail").value === "redirect");
  /** @returns {Plot} */
  const inHand = () => filled({ type: tool(), ...Object.fromEntries(settings().map((name) => [name, field(name).value])) });

  /** @param {Plot} plot */
  function takeUp(plot) {
    find(`[name=tool][value=${plot.type}]`, HTMLInputElement, part).checked = true;
    for (const name of TOOLS[plot.type].slice(1)) {
      field(name).value = String(plot[name] ?? { fail: "block", otherwise: "north" }[name] ?? "");
    }
  }

  /** @param {Form} form */
  function showTools(form) {
    byId("advice").textContent = TOOLS[tool()][0];
    for (const label of findAll("#settings [data-for]")) label.hidden = !settings().includes(label.dataset.for ?? "");
    for (const blank of findAll("[name=shape] [value=''], [name=colour] [value='']", part)) blank.textContent = tool() === "transform" ? "no change" : "any";
    byId("to-tray").hidden = !hasTray(form) || ["grass", "car", "slot", "pick"].includes(tool());
    const choices = [...form.cars.map(({ colour, shape }, n) => `car ${n + 1}: ${colour} ${shape}`), "a new car"].slice(0, carParts.length);
    const picked = Math.max(0, Math.min(whichCar.selectedIndex, choices.length - 1));
    whichCar.replaceChildren(...choices.map((text, n) => new Option(text, String(n), false, n === picked)));
  }

  /** @param {Form} form */
  function show(form) {
    showTools(form);
    const tiles = form.tray.map((symbol, n) => {
      const onclick = () => change((/** @type {Form} */ form) => forgetIfUnused(form, form.tray.splice(n, 1)[0]));
      return button({ textContent: `${inWords(plotOf(form, symbol))} ✕`, title: "Take it out of the tray", onclick });
    });
    byId("tray").replaceChildren(isPuzzle(form) ? "Tray:" : "Tray of spare tiles:", ...tiles);
    byId("tray").hidden = !hasTray(form);
    carParts.forEach((element, n) => {
      const car = form.cars[n];
      element.hidden = !car;
      element.dataset.places = JSON.stringify(car ? [car.id] : []);
      find("legend", HTMLElement, element).textContent = `Car ${n + 1}, on ${car?.start}`;
      find("[data-goal]", HTMLElement, element).hidden = !hasTray(form);
      find("[data-remove]", HTMLElement, element).hidden = form.cars.length === 1;
    });
  }

  byId("to-tray").onclick = () => change((/** @type {Form} */ form) => form.tray.push(symbolFor(form, inHand())));
  findAll("[data-remove]", part).forEach((element, n) => (element.onclick = () => change((/** @type {Form} */ form) => form.cars.splice(n, 1))));

  /** @type {(form: Form, cell: string) => void} */
  function click(form, cell) {
    if (tool() === "pick") takeUp(plotOf(form, form.map[cell]));
    else if (tool() === "car") park(form, cell, whichCar.selectedIndex);
    else lay(form, cell, inHand());
  }

  return { formOf, lessonOf, show, click, describe, isPuzzle };
});
