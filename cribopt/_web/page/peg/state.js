import { change, numberAt, param, score, setting, table, wordsAt } from "../core/address.js";
import { Entry } from "../core/entry.js";
import { Moves } from "../core/moves.js";
import { Question } from "../core/question.js";
import { Rollout } from "../core/rollout.js";

/**
 * @typedef {object} Advice
 * @property {string} card
 * @property {string} verb
 * @property {string} worth
 * @property {Record<string, string>} values
 * @property {string[]} level
 * @property {string[]} lines
 * @property {import("../core/rollout.js").Leaders | null} leaders
 * @property {import("../parts/blocks.js").Block[] | null} reasons
 *
 * @typedef {object} Mine
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {number[] | null} score
 * @property {boolean} is_won
 * @property {number} heels
 * @property {Advice | null} advice
 *
 * @typedef {import("../parts/sequence.js").Play & Mine} Pegging
 */

const EXAMPLE = ["4C", "5H", "5S", "6H"];

/** @type {Question<Pegging>} */
export const pegging = new Question();
/** The same with its reasons, which can take longer. @type {Question<Pegging>} */
export const explained = new Question();
export const rollout = new Rollout("roll_cards");

export const seat = () => numberAt("seat") ?? 0;

const position = () => ({
  keep: wordsAt("cards"),
  toss: wordsAt("toss"),
  starter: wordsAt("starter"),
  seat: seat(),
  score: score(),
  ...setting(),
});

export const moves = new Moves("pegging", position, (answer) => {
  pegging.accept("pegging", { ...position(), played: answer.played }, answer);
});

/** The keep, and then the starter if it is given. */
export const entry = new Entry({
  cards: () => [...wordsAt("cards"), ...wordsAt("starter")],
  size: () => table().kept + 1,
  put: (cards, isSlight) => {
    const { kept } = table();
    const toss = cards.slice(0, kept).join(" ") === param("cards") ? param("toss") : null;
    change(
      { cards: cards.slice(0, kept), starter: cards.slice(kept), toss, played: null },
      isSlight,
    );
  },
  among: ({ keep, starter }) => [...keep, ...starter],
  take: (cards, { toss, seat, score }) => {
    const { kept } = table();
    const given = { toss, seat, score: score?.join("-") ?? param("score") };
    change({ cards: cards.slice(0, kept), starter: cards.slice(kept), played: null, ...given });
  },
});

export const hasKeep = () => wordsAt("cards").length >= table().kept;

/** Until the play begins, the keys are for the keep and the starter. */
export const isUnderWay = () => hasKeep() && Boolean(param("played") || param("begun"));

export async function open() {
  [entry.error, moves.error] = ["", ""];
  explained.clear();
  const asked = { ...position(), played: param("played") };
  rollout.moveTo(asked);
  if (!hasKeep()) return pegging.clear();
  if ((await pegging.ask("pegging", asked)) && pegging.answer?.advice) {
    explained.ask("pegging", { ...asked, explain: true });
  }
}

export const leave = () => rollout.stop();

export const begin = () => change({ begun: 1 }, true);

export const undo = () =>
  param("played") ? moves.make({ undo: true }) : change({ begun: null }, true);

export const showExample = () =>
  change({ cards: EXAMPLE.slice(-table().kept), starter: "2D", begun: 1 });

export const newHand = () =>
  change({ cards: null, toss: null, starter: null, played: null, begun: null, score: null });
