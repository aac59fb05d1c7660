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
