import { change, numberAt, param, score, setting, table, wordsAt } from "../core/address.js";
import { Entry } from "../core/entry.js";
import { hasMoves, MINE, Moves, takeBack, tap } from "../core/moves.js";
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
 * @property {string | null} ending Who has won, if the pegging ends the game.
 * @property {number} heels
 * @property {Advice | null} advice
 *
 * @typedef {import("../core/moves.js").Play & Mine} Pegging
 */

const EXAMPLE = ["4C", "5H", "5S", "6H"];

/** @type {Moves<Pegging>} */
export const pegging = new Moves("pegging");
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

/** The keep, and then the starter if it is given. Correcting either leaves the play as it is. */
export const entry = new Entry({
  cards: () => [...wordsAt("cards"), ...wordsAt("starter")],
  size: () => table().kept + 1,
  put: (cards, isSlight) => change(partsOf(cards), isSlight),
  among: ({ keep, starter }) => [...keep, ...starter],
  take: (cards, { toss, seat: given, score }) => {
    const parts = partsOf(cards);
    const isSameDeal = parts.cards.join(" ") === param("cards") && (given ?? 0) === seat();
    change({
      ...parts,
      ...(!isSameDeal && { played: null, taps: null }),
      toss: toss ?? parts.toss,
      seat: given,
      score: score?.join("-") ?? param("score"),
    });
  },
});

/** @param {string[]} cards */
function partsOf(cards) {
  const [keep, starter] = [cards.slice(0, table().kept), cards.slice(table().kept)];
  return { cards: keep, starter, toss: keep.join(" ") === param("cards") ? param("toss") : null };
}

export const hasKeep = () => wordsAt("cards").length >= table().kept;

/** Until the play begins, and while you `edit` them, the keys are for the keep and the starter. */
export const isUnderWay = () =>
  hasKeep() && !param("edit") && (hasMoves() || Boolean(param("begun")));

/** Your cards that have been laid, or tapped in your hand. */
function laid() {
  const moves = pegging.standing?.counts.flat().filter((move) => move.seat === seat()) ?? [];
  const tapped = wordsAt("taps").filter((tap) => tap.endsWith(MINE));
  return [...moves.flatMap((move) => move.card ?? []), ...tapped.map((tap) => tap.slice(0, -1))];
}

/** Of two cards with no suit, the address does not say which was tapped. @type {number[]} */
let emptied = [];

/** Your keep with a gap for each card that is laid, so that the others stay where they are. */
export function held() {
  /** @type {(string | null)[]} */
  const places = [...wordsAt("cards")];
  const order = [...emptied, ...places.keys()];
  for (const name of laid()) {
    // Either the keep or the play may leave out a suit.
    const at =
      order.find((place) => places[place] === name) ??
      order.find((place) => places[place]?.[0] === name[0]);
    if (at !== undefined) places[at] = null;
  }
  return places;
}

/** @param {number} place */
export function lay(place) {
  const cards = held();
  emptied = [...new Set([...emptied, ...cards.keys()])].filter((at) => cards[at] === null);
  emptied.push(place);
  tap(wordsAt("cards")[place] + MINE);
}

export async function open() {
  entry.error = "";
  explained.clear();
  const asked = { ...position(), played: param("played") };
  rollout.moveTo(asked);
  if (!hasKeep()) return pegging.clear();
  if ((await pegging.open(position())) && pegging.answer?.advice) {
    explained.ask("pegging", { ...asked, explain: true });
  }
}

export const leave = () => rollout.stop();

export const begin = () => change({ begun: 1, edit: null }, true);

export const edit = () => change({ edit: 1 }, true);

export function undo() {
  change({ begun: hasMoves() ? 1 : null }, true);
  if (hasMoves()) takeBack();
}

export const showExample = () =>
  change({ cards: EXAMPLE.slice(-table().kept), starter: "2D", begun: 1, edit: null });
