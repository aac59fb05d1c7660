// The first answer to each daily hand, and the streak that they make.

import { read, update } from "../core/store.js";

/**
 * @typedef {object} Answer
 * @property {string} cards The hand that was asked.
 * @property {string | null} toss None, if the answer was asked for.
 * @property {boolean} isRight
 * @property {string} given The date by the user's clock at the time.
 *
 * @typedef {Record<string, Answer | undefined>} Answers By the hand's date.
 */

/** @type {{answers: Answers}} */
export const kept = { answers: {} };

export async function load() {
  kept.answers = (await read("settings", "daily")) ?? {};
}

/** Only the first answer counts, whatever another tab does. @param {string} date @param {Answer} answer */
export async function keep(date, answer) {
  kept.answers = await update("settings", "daily", (old) => ({ [date]: answer, ...old }));
}

/** Dates are counted in UTC, where every day has 24 hours. @param {string} date @param {number} days */
export const shifted = (date, days) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {string} date */
const counts = (date) => kept.answers[date]?.isRight && kept.answers[date]?.given === date;

/** @param {string} last */
function daysUpTo(last) {
  let days = 0;
  while (counts(shifted(last, -days))) days += 1;
  return days;
}

/** Today's hand may still be to come. After a journey west, so may one that is done. @param {string} today */
export function streak(today) {
  const tomorrow = shifted(today, 1);
  if (counts(tomorrow)) return daysUpTo(tomorrow);
  return daysUpTo(kept.answers[today] ? today : shifted(today, -1));
}

export const longestStreak = () => Math.max(0, ...Object.keys(kept.answers).map(daysUpTo));
