import { change, here, numberAt, param, score, setting, table } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { download, fromBase64 } from "../core/files.js";
import { refreshed } from "../core/history.js";
import { Question } from "../core/question.js";
import { freshId, freshSeed, today } from "../core/records.js";
import { askToKeep, mindHistory } from "../core/reminder.js";
import { read, update } from "../core/store.js";
import { openHands } from "./hands.js";

/**
 * @typedef {object} Odds
 * @property {number[]} score
 * @property {number} seat
 * @property {number[]} shares
 * @property {string[]} chances
 * @property {string} verdict
 * @property {import("../parts/blocks.js").Block[]} details
 *
 * @typedef {object} Standing
 * @property {number[]} scores
 * @property {number[][]} pegs
 * @property {number} dealer
 * @property {boolean} is_under_way
 * @property {number | null} winner
 * @property {number} [skunk]
 * @property {number} [moves] How many of the moves it took to win.
 * @property {Odds | null} odds
 *
 * @typedef {object} Moves A game at a real table.
 * @property {{table: string, target: number, seed: number}} terms
 * @property {string} [date]
 * @property {number} dealer
 * @property {string[]} moves
 * @property {string[]} hands By deal: the keep, the toss and any starter.
 *
 * @typedef {import("../core/records.js").Kept & Moves} Kept
 *
 * @typedef {{id: string, before: string | null}} Current Undo can bring back the game `before`.
 */

/** @type {Question<Standing>} */
export const standing = new Question({ outlasts: true });
/** @type {Question<Odds & {map: number[][]}>} */
export const chances = new Question();
/** @type {Question<{grids: Record<string, (number | null)[][]>, note: string}>} */
export const cribs = new Question();

/** @param {string} id @returns {Kept} */
const emptyGame = (id) => ({
  id,
  kind: "board",
  created: Date.now(),
  date: today(),
  title: "On the board",
  terms: { ...setting(), seed: Number(freshSeed()) },
  dealer: 0,
  moves: [],
  hands: [],
  rows: [],
});

/** @type {{game: Kept | null, hasBefore: boolean, side: number, showsMore: boolean}} */
export const keeping = { game: null, hasBefore: false, side: 0, showsMore: false };
export const printing = {
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  level: "",
  topic: "",
  problems: "",
  large_print: false,
  busy: "",
  error: "",
};

const key = () => `board ${setting().table} ${setting().target}`;

/** @param {{shelf: string, key: string}} change */
export const minds = (change) => change.shelf === "records" || change.key === key();

export const mapScore = () =>
  table()
    .sides.map(() => 0)
    .join("-");

export async function open() {
  const { part } = here();
  if (part === "map") {
    const at = param("score") ? score() : mapScore();
    if (at) chances.ask("chances", { score: at, seat: numberAt("seat") ?? 0, ...setting() });
  } else if (part === "cribs") {
    cribs.ask("cribs", { table: setting().table });
  } else if (part === "hands") {
    openHands();
  } else if (part !== "sheets") {
    if (standing.answer?.scores.length !== table().sides.length) standing.clear();
    showCurrent(await read("settings", key()));
  }
}

/** @param {Current} [current] */
async function showCurrent(current) {
  const game = current && (await read("records", current.id));
  keeping.hasBefore = Boolean(current?.before);
  show(game ?? emptyGame(""));
}

/** @param {Kept} game */
function show(game) {
  keeping.game = game;
  keeping.side = Math.min(keeping.side, table().sides.length - 1);
  return standing.ask("board", { dealer: game.dealer, moves: game.moves, ...setting() });
}

/** It is stored first, so that points are kept even while the server is away. @param {(game: Kept) => Kept} how */
async function alter(how) {
  keeping.showsMore = false;
  askToKeep();
  const [first, at] = [emptyGame(freshId()), key()];
  /** @type {Current} */
  const { id } = await update("settings", at, (old) => old ?? { id: first.id, before: null });
  const game = await update("records", id, (old) => ({
    ...how(old ?? { ...first, id }),
    isStale: true,
  }));
  if (at === key() && (await show(game)) && typeof standing.answer?.winner === "number")
    refreshed(game).then(mindHistory, messageOf);
}

/** @param {string} move */
const add = (move) => alter((game) => ({ ...game, moves: [...game.moves, move] }));

/** @param {number} points */
export const peg = (points) => add(`${keeping.side}+${points}`);
export const nextDeal = () => add("deal");

export async function undo() {
  if (!keeping.game?.moves.length)
    return turnTo((old) => ({ id: old.before ?? old.id, before: null }));
  return alter((game) => {
    const made = Math.min(game.moves.length, standing.answer?.moves ?? Infinity);
    return { ...game, moves: game.moves.slice(0, Math.max(made - 1, 0)) };
  });
}

/** The game in hand stays among the records. */
export function newGame() {
  const { id } = keeping.game ?? {};
  return turnTo((old) => (old.id === id ? { id: freshId(), before: id } : old));
}

/** @param {(old: Current) => Current} how */
const turnTo = async (how) => showCurrent(await update("settings", key(), how));

/** @param {number} dealer */
export const dealFirst = (dealer) => alter((game) => ({ ...game, dealer }));

/** @template {object} T @param {T} part @param {Partial<T>} changes */
export function set(part, changes) {
  Object.assign(part, changes);
  redraw();
}

/** @param {number} mine @param {number} theirs */
export function moveTo(mine, theirs) {
  change({ score: [mine, theirs, ...(chances.answer?.score.slice(2) ?? [])].join("-") });
}

/** @param {string} kind */
export async function print(kind) {
  const { paper, level, topic, problems, large_print } = printing;
  const worksheet = {
    level: level || null,
    topic: topic || null,
    problems: problems ? Number(problems) : null,
    large_print,
    seed: Number(freshSeed()) % 100_000,
  };
  set(printing, { busy: kind, error: "" });
  try {
    const sheet = await ask("sheet", {
      kind,
      paper,
      ...setting(),
      ...(kind === "worksheet" && worksheet),
    });
    download(sheet.name, [fromBase64(sheet.content)], sheet.type);
  } catch (error) {
    printing.error = messageOf(error);
  }
  set(printing, { busy: "" });
}
