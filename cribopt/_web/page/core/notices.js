import { redraw } from "./drawing.js";

/** What the banner says, by topic. @type {Map<string, {text: string, isFault: boolean}>} */
export const notices = new Map();

/** An empty text takes the notice down. @param {string} topic @param {string} text */
export function notify(topic, text, isFault = true) {
  if (text) notices.set(topic, { text, isFault });
  else notices.delete(topic);
  redraw();
}
