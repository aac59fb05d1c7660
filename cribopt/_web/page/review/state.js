import { numberAt, param } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { Question } from "../core/question.js";
import { read } from "../core/store.js";

/**
 * @typedef {object} Mistake
 * @property {number} line
 * @property {string} kind
 * @property {string} role
 * @property {number[] | null} score
 * @property {string} severity
 * @property {string[]} chosen
 * @property {string[]} best
 * @property {number | null} count
 * @property {string} cost
 * @property {import("../core/address.js").Changes} position
 *
 * @typedef {object} Game
 * @property {number[]} lines
 * @property {string | null} date
 * @property {number | null} result
 * @property {string} title
 * @property {number[]} chances
 * @property {number} errors
 * @property {Record<string, string>} split
 *
 * @typedef {object} Rating
 * @property {string} title
 * @property {number} win_rate
 * @property {string} shown
 * @property {[number, number]} interval
 * @property {number} par
 * @property {boolean} is_early
 * @property {{player: string, win_rate: number}[]} landmarks
 *
 * @typedef {object} Review
 * @property {number} deals
 * @property {string} verdict
 * @property {Rating | null} rating
 * @property {string | null} rating_means
 * @property {string | null} record
 * @property {import("../parts/blocks.js").Block[]} tallies
 * @property {{name: string, times: number, points: string, chance: string, size: number}[]} habits
 * @property {Mistake[]} errors
 * @property {Game[]} games
 * @property {string} split_key
 * @property {Record<"week" | "month", (Rating & {name: string})[]>} trends
 */

/** @type {Question<Review>} */
export const review = new Question();
export const grading = new Grading();
export const source = { title: "", error: "", ungraded: 0, hadMuggins: false };

let opened = "";

export const leave = () => grading.abandon();

export async function open() {
  if (opened !== location.hash) review.clear();
  opened = location.hash;
  const record = await read("records", param("game"));
  const rows = record?.rows.slice(numberAt("from") ?? 0, numberAt("to") ?? undefined) ?? [];
  const none = record ? "This game has no finished deal yet." : "That game is not in this browser.";
  Object.assign(source, { title: record?.title, error: rows.length ? "" : none, ungraded: 0 });
  source.hadMuggins = Boolean(record?.terms?.muggins);
  const grades = rows.length > 0 && (await grading.grade(rows));
  if (grades) {
    const { places, ...graded } = onlyGraded(rows, grades);
    source.ungraded = rows.length - places.length;
    if (!source.ungraded) review.ask("review", graded);
  }
  redraw();
}
