// Whom to play. Python chooses, from the grades of the latest deals.

import { setting } from "../core/address.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { rowsOf } from "../core/history.js";
import { Question } from "../core/question.js";

// Recent form counts, and these are soon graded.
const LATEST = 40;

/** @type {Question<{against: string, words: string}>} */
export const suggestion = new Question();
const grading = new Grading();
let underWay = Promise.resolve();

/** @param {import("../core/records.js").Kept[]} records */
export function suggestFrom(records) {
  underWay = ask(rowsOf(records, false).slice(-LATEST));
}

/** @param {import("../core/records.js").Row[]} rows */
async function ask(rows) {
  const grades = await grading.grade(rows);
  const game = { table: setting().table, seed: 0, action: "suggest" };
  if (grades) await suggestion.ask("game", { ...game, ...onlyGraded(rows, grades) });
}

/** Make do with the deals that have been graded so far. */
export async function suggestedNow() {
  grading.stop();
  await underWay;
  return suggestion.answer?.against;
}

export const stopSuggesting = () => grading.abandon();
