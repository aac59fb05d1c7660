import { here, link, numberAt, visit } from "../core/address.js";
import { redraw, reveal } from "../core/drawing.js";
import { facts } from "../core/facts.js";
import { Question } from "../core/question.js";
import { finish, recall } from "./done.js";

/**
 * @typedef {object} Step
 * @property {"number" | "toss" | "card"} kind
 * @property {string} teaching
 * @property {string} setting
 * @property {string} task
 * @property {string} hint
 * @property {{is_right: boolean, is_last: boolean, blocks: import("../parts/blocks.js").Block[]} | null} verdict
 * @property {{pegs: number[][], scores: number[], sides: string[], target: number}} [board]
 * @property {(string | null)[]} [cards]
 * @property {string | null} [starter]
 * @property {string[]} [legal]
 * @property {number} [size]
 * @property {string[]} [best]
 * @property {import("../parts/sequence.js").Play} [play]
 */

/** @type {Question<Step>} */
export const step = new Question();

export const now = {
  /** @type {string[]} */
  answers: [],
  /** @type {number[]} */
  picked: [],
  showsHint: false,
};

export const lesson = () => facts.lessons.find(({ name }) => name === here().part);
export const number = () => numberAt("n") ?? 0;
export const minds = (/** @type {{key: string}} */ { key }) => key === "lessons" && !lesson();

/** @param {string[]} answers */
const askAfter = (answers) => step.ask("lesson", { name: here().part, number: number(), answers });

let place = "";

export function leave() {
  place = "";
}

export function open() {
  recall();
  if (place !== `${here().part} ${number()}`) {
    Object.assign(now, { answers: [], picked: [], showsHint: false });
    step.clear();
    if (place) reveal(".bar", "start");
  }
  place = `${here().part} ${number()}`;
  if (lesson()?.steps) askAfter(now.answers);
}

/** @param {string | number} answer */
export async function give(answer) {
  if (step.isBusy || step.answer?.verdict?.is_last) return;
  const [answers, { name = "", steps = 0 } = {}] = [[...now.answers, String(answer)], lesson()];
  if (!(await askAfter(answers))) return;
  Object.assign(now, { answers, picked: [], showsHint: false });
  if (step.answer?.verdict?.is_last && number() === steps - 1) finish(name);
  redraw();
  reveal(".learn .reply", "nearest");
}

/** @param {Step} asked @param {number} at */
export function choose({ kind, cards = [], size = 1 }, at) {
  if (kind === "card") return give(cards[at] ?? "");
  const { picked } = now;
  now.picked = picked.includes(at)
    ? picked.filter((each) => each !== at)
    : [...picked, at].slice(-size);
  redraw();
}

/** @param {Step} asked */
export const toss = ({ cards = [] }) => give(now.picked.map((at) => cards[at]).join(" "));

export function showHint() {
  now.showsHint = true;
  redraw();
  reveal(".learn .reply", "nearest");
}

/** The next step, or else the next lesson. */
export function next() {
  const at = facts.lessons.findIndex(({ name }) => name === here().part);
  const hasMore = number() + 1 < (lesson()?.steps ?? 0);
  const name = facts.lessons[hasMore ? at : at + 1]?.name;
  visit(link(`learn/${name}`, { n: hasMore ? number() + 1 : null }));
}
