// While puzzles are being checked, keeps the page's list of lessons up to date.

import { byId, find } from "../shared/page.js";

const PACE = 1000;
const list = byId("listed");
let shown = list.dataset.lessons;

async function refresh() {
  const html = await (await fetch(location.href)).text();
  const fresh = find("#listed", HTMLElement, new DOMParser().parseFromString(html, "text/html"));
  const picked = list instanceof HTMLSelectElement && list.value;
  list.innerHTML = fresh.innerHTML;
  if (picked) list.value = picked;
}

async function look() {
  try {
    const { listed, checking } = await (await fetch("/teacher/lessons/listed")).json();
    const now = [...listed, ...checking.map((/** @type {string} */ name) => `${name}?`)].join("/");
    if (now !== shown) await refresh();
    shown = now;
    if (!checking.length) return;
  } catch (error) {
    console.warn(error);
  }
  setTimeout(look, PACE);
}

look();
