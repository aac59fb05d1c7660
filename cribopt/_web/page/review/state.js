import { link, param, visit } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { messageOf } from "../core/engine.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { history, rowsOf } from "../core/history.js";
import { Question } from "../core/question.js";
import { update } from "../core/store.js";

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
 * @property {string | null} tip
 * @property {import("../core/address.js").Changes | null} position There is none with forgotten cards.
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number[]} lines Those with a score, which go with the chances.
 * @property {boolean} is_graded
 * @property {boolean} is_estimated
 * @property {string} split_note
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
 * @property {{name: string, times: number, points: string, chance: string, size: number, tip: string | null, motif: string | null}[]} habits
 * @property {Mistake[]} errors
 * @property {Game[]} games
 * @property {string} split_key
 * @property {Record<"week" | "month", (Rating & {name: string})[]>} trends
 */

/** @type {Question<Review>} */
export const review = new Question();
export const grading = new Grading();
export const source = {
  /** The record that holds the game. @type {import("../core/records.js").Kept | undefined} */
  record: undefined,
  error: "",
  ungraded: 0,
};

let opened = "";

export const leave = () => grading.abandon();

/** The address has a game's identity, or that of a record with one game. */
export async function open() {
  if (opened !== location.hash) review.clear();
  opened = location.hash;
  const [id, records] = [param("game"), await history().catch((error) => void messageOf(error))];
  if (!records) return;
  const named = records.find((record) => record.id === id && record.kind !== "import");
  const rows = named?.rows ?? rowsOf(records, false).filter((row) => row.game === id);
  const record = named ?? records.find((each) => each.rows.some((row) => row === rows[0]));
  const none = record ? "This game has no finished deal yet." : "That game is not in this browser.";
  Object.assign(source, { record, error: rows.length ? "" : none, ungraded: 0 });
  const grades = rows.length > 0 && (await grading.grade(rows));
  if (grades) {
    const graded = onlyGraded(rows, grades);
    source.ungraded = rows.length - graded.rows.length;
    if (!source.ungraded) review.ask("review", { ...graded, every_error: true });
  }
  redraw();
}

/** @param {string} id */
export async function remove(id) {
  await update("records", id, () => undefined);
  visit(link("progress"), true);
}
