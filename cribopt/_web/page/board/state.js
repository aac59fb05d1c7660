import { change, here, numberAt, param, score, setting, table } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { download, fromBase64 } from "../core/files.js";
import { refreshed } from "../core/history.js";
import { Question } from "../core/question.js";
import { allRecords, freshId, freshSeed, today } from "../core/records.js";
import { askToKeep, mindHistory } from "../core/reminder.js";
import { read, update } from "../core/store.js";
import { openHands } from "./hands.js";

/**
 * @typedef {object} Odds Only those before a deal have a score, a seat and the rest.
 * @property {number[]} shares
 * @property {string[]} chances
 * @property {import("../parts/blocks.js").Block[]} lines
 * @property {number[]} [score]
 * @property {number} [seat]
 * @property {import("../parts/blocks.js").Block[]} [standing]
 * @property {import("../parts/blocks.js").Block[]} [details]
 *
 * @typedef {object} WinMap The first two go by your score, and then the next side's.
 * @property {number[][]} map
 * @property {string[]} zones `p` to press, `d` to defend, or a space.
 * @property {number[]} holes Those to deal from.
 * @property {number} dealer The side that deals, from yours.
 *
 * @typedef {Required<Odds> & WinMap} Mapped
 *
 * @typedef {object} Standing
 * @property {number[]} scores
 * @property {number[][]} pegs
 * @property {string[]} players From you round to the left.
 * @property {number} dealer One of the players.
 * @property {number | null} winner
 * @property {number} [skunk]
 * @property {number} [moves] How many of the moves it took to win.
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
/** @type {Question<{odds: Odds | null}>} */
export const outlook = new Question();
/** @type {Question<Mapped>} */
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

export const keeping = {
  /** @type {Kept | null} */
  game: null,
  /** The other games at this table that have not ended, latest first. @type {Kept[]} */
  left: [],
  hasBefore: false,
  side: 0,
  showsMore: false,
};
export const printing = {
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  level: "",
  topic: "",
  problems: "",
  large_print: false,
  busy: "",
  error: "",
};

const key = ({ table, target } = setting()) => `board ${table} ${target}`;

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
    const { terms } = keeping.game ?? {};
    if (!terms || key(terms) !== key()) {
      Object.assign(keeping, { game: null, left: [], hasBefore: false });
      keeping.side = Math.min(keeping.side, table().sides.length - 1);
      standing.clear();
      outlook.clear();
    }
    inTurn(async (at) => showCurrent(at, await read("settings", at)));
  }
}

let queue = Promise.resolve();

/** Quick taps wait their turn at the store, though never for Python. @param {(at: string) => Promise<unknown>} work It is given the key of the table. */
function inTurn(work) {
  const at = key();
  queue = queue.then(() => work(at)).then(redraw, reportError);
}

/** @param {string} at @param {Current} [current] */
async function showCurrent(at, current) {
  const game = current && (await read("records", current.id));
  if (at !== key()) return;
  keeping.hasBefore = Boolean(current?.before);
  keeping.left = keeping.left.filter(({ id }) => id !== current?.id);
  show(game ?? emptyGame(""));
  findGamesLeft(at, current?.id).catch(messageOf);
}

/** Only Python knows whether a game has ended. @param {string} at @param {string} [current] */
async function findGamesLeft(at, current = "") {
  const others = /** @type {Kept[]} */ (await allRecords()).filter(
    (each) => each.kind === "board" && key(each.terms) === at && each.id !== current,
  );
  const games = await Promise.all(others.map(refreshed));
  if (at !== key()) return;
  keeping.left = games
    .filter(({ id, moves, result }) => id !== keeping.game?.id && moves.length && !result)
    .reverse();
  redraw();
}

/** @param {Kept} game */
async function show(game) {
  keeping.game = game;
  const position = { dealer: game.dealer, moves: game.moves, ...setting() };
  if (!(await standing.ask("board", position))) return standing.isStale && outlook.clear();
  outlook.ask("board_odds", position);
  if (ending() && game.isStale) refreshed(game).then(mindHistory, messageOf);
}

/** How the game stands if it has been won. An answer from before the last tap does not count. */
export function ending() {
  const { answer, isBusy, isStale } = standing;
  return typeof answer?.winner === "number" && !isBusy && !isStale ? answer : null;
}

/** It is stored first, so that points are kept even while the server is away. @param {(game: Kept) => Kept} how */
function alter(how) {
  askToKeep();
  const first = emptyGame(freshId());
  inTurn(async (at) => {
    /** @type {Current} */
    const { id } = await update("settings", at, (old) => old ?? { id: first.id, before: null });
    const game = await update("records", id, (old) => ({
      ...how(old ?? { ...first, id }),
      isStale: true,
    }));
    if (at === key()) show(game);
  });
}

/** Whether its last deal has points. @param {Kept | null} game */
export const isUnderWay = (game) => Boolean(game?.moves.at(-1)?.includes("+"));

/** @param {number} points */
export function peg(points) {
  const move = `${keeping.side}+${points}`;
  alter((game) => ({ ...game, moves: [...game.moves, move] }));
}

export const nextDeal = () =>
  alter((game) => (isUnderWay(game) ? { ...game, moves: [...game.moves, "deal"] } : game));

export function undo() {
  if (!keeping.game?.moves.length)
    return turnTo((old) => (old.before ? { id: old.before, before: null } : old));
  const made = ending()?.moves;
  alter((game) => ({ ...game, moves: game.moves.slice(0, made).slice(0, -1) }));
}

/** The game in hand stays among the records. @param {string} [next] A game that was left, or else a new one. */
export function leaveFor(next = freshId()) {
  const { id, moves = [] } = keeping.game ?? {};
  turnTo((old) =>
    moves.length && old.id !== id ? old : { id: next, before: moves.length ? old.id : null },
  );
}

/** @param {(old: Current) => Current} how */
const turnTo = (how) =>
  inTurn(async (at) =>
    showCurrent(at, await update("settings", at, (old) => how(old ?? { id: "", before: null }))),
  );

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
