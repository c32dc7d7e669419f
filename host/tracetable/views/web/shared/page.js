// Finds a page's elements, and knows their types.

/**
 * The element that a template promises. It is a fault of ours if it is not there.
 * @template {Element} Found
 * @param {string} selector
 * @param {new () => Found} type
 * @param {ParentNode} within
 * @returns {Found}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * What the event happened to, or the nearest element round it that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const nearest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Returns a function that finds a field by its name, in this part of a form.
 * @param {ParentNode} part
 * @returns {(name: string) => HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
export const fieldsOf = (part) => (name) => /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, HTMLElement, part));
