// Slides the ant, the marker and the cars from where they were to where they are.

const MILLISECONDS_A_CELL = 180;
const PARKING = 250;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const tokens = () => /** @type {SVGElement[]} */ ([...document.querySelectorAll("[data-token]")]);
/** @param {string} place */
const numbers = (place) => place.split(",").map(Number);

/** Call before the board is drawn again. Call what it returns afterwards. */
export function noteTokens() {
  const before = new Map(tokens().map((token) => [token.dataset.token, token.dataset]));
  return () => {
    for (const token of calm.matches ? [] : tokens()) {
      const was = before.get(token.dataset.token);
      const { at = "", trail } = token.dataset;
      if (!was?.at) continue;
      if (trail && trail !== was.trail && trail.startsWith(was.at)) slide(token, trail.trim().split(" "));
      // A car that is put back is lifted, since no road leads that way.
      else if (was.at !== at && !token.querySelector("[data-parked]")) slide(token, [was.at, at]);
    }
  };
}

/**
 * @param {SVGElement} token
 * @param {string[]} places
 */
function slide(token, places) {
  const [, , facing] = numbers(places[places.length - 1]);
  const frames = places.map(numbers).map(([x, y, angle, jumps]) => {
    const shortWayRound = facing + ((angle - facing + 540) % 360) - 180;
    return { transform: `translate(${x}px, ${y}px) rotate(${shortWayRound}deg)`, easing: jumps ? "step-end" : "linear" };
  });
  const cells = document.querySelector("[data-hurry]") ? 0 : frames.length - 1; // the table runs a round quickly
  const duration = Math.max(400, MILLISECONDS_A_CELL * cells);
  // A car keeps to the road until it parks, and only then shows how it stands.
  const car = token.querySelector("[data-parked]");
  const onTheRoad = "translate(0px, 0px) scale(1)";
  const arrives = duration / (duration + PARKING);
  car?.animate({ transform: [onTheRoad, onTheRoad, car.getAttribute("data-parked") ?? onTheRoad], offset: [0, arrives, 1] }, duration + PARKING);
  token.querySelector(".badge")?.animate({ opacity: [0, 0] }, duration);
  token.animate(frames, duration);
}
