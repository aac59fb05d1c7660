import { change, link, numberAt, param, score, setting, table, wordsAt } from "../core/address.js";
import { reveal } from "../core/drawing.js";
import { Entry } from "../core/entry.js";
import { mention } from "../core/notices.js";
import { Question } from "../core/question.js";
import { Rollout } from "../core/rollout.js";

/**
 * @typedef {object} Toss
 * @property {string[]} toss
 * @property {string[]} keep
 * @property {string | null} lead
 * @property {string[]} figures One for each of the role's columns.
 * @property {number} behind
 * @property {boolean} is_level
 *
 * @typedef {object} Role
 * @property {string} role
 * @property {number[]} seats
 * @property {string} title
 * @property {string} worth
 * @property {string[]} columns
 * @property {string} ordered_by One of the columns.
 * @property {string[]} notes
 * @property {string[]} lines
 * @property {import("../core/rollout.js").Leaders | null} leaders
 * @property {[Toss, ...Toss[]]} rows
 *
 * @typedef {{chances: number[], mean: string}} Spread
 *
 * @typedef {object} Why
 * @property {import("../parts/blocks.js").Block[]} reasons
 * @property {import("../parts/blocks.js").Block[]} details
 * @property {{rank: string, left: number, least: number, most: number, win: string | null}[]} cuts
 * @property {Spread} hand
 * @property {Spread} crib
 */

const EXAMPLE = ["5H", "5S", "JD", "4C", "6H", "KS"];
const BEFORE_THE_CUT =
  "You toss before the cut, so the starter is left out. Give it on Peg or Count.";

/** @type {Question<{roles: Role[], notes: string[]}>} */
export const advice = new Question();
/** @type {Question<Why>} */
export const why = new Question();
export const rollout = new Rollout("roll_tosses");

export const entry = new Entry({
  cards: () => wordsAt("cards"),
  size: () => table().dealt,
  put: (cards, isSlight) => change({ cards, toss: null }, isSlight),
  among: (reading) => reading.cards,
  take: (cards, { toss, starter, seat, score }) => {
    change({ cards, toss, seat, score: score?.join("-") ?? param("score") });
    if (starter.length) mention("cut", BEFORE_THE_CUT, {});
  },
});

let explained = "";
let isHere = false;

export function leave() {
  isHere = false;
  rollout.stop();
}

export async function open() {
  const hasArrived = !isHere;
  [entry.error, isHere] = ["", true];
  const position = { cards: entry.cards, seat: numberAt("seat"), score: score(), ...setting() };
  if (location.hash !== explained) why.clear();
  explained = location.hash;
  // A rollout of other cards stops at once, and the role is sure only once there is advice.
  const followRole = () => rollout.moveTo({ ...position, role: shownRole()?.role });
  followRole();
  if (!entry.isFull) return advice.clear();
  if (!(await advice.ask("toss", position))) return;
  followRole();
  if (param("toss")) {
    await why.ask("why", { ...position, role: shownRole()?.role, toss: param("toss") });
    if (hasArrived) reveal(".toss-row[aria-expanded=true]", "start");
  }
}

export const showExample = () => change({ cards: EXAMPLE.slice(0, table().dealt) });

/** The role whose tosses are listed. */
export function shownRole() {
  const roles = advice.answer?.roles ?? [];
  return roles.find(({ role }) => role === param("role")) ?? roles[0];
}

/** @param {string} role */
export const showRole = (role) => change({ role }, true);

/** @param {Toss} row */
export const isOpen = (row) => row.toss.toSorted().join() === wordsAt("toss").sort().join();

/** @param {Toss} row */
export const toggleToss = (row) => change({ toss: isOpen(row) ? null : row.toss }, true);

/** @param {Role} role @param {Toss} row */
export const peggingOf = (role, row) =>
  link("peg", {
    cards: row.keep,
    toss: row.toss,
    seat: role.seats.at(role.role === "dealer" ? -1 : 0),
    score: score(),
  });

export const gameFromHere = () =>
  link("play", { cards: entry.cards, seat: numberAt("seat"), score: score() });
