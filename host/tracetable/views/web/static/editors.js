// One editor for each kind of lesson. Each starts from an example, and has `draw` and `lesson`.

const CELLS = [..."7654321"].flatMap((row) => [..."ABCDEFG"].map((column) => column + row));
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };
const TURNS = { north: "^", east: ">", south: "v", west: "<" };
const button = (properties) => Object.assign(document.createElement("button"), { type: "button", ...properties });
const filled = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

/** Lays the board out as buttons, and returns a function that paints them. */
function board(onClick, look) {
  const buttons = CELLS.map((cell) => button({ onclick: () => onClick(cell) }));
  const grid = document.getElementById("grid");
  return () => {
    if (grid.firstChild !== buttons[0]) grid.replaceChildren(...buttons);
    CELLS.forEach((cell, n) => {
      const [className, textContent] = look(cell);
      Object.assign(buttons[n], { className, textContent });
      buttons[n].setAttribute("aria-label", `${cell} ${className} ${textContent}`);
      buttons[n].dataset.cell = cell;
    });
  };
}

function ant(example, fields, changed) {
  const black = new Set(example.black);
  let start = example.start;
  fields.heading.value = example.heading;
  fields.steps.value = example.steps;
  const click = (cell) => {
    if (fields.brush.selectedIndex) start = cell;
    else if (!black.delete(cell)) black.add(cell);
    changed();
  };
  const arrow = (cell) => (cell === start ? `ant${ARROWS[fields.heading.value]}` : "");
  return {
    draw: board(click, (cell) => (black.has(cell) ? ["black", arrow(cell) || "B"] : ["white", arrow(cell)])),
    lesson: () => ({ activity: "ant", start, heading: fields.heading.value, black: [...black], steps: Number(fields.steps.value) }),
  };
}

function flowchart(example, fields) {
  const letters = [..."ABCDE"];
  const names = [...new Set([example.first, ...Object.keys(example.boxes)])];
  const letterOf = (name) => letters[names.indexOf(name)] ?? "stop";
  fields.starts.value = example.starts.join(", ");
  letters.forEach((letter, n) => {
    const box = example.boxes[names[n]] ?? {};
    fields[`says${letter}`].value = box.test ?? box.do ?? "";
    fields[`yes${letter}`].value = letterOf(box.yes);
    fields[`next${letter}`].value = letterOf(box.no ?? box.next);
  });
  const read = (letter) => {
    const [says, yes, next] = ["says", "yes", "next"].map((name) => fields[name + letter].value.trim());
    const isSum = /[-+*×x−–/÷]/i.test(says);
    return says && (isSum ? { do: says, next } : { test: says, yes, no: next });
  };
  return {
    draw() {
      for (const letter of letters) {
        const [yes, next] = ["yes", "next"].map((name) => fields[name + letter].parentNode);
        yes.hidden = !read(letter).test;
        next.hidden = !read(letter);
        next.firstChild.textContent = yes.hidden ? "Then go to " : "If no, go to ";
      }
    },
    lesson: () => ({
      activity: "flowchart",
      starts: fields.starts.value.split(/[\s,;]+/).filter(Boolean).map((n) => (/^\d+$/.test(n) ? Number(n) : n)),
      first: "A",
      boxes: filled(Object.fromEntries(letters.map((letter) => [letter, read(letter)]))),
    }),
  };
}

// What may be set for each thing that a click lays.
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

function garden(example, fields, changed) {
  const plotOf = (symbol) =>
    example.plots[symbol] ?? { type: { ".": "grass", "?": "slot" }[symbol] ?? "road", to: Object.keys(TURNS).find((way) => TURNS[way] === symbol) };
  const plots = new Map([...example.map.replace(/\s/g, "")].map((symbol, n) => [CELLS[n], plotOf(symbol)]));
  const tray = (example.tray ?? []).map(plotOf);
  const cars = new Map(example.cars.map(({ id, goal, ...car }) => [car.start, car]));
  if (example.tray) fields.goal_shape.value = example.cars[0].goal?.shape ?? "";

  const settings = () =>
    (SETTINGS[fields.tool.value] ?? []).filter(
      (name) => name !== "otherwise" || fields.tool.value !== "gate" || fields.fail.value === "redirect",
    );
  const inHand = () => filled({ type: fields.tool.value, ...Object.fromEntries(settings().map((name) => [name, fields[name].value])) });
  const inWords = ({ type, to, shape, colour, laps, target }) =>
    [type === "road" ? "" : type.replace("-", " "), colour, shape, laps, target, ARROWS[to]].filter(Boolean).join(" ");

  function lay(cell) {
    const { type, faces, ...look } = inHand();
    if (type !== "car") plots.set(cell, inHand());
    else if (!cars.delete(cell)) cars.set(cell, { start: cell, heading: faces, ...look });
    if (type === "grass") cars.delete(cell);
    if (cars.has(cell) && plots.get(cell).type === "grass") plots.set(cell, { type: "road" });
    changed();
  }
  const paint = board(lay, (cell) => {
    const plot = plots.get(cell);
    const car = cars.has(cell) ? `car${ARROWS[cars.get(cell).heading]}` : "";
    if (plot.type === "grass") return ["grass", ""];
    return [plot.type === "road" ? "road" : "plot", car || inWords(plot)];
  });
  const toTray = document.getElementById("to-tray");

  return {
    draw() {
      paint();
      toTray.onclick = () => changed(tray.push(inHand()));
      [...fields.tool.options].find((option) => option.value === "slot").disabled = !example.tray;
      if (!example.tray && fields.tool.value === "slot") fields.tool.value = "road";
      for (const label of document.querySelectorAll("#tool [data-for]:not([data-for=tool])")) {
        label.hidden = !settings().includes(label.dataset.for);
      }
      toTray.disabled = ["grass", "car", "slot"].includes(fields.tool.value);
      const tiles = tray.map((plot, n) => button({ textContent: `${inWords(plot) || "road"} ✕`, onclick: () => changed(tray.splice(n, 1)) }));
      document.getElementById("tray").replaceChildren("Tray:", ...tiles);
    },
    lesson() {
      const named = new Map();
      const symbolOf = (plot) => {
        const plain = { grass: ".", slot: "?", road: TURNS[plot.to] ?? "+" }[plot.type];
        const key = JSON.stringify(plot);
        if (!plain && !named.has(key)) named.set(key, LETTERS[named.size]);
        return plain ?? named.get(key);
      };
      const map = CELLS.map((cell) => symbolOf(plots.get(cell)) + (cell[0] === "G" ? "\n" : " ")).join("");
      const goal = filled({ shape: fields.goal_shape.value, colour: fields.goal_colour.value, laps: fields.goal_laps.value });
      return filled({
        activity: "garden",
        map,
        tray: example.tray && tray.map(symbolOf),
        plots: Object.fromEntries([...named].map(([plot, letter]) => [letter, JSON.parse(plot)])),
        cars: [...cars.values()].map((car) => filled({ ...car, goal: example.tray && goal })),
      });
    },
  };
}

export const EDITORS = { ant, flowchart, garden, puzzle: garden };
