// Keeps a page's parts as the server draws them, through sleep, lost Wi-Fi and restarts.

import { byId, findAll } from "./page.js";

/** @typedef {Record<string, string>} Parts The HTML for each element, by its id. */
/** @typedef {{ ack: string, why?: string }} Acknowledgement */

const PATIENCE = 6000; // milliseconds to wait for an acknowledgement before dialling again

/**
 * Returns `send(message)`, which gives the acknowledgement, or null if there was none.
 * @param {(parts: Parts) => void} onParts
 * @returns {(message: object) => Promise<Acknowledgement | null>}
 */
export function follow(onParts) {
  const offline = byId("offline");
  /** @type {((reply: Acknowledgement | null) => void)[]} */
  const waiting = [];
  /** @type {WebSocket} */
  let socket;

  function dial() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    waiting.splice(0).forEach((settle) => settle(null));
    socket = new WebSocket(`ws://${location.host}${location.pathname}/live${location.search}`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      offline.hidden = true;
      if (message.parts) onParts(message.parts);
      else waiting.shift()?.(message);
    };
    socket.onclose = () => {
      offline.hidden = false;
      setTimeout(dialOrSignIn, 1000);
    };
  }

  async function dialOrSignIn() {
    const reply = await fetch(location.href).catch(() => null);
    if (reply && [401, 404].includes(reply.status)) location.reload();
    else dial();
  }

  // A tablet that wakes up may hold a connection that is long dead.
  document.addEventListener("visibilitychange", () => document.hidden || dial());
  dial();

  return (message) =>
    new Promise((resolve) => {
      if (socket.readyState !== WebSocket.OPEN) return resolve(null);
      const timer = setTimeout(dial, PATIENCE);
      waiting.push((reply) => {
        clearTimeout(timer);
        resolve(reply);
      });
      socket.send(JSON.stringify(message));
    });
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Puts each part in the element that has its name, and keeps the keyboard's place.
 * @param {Parts} parts
 */
export function show(parts) {
  for (const [name, html] of Object.entries(parts)) {
    const element = document.getElementById(name);
    if (!element || shown.get(element) === html) continue;
    const controls = () => findAll("button, a", element);
    const place = controls().findIndex((control) => control === document.activeElement);
    element.innerHTML = html;
    shown.set(element, html);
    if (place >= 0) (controls()[name === "choices" ? 0 : place] || controls()[0])?.focus({ preventScroll: true });
  }
}
