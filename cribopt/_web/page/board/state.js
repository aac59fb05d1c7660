import { change, here, numberAt, param, score, setting, table } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { download, fromBase64 } from "../core/files.js";
import { Question } from "../core/question.js";
import { freshSeed } from "../core/records.js";
import { askToKeep } from "../core/reminder.js";
import { read, update } from "../core/store.js";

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
 * @typedef {object} Kept A game at a real table. Undo can bring back the one `before`.
 * @property {number} dealer
 * @property {string[]} moves
 * @property {Kept | null} [before]
 */

/** @type {Question<Standing>} */
export const standing = new Question({ outlasts: true });
/** @type {Question<Odds & {map: number[][]}>} */
export const chances = new Question();
/** @type {Question<{grids: Record<string, (number | null)[][]>, note: string}>} */
export const cribs = new Question();

/** @type {Kept} */
const NEW = { dealer: 0, moves: [] };

export const keeping = { game: NEW, side: 0, showsMore: false };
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

/** @param {{key: string}} change */
export const minds = (change) => change.key === key();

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
  } else if (part !== "sheets") {
    if (standing.answer?.scores.length !== table().sides.length) standing.clear();
    show((await read("settings", key())) ?? NEW);
  }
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
  show(await update("settings", key(), (old) => how(old ?? NEW)));
}

/** @param {string} move */
const add = (move) => alter((game) => ({ ...game, moves: [...game.moves, move] }));

/** @param {number} points */
export const peg = (points) => add(`${keeping.side}+${points}`);
export const nextDeal = () => add("deal");
export const undo = () =>
  alter((game) => {
    const made = Math.min(game.moves.length, standing.answer?.moves ?? Infinity);
    return made ? { ...game, moves: game.moves.slice(0, made - 1) } : (game.before ?? game);
  });
export const newGame = () => alter((game) => ({ ...NEW, before: { ...game, before: null } }));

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
