import { link, numberAt, param, setting } from "../core/address.js";
import { counted } from "../core/dom.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { download, toBase64 } from "../core/files.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { Question } from "../core/question.js";
import { allRecords, freshId, spelling, today } from "../core/records.js";
import { mindHistory, noteExport } from "../core/reminder.js";
import { update } from "../core/store.js";
import { lookAtTables } from "../offline/updates.js";

/** @typedef {import("../core/records.js").Kept} Kept */

const A_PAGE = 10;

/** @type {Question<import("../review/state.js").Review>} */
export const review = new Question();
export const grading = new Grading();

export const history = {
  /** @type {Kept[] | null} */
  records: null,
  /** Where each line of the review is kept. @type {({record: Kept, at: number} | undefined)[]} */
  sources: [],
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

/** Drills are picked to be hard, and would lower the rating. @param {Kept} record */
export const counts = (record) => record.kind !== "drills" || Boolean(param("drills"));

export async function open() {
  if (facts.parts) lookAtTables();
  history.records = await allRecords();
  const records = history.records.filter(counts);
  const all = records.flatMap((record) => record.rows.map((row, at) => ({ record, at, row })));
  const latest = all.slice(-facts.limits.deals);
  const rows = latest.map(({ row }) => row);
  const grades = await grading.grade(rows);
  if (!grades) return;
  const { places, ...graded } = onlyGraded(rows, grades);
  [history.ungraded, history.tooOld] = [rows.length - places.length, all.length - rows.length];
  if (!places.length) return review.clear();
  if (await review.ask("review", graded)) history.sources = places.map((at) => latest[at]);
  redraw();
}

/** @param {import("../review/state.js").Game} game */
export function addressOf({ lines }) {
  const [first, last] = [lines[0], lines.at(-1)].map((line = 0) => history.sources[line - 1]);
  const to = last && last.record === first?.record ? last.at + 1 : null;
  return link("review", { game: first?.record.id, from: first?.at, to });
}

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
      if (file.size <= facts.limits.file) await importFile(file);
      else
        importing.errors.push(
          `${file.name} is over ${facts.limits.file / 1e6} MB. Use cribopt review for it.`,
        );
    } catch (error) {
      const why = error instanceof DOMException ? "It could not be read." : messageOf(error);
      importing.errors.push(`${file.name} was not imported. ${why}`);
    }
  }
  importing.isBusy = false;
  mindHistory();
  open();
}

/** @param {File} file */
async function importFile(file) {
  /** @type {{rows: Kept["rows"], errors: string[], notes: string[]}} */
  const found = await ask("deals", {
    content: await toBase64(file),
    table: setting().table,
    target: numberAt("target"),
  });
  const rows = await newAmong(found.rows);
  const [id, known] = [freshId(), found.rows.length - rows.length];
  if (rows.length)
    await update("records", id, () => ({
      id,
      kind: "import",
      created: Date.now(),
      title: file.name,
      rows,
    }));
  const repeats = known ? ` It also has ${counted(known, "deal")} that you had already.` : "";
  importing.said.push(
    `Imported ${counted(rows.length, "deal")} from ${file.name}.${repeats}`,
    ...(rows.length || !known ? found.notes : []),
  );
  importing.errors.push(...found.errors);
}

/** A log that has grown since its last import adds only its new rows. @param {Kept["rows"]} rows */
async function newAmong(rows) {
  // Rows get a label once there are enough of them to make a game.
  const unlabelled = (/** @type {Kept["rows"][0]} */ row) => spelling({ ...row, game: "" });
  /** @type {Map<string, number>} */
  const copies = new Map();
  for (const key of (await allRecords()).flatMap((record) => record.rows.map(unlabelled))) {
    copies.set(key, (copies.get(key) ?? 0) + 1);
  }
  return rows.filter((row) => {
    const left = copies.get(unlabelled(row)) ?? 0;
    copies.set(unlabelled(row), left - 1);
    return left <= 0;
  });
}

export async function exportAll() {
  const rows = (await allRecords()).filter(counts).flatMap((record) => record.rows);
  const parts = [];
  try {
    for (let at = 0; at < rows.length; at += facts.limits.deals) {
      const { header, lines } = await ask("export", {
        rows: rows.slice(at, at + facts.limits.deals),
      });
      parts.push(at ? lines : header + lines);
    }
    // Excel needs a byte-order mark to read anything but ASCII.
    const mark = parts.some((part) => /[^\p{ASCII}]/u.test(part)) ? "\ufeff" : "";
    download(`cribopt-${today()}.csv`, [mark, ...parts], "text/csv");
    noteExport();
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
