// Keeps a page out of sight until its modules have run. A click or a word before then would be lost.
// This one is no module, so that it runs before anything is drawn.

document.documentElement.classList.add("loading");
document.addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  const first = document.querySelector("[autofocus]"); // which could not take the focus while unseen
  if (first instanceof HTMLElement) first.focus();
});
