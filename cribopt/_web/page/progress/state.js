import { link, param } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { download } from "../core/files.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { history as allHistory, rowsOf } from "../core/history.js";
import { Question } from "../core/question.js";
import { today } from "../core/records.js";
import { mindHistory, noteExport } from "../core/reminder.js";
import { update, wasWhole } from "../core/store.js";
import { lookAtTables } from "../offline/updates.js";
import { importFile } from "./importing.js";

/** @typedef {import("../core/records.js").Kept} Kept */

const A_PAGE = 10;

/** @type {Question<import("../review/state.js").Review>} */
export const review = new Question();
export const grading = new Grading();

export const history = {
  /** @type {Kept[] | null} */
  records: null,
  /** Whether the store could be read. */
  isWhole: true,
  /** What the review on show was made from. @type {import("../core/grading.js").Graded} */
  graded: { rows: [], grades: [] },
  ungraded: 0,
  tooOld: 0,
  gamesShown: A_PAGE,
};

export const importing = {
  isBusy: false,
  /** @type {string[]} */
  said: [],
  /** @type {string[]} */
  errors: [],
};

export function period() {
  const usual = review.answer?.trends.week.length ? "week" : "month";
  return /** @type {const} */ (["week", "month"]).find((by) => by === param("by")) ?? usual;
}
export const leave = () => grading.abandon();

/** @param {{shelf: string}} change */
export const minds = ({ shelf }) => shelf === "records";

/** @param {Kept[]} records */
export const counting = (records) => rowsOf(records, Boolean(param("drills")));

export async function open() {
  if (facts.parts) lookAtTables();
  const records = await allHistory().catch((error) => void importing.errors.push(messageOf(error)));
  if (!records) return redraw();
  [history.records, history.isWhole] = [records, wasWhole];
  const all = counting(records);
  const rows = all.slice(-facts.limits.deals);
  const grades = await grading.grade(rows);
  if (!grades) return;
  const graded = onlyGraded(rows, grades);
  [history.ungraded, history.tooOld] = [rows.length - graded.rows.length, all.length - rows.length];
  if (!graded.rows.length) return review.clear();
  if (await review.ask("review", graded)) history.graded = graded;
  redraw();
}

/** @param {import("../review/state.js").Game} game */
export const addressOf = ({ id }) => link("review", { game: id });

export function showMore() {
  history.gamesShown += 5 * A_PAGE;
  redraw();
}

/** @param {File[]} files */
export async function importFiles(files) {
  Object.assign(importing, { isBusy: true, said: [], errors: [] });
  redraw();
  for (const file of files) {
    try {
      const tooBig = `${file.name} is over ${facts.limits.file / 1e6} MB. Use cribopt review for it.`;
      const { said, errors } =
        file.size <= facts.limits.file ? await importFile(file) : { said: [], errors: [tooBig] };
      importing.said.push(...said);
      importing.errors.push(...errors);
    } catch (error) {
      const why = error instanceof DOMException ? "It could not be read." : messageOf(error);
      importing.errors.push(`${file.name} was not imported. ${why}`);
    }
  }
  importing.isBusy = false;
  mindHistory();
  open();
}

export async function exportAll() {
  const parts = [];
  try {
    const [time, rows] = [Date.now(), counting(await allHistory())];
    const isWhole = wasWhole;
    history.isWhole = isWhole;
    redraw();
    for (let at = 0; at < rows.length; at += facts.limits.deals) {
      const { header, lines } = await ask("export", {
        rows: rows.slice(at, at + facts.limits.deals),
      });
      parts.push(at ? lines : header + lines);
    }
    // Excel needs a byte-order mark to read anything but ASCII.
    const mark = parts.some((part) => /[^\p{ASCII}]/u.test(part)) ? "\ufeff" : "";
    const name = `cribopt-${today()}${isWhole ? "" : "-this-tab-only"}.csv`;
    download(name, [mark, ...parts], "text/csv", () => isWhole && noteExport(time));
  } catch (error) {
    importing.errors = [`Nothing was exported. ${messageOf(error)}`];
    redraw();
  }
}

/** @param {Kept} record */
export async function remove(record) {
  await update("records", record.id, () => undefined);
  Object.assign(importing, { said: [], errors: [] });
  open();
}
