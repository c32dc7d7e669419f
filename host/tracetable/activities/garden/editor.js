// Makes a track, or a puzzle with a tray: a click lays whatever is in hand.

import { ARROWS, CELLS, EDITORS, board, button, filled } from "/static/editors.js";
import { byId, fieldsOf, find, findAll } from "/static/page.js";

/** @typedef {Record<string, string>} Plot Its `type`, and whichever settings it has. */
/** @typedef {{ start: string, heading: string, id?: string, goal?: { shape?: string } }} Car */
/** @typedef {{ map: string, plots: Record<string, Plot>, cars: Car[], tray?: string[] }} Garden */

/** @type {Record<string, string>} */
const TURNS = { north: "^", east: ">", south: "v", west: "<" };

/**
 * What may be set for each thing that a click lays.
 * @type {Record<string, string[]>}
 */
const SETTINGS = {
  road: ["to"],
  car: ["faces", "shape", "colour"],
  gate: ["to", "shape", "colour", "laps", "fail", "otherwise"],
  "exit-gate": ["to", "shape", "colour", "laps", "otherwise"],
  "lap-counter": ["to"],
  transform: ["to", "shape", "colour"],
  merge: ["to"],
  teleport: ["to", "target"],
};
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUWXYZabcdefghijklmnopqrstuwxyz0123456789";

EDITORS.set("garden", (/** @type {Garden} */ example, part, changed) => {
  const field = fieldsOf(part);
  const tool = find("[name=tool]", HTMLSelectElement, part);
  /** @type {(symbol: string) => Plot} */
  const plotOf = (symbol) =>
    example.plots[symbol] ??
    filled({ type: { ".": "grass", "?": "slot" }[symbol] ?? "road", to: Object.keys(TURNS).find((way) => TURNS[way] === symbol) ?? "" });
  const plots = Object.fromEntries([...example.map.replace(/\s/g, "")].map((symbol, n) => [CELLS[n], plotOf(symbol)]));
  const tray = (example.tray ?? []).map(plotOf);
  const cars = new Map(example.cars.map(({ id, goal, ...car }) => [car.start, car]));
  if (example.tray) field("goal_shape").value = example.cars[0].goal?.shape ?? "";

  const settings = () =>
    (SETTINGS[tool.value] ?? []).filter(
      (name) => name !== "otherwise" || tool.value !== "gate" || field("fail").value === "redirect",
    );
  /** @type {() => Plot} */
  const inHand = () => filled({ type: tool.value, ...Object.fromEntries(settings().map((name) => [name, field(name).value])) });
  /** @param {Plot} plot */
  const inWords = ({ type, to, shape, colour, laps, target }) =>
    [type === "road" ? "" : type.replace("-", " "), colour, shape, laps, target, ARROWS[to]].filter(Boolean).join(" ");

  /** @param {string} cell */
  function lay(cell) {
    const { type, faces, ...look } = inHand();
    if (type !== "car") plots[cell] = inHand();
    else if (!cars.delete(cell)) cars.set(cell, { start: cell, heading: faces, ...look });
    if (type === "grass") cars.delete(cell);
    if (cars.has(cell) && plots[cell].type === "grass") plots[cell] = { type: "road" };
    changed();
  }
  const paint = board(part, lay, (cell) => {
    const plot = plots[cell];
    const car = cars.get(cell);
    if (plot.type === "grass") return ["grass", ""];
    return [plot.type === "road" ? "road" : "plot", car ? `car${ARROWS[car.heading]}` : inWords(plot)];
  });
  const toTray = find("#to-tray", HTMLButtonElement);
  const addToTray = () => {
    tray.push(inHand());
    changed();
  };
  /** @type {(plot: Plot, n: number) => HTMLButtonElement} */
  const tileButton = (plot, n) =>
    button({
      textContent: `${inWords(plot) || "road"} ✕`,
      onclick() {
        tray.splice(n, 1);
        changed();
      },
    });

  return {
    draw() {
      paint();
      toTray.onclick = addToTray;
      for (const option of tool.options) option.disabled = option.value === "slot" && !example.tray;
      if (!example.tray && tool.value === "slot") tool.value = "road";
      for (const label of findAll("#tool [data-for]:not([data-for=tool])")) {
        label.hidden = !settings().includes(label.dataset.for ?? "");
      }
      toTray.disabled = ["grass", "car", "slot"].includes(tool.value);
      byId("tray").replaceChildren("Tray:", ...tray.map(tileButton));
    },
    lesson() {
      /** @type {Map<string, string>} */
      const named = new Map();
      /** @param {Plot} plot */
      const symbolOf = (plot) => {
        const plain = { grass: ".", slot: "?", road: TURNS[plot.to] ?? "+" }[plot.type];
        const key = JSON.stringify(plot);
        if (!plain && !named.has(key)) named.set(key, LETTERS[named.size]);
        return plain ?? named.get(key);
      };
      const map = CELLS.map((cell) => symbolOf(plots[cell]) + (cell[0] === "G" ? "\n" : " ")).join("");
      const goal = filled({ shape: field("goal_shape").value, colour: field("goal_colour").value, laps: field("goal_laps").value });
      return filled({
        map,
        tray: example.tray && tray.map(symbolOf),
        plots: Object.fromEntries([...named].map(([plot, letter]) => [letter, JSON.parse(plot)])),
        cars: [...cars.values()].map((car) => filled({ ...car, goal: example.tray && goal })),
      });
    },
  };
});
