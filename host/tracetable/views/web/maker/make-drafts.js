// Drafts, kept in the browser until they are saved or discarded.
//
// A page keeps each under a key of its own, so two tabs never write over each other's.

/**
 * @typedef {object} Work What Undo goes back to.
 * @property {string} editor An activity, or "text".
 * @property {any} form
 * @property {string} [original] The text whose comments are kept.
 * @property {{ name: string, version: string, title?: string }} [saved] The lesson that saving changes.
 */

/**
 * @typedef {object} Draft
 * @property {string} source A kind of lesson, or "edit NAME", or "copy NAME".
 * @property {Work} work
 * @property {string} clean Its form when it was opened or last saved, as JSON.
 * @property {string} [key] Where it is kept, if it is.
 * @property {number} [turn] The latest has the highest.
 */

const PREFIX = "draft ";
const THIS_PAGE = Math.random().toString(36).slice(2);

/** @param {Draft} draft */
export const isChanged = ({ work, clean }) => JSON.stringify(work.form) !== clean;

/**
 * The source under which it is offered again. Once saved, it is an edit of that lesson.
 * @param {Draft} draft
 */
export const homeOf = ({ source, work }) => (work.saved ? `edit ${work.saved.name}` : source);

/** @returns {Draft[]} The latest first. */
export function keptDrafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => b.turn - a.turn);
  } catch (error) {
    console.warn(error);
    return [];
  }
}

/** @param {Draft} draft */
export function forget(draft) {
  if (draft.key) localStorage.removeItem(draft.key);
  delete draft.key;
}

/**
 * @param {Draft} draft
 * @returns {boolean} Whether the browser let it be kept.
 */
export function keep(draft) {
  try {
    const { source, work, clean } = draft;
    const key = `${PREFIX}${THIS_PAGE} ${source}`;
    const turn = (keptDrafts()[0]?.turn ?? 0) + 1;
    if (isChanged(draft)) localStorage.setItem(key, JSON.stringify({ source, work, clean, key, turn }));
    if (draft.key !== key || !isChanged(draft)) forget(draft);
    if (isChanged(draft)) draft.key = key;
    return true;
  } catch (error) {
    console.warn(error);
    return false;
  }
}
