import { change, link, numberAt, param, setting, visit } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf, Refusal } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { Grading, onlyGraded } from "../core/grading.js";
import { history, rowsOf } from "../core/history.js";
import { Question } from "../core/question.js";
import { freshSeed, today } from "../core/records.js";
import { askToKeep } from "../core/reminder.js";
import { read, update } from "../core/store.js";

/**
 * @typedef {import("../core/records.js").Row} Row
 *
 * @typedef {import("../core/grading.js").Graded} Graded
 *
 * @typedef {object} Task
 * @property {"toss" | "card" | "claim"} kind
 * @property {string} task
 * @property {string} hint
 * @property {string[]} cards
 * @property {string} [starter]
 * @property {string[]} [legal]
 * @property {number} [size]
 * @property {string} [setting]
 * @property {import("../parts/sequence.js").Play} [play]
 *
 * @typedef {{kind: string, points: number, chance: number}} Loss
 *
 * @typedef {object} Verdict
 * @property {Loss | null} loss
 * @property {boolean} is_right
 * @property {string[]} chosen
 * @property {string[]} best
 * @property {import("../parts/blocks.js").Block[]} blocks
 *
 * @typedef {object} Try
 * @property {string[]} answers
 * @property {boolean[]} marks
 * @property {Loss[]} [losses] A store of format 1 has none.
 * @property {Row | null} row
 *
 * @typedef {object} Tries
 * @property {Try[]} tries By drill.
 * @property {{rows: Row[], grades: string[], size: number}} [pool] The deals with your mistakes.
 *
 * @typedef {import("../core/records.js").Kept & Tries} Run
 */

const NO_MISTAKES =
  "There are no such mistakes to bring back yet. Play a game, or import a log in Progress.";

/** The kind that only lists the motifs. Each of those is a kind too. */
export const MOTIFS = "motifs";

/** @type {Question<{motifs: Record<string, {name: string, tip: string}[]>}>} */
export const motifs = new Question();
/** @type {Question<{tip: string | null, question: Task | null, answered: (Task & Verdict) | null, row: Row | null}>} */
export const drill = new Question();
export const grading = new Grading();

export const now = {
  /** @type {Run | null} */
  run: null,
  /** @type {number[]} */
  picked: [],
  showsHint: false,
  /** The answer whose verdict has been read. @type {unknown} */
  passed: null,
  error: "",
};

export const number = () => numberAt("n") ?? 0;
/** They are kept out of the address, so that a shared link holds the question alone. */
const answers = () => now.run?.tries[number()]?.answers ?? [];
export const size = () => now.run?.pool?.size ?? facts.drills_in_a_run;
export const leave = () => grading.abandon();

/** @param {string} kind @param {string} seed @returns {Run} */
function newRun(kind, seed) {
  const id = ["drills", kind, setting().table, setting().target, param("level"), seed].join(" ");
  return { id, kind: "drills", created: Date.now(), title: "Drills", rows: [], tries: [] };
}

let dealt = "";

export async function open() {
  const address = location.hash;
  Object.assign(now, { picked: [], showsHint: false, error: "" });
  if (!param("kind")) return drill.clear();
  if (param("kind") === MOTIFS) return motifs.ask("drill", { kind: MOTIFS, ...setting(), seed: 0 });
  const fresh = newRun(param("kind"), param("seed"));
  if (dealt !== `${fresh.id} ${number()}`) drill.clear();
  dealt = `${fresh.id} ${number()}`;
  const run = (await read("records", fresh.id)) ?? fresh;
  if (address !== location.hash) return;
  if (param("kind") === "mistakes" && !run.pool) {
    // Each browser has its own mistakes, so an address from elsewhere starts a run of those.
    visit(link("train", { level: param("level") }), true);
    return start("mistakes");
  }
  now.run = run;
  if (number() >= size()) return redraw();
  await askAfter(answers());
}

/** @param {string[]} given */
function askAfter(given) {
  const { rows, grades } = now.run?.pool ?? {};
  const terms = {
    kind: param("kind"),
    ...setting(),
    seed: numberAt("seed") ?? 0,
    level: param("level") || null,
  };
  return drill.ask("drill", { ...terms, number: number(), answers: given, rows, grades });
}

/** Only the first answer to a question counts, whatever another tab does. @param {Run} fresh @param {number} at @param {string[]} given */
async function keep(fresh, at, given) {
  const { answered, row } = drill.answer ?? {};
  if (!answered) return;
  askToKeep();
  now.run = await update("records", fresh.id, (/** @type {Run} */ run = fresh) => {
    /** @type {Omit<Try, "row">} */
    const before = run.tries[at] ?? { answers: [], marks: [] };
    if (before.answers.join() !== given.slice(0, -1).join()) return run;
    const tried = {
      answers: given,
      marks: [...before.marks, answered.is_right],
      losses: [...(before.losses ?? []), ...(answered.loss ? [answered.loss] : [])],
      row: row ? { ...row, date: today() } : null,
    };
    const tries = [...run.tries];
    tries[at] = tried;
    return { ...run, tries, rows: tries.flatMap((each) => (each?.row ? [each.row] : [])) };
  });
}

/** A question stays on show until its answer is stored, so that a reload cannot lose an answer once judged. @type {{task: Task, answer: string, at: string} | undefined} */
let unkept;

const shortSeed = () => String(Number(freshSeed()) % 1_000_000);

/** Of a new run. @param {string} kind */
export const addressOf = (kind) =>
  link("train", { kind, level: param("level"), seed: kind === MOTIFS ? null : shortSeed() });

/** @param {string} kind */
export async function start(kind) {
  if (kind === "mistakes") return drillMistakes();
  visit(addressOf(kind));
}

/** A run of the costliest errors among some deals, or else among all. @param {Graded} [among] */
export async function drillMistakes(among, most = facts.drills_in_a_run) {
  const [seed, level] = [shortSeed(), param("level") || null];
  const run = newRun("mistakes", seed);
  try {
    const graded = among ?? (await gradeEverything());
    if (!graded) return;
    /** @type {number[]} */
    const lines = (await ask("mistakes", { ...graded, level })).lines.slice(0, most);
    if (!lines.length) throw new Refusal(NO_MISTAKES);
    const has = (/** @type {unknown} */ _, /** @type {number} */ at) => lines.includes(at + 1);
    const pool = { rows: graded.rows.filter(has), grades: graded.grades.filter(has) };
    await update("records", run.id, () => ({ ...run, pool: { ...pool, size: lines.length } }));
    visit(link("train", { kind: "mistakes", level, seed }));
  } catch (error) {
    now.error = messageOf(error);
    redraw();
  }
}

async function gradeEverything() {
  const rows = rowsOf(await history(), true).slice(-facts.limits.deals);
  const grades = await grading.grade(rows);
  return grades && onlyGraded(rows, grades);
}

/** @param {string | number} answer */
export async function give(answer) {
  const [{ run }, at, given] = [now, number(), [...answers(), String(answer)]];
  const { task, sent, verdict } = shown();
  if (!run || !task || sent || verdict) return;
  const mine = { task, answer: String(answer), at: dealt };
  unkept = mine;
  try {
    if (await askAfter(given)) await keep(run, at, given);
  } finally {
    if (unkept === mine) {
      unkept = undefined;
      Object.assign(now, { picked: [], showsHint: false });
    }
    redraw();
  }
}

/**
 * The question on show, with an answer that has been `sent`, or with its verdict.
 * @returns {{task?: Task | null, sent?: string, verdict?: Verdict}}
 */
export function shown() {
  if (unkept?.at === dealt) return { task: unkept.task, sent: unkept.answer };
  const { question, answered } = drill.answer ?? {};
  if (answered && now.passed !== answered) return { task: answered, verdict: answered };
  return { task: question };
}

/** @param {Task} task @param {number} place */
export function choose({ kind, cards, size = 1 }, place) {
  const { picked } = now;
  now.picked = picked.includes(place)
    ? picked.filter((at) => at !== place)
    : [...picked, place].slice(-size);
  if (kind === "card") give(cards[place] ?? "");
  redraw();
}

/** @param {Task} task */
export const toss = (task) => give(now.picked.map((place) => task.cards[place]).join(" "));

export function showHint() {
  now.showsHint = true;
  redraw();
}

export function next() {
  if (!drill.answer?.question) return change({ n: number() + 1 });
  now.passed = drill.answer.answered;
  redraw();
}
