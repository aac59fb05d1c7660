import { redraw } from "./drawing.js";

/**
 * @typedef {object} Manner
 * @property {boolean} [isFault]
 * @property {number} [done] The share of a download that has arrived.
 * @property {[string, () => unknown]} [action] A button.
 */

/** What the banner says, by topic. @type {Map<string, Manner & {text: string}>} */
export const notices = new Map();

/** An empty text takes the notice down. @param {string} topic @param {string} text @param {Manner} manner */
export function notify(topic, text, manner = { isFault: true }) {
  if (text) notices.set(topic, { text, ...manner });
  else notices.delete(topic);
  redraw();
}

// In milliseconds. Someone who is tapping briskly must still have time to look up.
const TIME_TO_READ = 4000;
/** When each notice of a single tap went up. @type {Map<string, number>} */
const mentioned = new Map();

/** A notice that goes once the user has moved on. @param {string} topic @param {string} text @param {Manner} manner */
export function mention(topic, text, manner) {
  mentioned.set(topic, performance.now());
  notify(topic, text, manner);
}

/** Whether a notice is up, and may not have been read yet. @param {string} topic */
export const isFresh = (topic) =>
  notices.has(topic) && performance.now() - (mentioned.get(topic) ?? 0) <= TIME_TO_READ;

/** The user has changed the position, or left the screen. @param {boolean} hasLeft */
export function moveOn(hasLeft) {
  for (const topic of mentioned.keys()) {
    if (hasLeft || !isFresh(topic)) notify(topic, "");
  }
}
