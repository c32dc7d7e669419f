// Makes a flowchart from five lettered boxes. Only the engine knows a test from a sum.

import { EDITORS, askEngine } from "/static/editors.js";
import { fieldsOf, find } from "/static/page.js";

/** @typedef {{ test?: string, yes?: string, no?: string, do?: string, next?: string }} Box */
/** @typedef {{ starts: number[], first: string, boxes: Record<string, Box> }} Chart */

const LETTERS = [..."ABCDE"];

EDITORS.set("flowchart", (/** @type {Chart} */ example, part) => {
  const field = fieldsOf(part);
  const names = [...new Set([example.first, ...Object.keys(example.boxes)])];
  const letterOf = (name = "stop") => LETTERS[names.indexOf(name)] ?? "stop";
  field("starts").value = example.starts.join(", ");
  LETTERS.forEach((letter, n) => {
    const box = example.boxes[names[n]] ?? {};
    field(`says${letter}`).value = box.test ?? box.do ?? "";
    field(`yes${letter}`).value = letterOf(box.yes);
    field(`next${letter}`).value = letterOf(box.no ?? box.next);
    showArrows(letter, box);
  });

  /**
   * A test has two ways out, a sum has one, and an empty box has none.
   * @param {string} letter
   * @param {Box} box
   */
  function showArrows(letter, box = {}) {
    const [yes, next] = ["yes", "next"].map((name) => find(`[data-for=${name}${letter}]`, HTMLElement, part));
    yes.hidden = !box.test;
    next.hidden = !box.test && !box.do;
    next.childNodes[0].textContent = box.test ? "If no, go to " : "Then go to ";
  }

  /** @returns {Promise<Record<string, Box>>} */
  async function boxes() {
    const typed = LETTERS.map((letter) => [letter, field(`says${letter}`).value.trim()]).filter(([, says]) => says);
    /** @type {{ tests: string[] }} */
    const { tests } = await askEngine("flowchart", { says: Object.fromEntries(typed) });
    return Object.fromEntries(
      typed.map(([letter, says]) => {
        const [yes, next] = ["yes", "next"].map((name) => field(name + letter).value);
        return [letter, tests.includes(letter) ? { test: says, yes, no: next } : { do: says, next }];
      }),
    );
  }

  let drawings = 0;
  return {
    async draw() {
      const mine = ++drawings;
      const found = await boxes();
      // The answer to an earlier keystroke may be the last to arrive.
      if (mine === drawings) LETTERS.forEach((letter) => showArrows(letter, found[letter]));
    },
    lesson: async () => ({
      starts: field("starts").value.split(/[\s,;]+/).filter(Boolean).map((n) => (/^\d+$/.test(n) ? Number(n) : n)),
      first: "A",
      boxes: await boxes(),
    }),
  };
});
