import { here, param } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { Question } from "../core/question.js";
import { today } from "../core/records.js";
import { askToKeep } from "../core/reminder.js";
import { keep, kept, load } from "./streak.js";

/**
 * @typedef {object} Verdict
 * @property {string[]} best
 * @property {string[]} chosen
 * @property {boolean} is_right
 * @property {import("../parts/blocks.js").Block[]} blocks
 *
 * @typedef {object} Daily
 * @property {string} date
 * @property {string} title
 * @property {string} setting
 * @property {string} task
 * @property {string[]} cards
 * @property {number} size
 * @property {string} link
 * @property {string} message
 * @property {import("./sharing.js").Picture} picture
 * @property {Verdict | null} verdict
 */

/** @type {Question<Daily>} */
export const daily = new Question({ outlasts: true });

/** @type {{date: string, picked: number[], isSending: boolean}} */
export const now = { date: "", picked: [], isSending: false };

/** @param {{shelf: string, key: string}} change */
export const minds = ({ shelf, key }) => shelf === "settings" && key === "daily";

export async function open() {
  const date = param("date") || today();
  if (date !== now.date) {
    Object.assign(now, { date, picked: [] });
    daily.clear();
  }
  await load();
  if (date !== now.date) return;
  const answer = Object.hasOwn(kept.answers, date) ? kept.answers[date] : undefined;
  const { toss, cards } = answer ?? {};
  await daily.ask("daily", { date, toss, cards, explain: Boolean(answer) });
  redraw();
}

// A phone keeps the page open from one day to the next.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && here().screen === "daily" && !now.isSending) open();
});

/** @param {Daily} hand @param {number} place */
export function choose({ size }, place) {
  const { picked } = now;
  now.picked = picked.includes(place)
    ? picked.filter((at) => at !== place)
    : [...picked, place].slice(-size);
  redraw();
}

/** With no toss, the player gives up. @param {string | null} toss */
export async function give(toss) {
  const [{ date }, given] = [now, today()];
  now.isSending = true;
  try {
    const isJudged = await daily.ask("daily", { date, toss, explain: true });
    if (!isJudged || !daily.answer) return;
    askToKeep();
    const cards = daily.answer.cards.join(" ");
    const isRight = Boolean(daily.answer.verdict?.is_right);
    await keep(date, { cards, toss, isRight, given });
    const first = kept.answers[date];
    if (first?.cards === cards && first.toss !== toss) await open();
  } finally {
    now.isSending = false;
    redraw();
  }
}
