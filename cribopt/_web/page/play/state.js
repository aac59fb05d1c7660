import { link, numberAt, param, score, setting, visit } from "../core/address.js";
import { redraw, reveal } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { refreshed } from "../core/history.js";
import { Question } from "../core/question.js";
import { allRecords, freshId, freshSeed, today } from "../core/records.js";
import { mindHistory } from "../core/reminder.js";
import { read, update } from "../core/store.js";
import { Projector } from "./projector.js";

/**
 * @typedef {object} Played
 * @property {string} date
 * @property {{table: string, target: number, seed: number, against: string, muggins: boolean}} terms
 * @property {(string | number)[]} choices
 * @property {import("../core/records.js").Result | null} result
 *
 * @typedef {import("../core/records.js").Kept & Played} Game
 *
 * @typedef {{kind: "toss" | "card" | "claim", task: string, legal?: string[], size?: number}} Asked
 *
 * @typedef {object} Step
 * @property {Game["choices"]} choices
 * @property {import("./projector.js").Frame[]} frames
 * @property {Asked | null} question
 * @property {boolean} may_undo
 * @property {Game["result"]} result
 * @property {import("../core/records.js").Row[]} rows
 */

/** Another tab has moved the game on. */
class Overtaken extends Error {}

export const lobby = {
  against: "expert",
  muggins: false,
  isStarting: false,
  /** @type {Game[]} */
  unfinished: [],
};

export const table = {
  /** @type {Game | null} */
  game: null,
  /** The latest step, once it has been shown and the person may act. @type {Step | null} */
  step: null,
  /** Places in the hand. @type {number[]} */
  picked: [],
  error: "",
};

export const projector = new Projector();
/** @type {Question<{cards: string[], blocks: import("../parts/blocks.js").Block[]}>} */
export const help = new Question();

let turn = 0;

/** @param {{shelf: string, key: string}} change */
export const minds = ({ shelf, key }) =>
  param("game") ? key === param("game") : shelf === "records";

export function leave() {
  turn += 1;
  projector.stop();
}

export async function open() {
  leave();
  const [mine, id] = [turn, param("game")];
  [table.error, table.step] = ["", null];
  if (table.game?.id !== id) [table.game, projector.frame] = [null, null];
  if (!id) {
    Object.assign(lobby, await read("settings", "play"));
    const games = /** @type {Game[]} */ (await allRecords());
    lobby.unfinished = games.filter((game) => game.kind === "game" && !game.result).reverse();
    return redraw();
  }
  const stored = await read("records", id);
  const game = stored && (await refreshed(stored).catch((error) => void messageOf(error)));
  if (mine !== turn || (stored && !game)) return;
  if (game?.choices?.length !== table.game?.choices.length) table.picked = [];
  table.game = game?.kind === "game" && !game.isStale ? game : null;
  if (table.game) return act("look");
  table.error = game?.isStale
    ? "That game cannot be replayed."
    : "That game is not in this browser.";
  redraw();
}

/** @param {Partial<typeof lobby>} changes */
export function prefer(changes) {
  const { against, muggins } = Object.assign(lobby, changes);
  update("settings", "play", () => ({ against, muggins }));
  redraw();
}

export async function start() {
  const { against, muggins } = table.game?.terms ?? lobby;
  const seat = table.game?.result?.next_seat ?? numberAt("seat");
  const from = { cards: param("cards") || null, score: score(), seat };
  const terms = { ...setting(), seed: Number(freshSeed()), against, muggins, ...from };
  const mine = turn;
  lobby.isStarting = true;
  redraw();
  try {
    await ask("game", terms);
    if (mine !== turn) return;
  } catch (error) {
    table.error = messageOf(error);
    return;
  } finally {
    lobby.isStarting = false;
    redraw();
  }
  const [id, title] = [freshId(), `Against ${against}`];
  /** @type {Game} */
  const game = {
    id,
    kind: "game",
    created: Date.now(),
    date: today(),
    title,
    terms,
    choices: [],
    result: null,
    rows: [],
  };
  await update("records", id, () => game);
  visit(addressOf(game));
}

/** @param {Game} game */
export const addressOf = ({ id, terms }, screen = "play") =>
  link(screen, { game: id, table: terms.table, target: terms.target });

/**
 * Take a step and store it, unless another tab has moved first.
 * @param {string} action
 * @param {string} [answer]
 * @returns {Promise<Step>}
 */
async function step(action, answer) {
  const [mine, game] = [turn, /** @type {Game} */ (table.game)];
  /** @type {Step} */
  const taken = await ask("game", { ...game.terms, choices: game.choices, action, answer });
  const { choices, result } = taken;
  const next = {
    ...game,
    choices,
    result,
    rows: taken.rows.map((row) => ({ ...row, date: game.date })),
  };
  /** @param {Game} [stored] */
  const unlessOvertaken = (stored) =>
    stored?.choices.length === game.choices.length ? next : stored;
  const isNews = choices.length > game.choices.length;
  if (isNews && (await update("records", game.id, unlessOvertaken)) !== next) throw new Overtaken();
  if (mine === turn) table.game = next;
  if (isNews && result) mindHistory();
  return taken;
}

/** The computer thinks while the person's own move is shown. @param {string} action @param {string} [answer] */
async function act(action, answer) {
  const [mine, before] = [++turn, table.step];
  [table.step, table.error] = [null, ""];
  help.clear();
  try {
    let taken = await step(action, answer);
    if (mine !== turn) return;
    if (action !== "look") table.picked = [];
    const reply = taken.question || taken.result ? null : step("advance");
    reply?.catch(() => {});
    await projector.show(taken.frames, Boolean(reply));
    if (reply) {
      taken = await reply;
      if (mine === turn) await projector.show(taken.frames, false);
    }
    if (mine !== turn) return;
    table.step = taken;
    if (taken.question?.kind === "claim") reveal(".keys.six", "nearest");
  } catch (error) {
    if (mine !== turn) return;
    if (error instanceof Overtaken) return void open();
    table.error = messageOf(error);
    if (before?.choices.length === table.game?.choices.length) table.step = before;
  }
  redraw();
}

/** @param {number} place */
export function choose(place) {
  const { kind, size = 1 } = table.step?.question ?? {};
  if (kind === "card") return act("answer", projector.frame?.hand[place]);
  const { picked } = table;
  table.picked = picked.includes(place)
    ? picked.filter((at) => at !== place)
    : [...picked, place].slice(-size);
  return redraw();
}

export const toss = () =>
  act("answer", table.picked.map((place) => projector.frame?.hand[place]).join(" "));

/** @param {number} points */
export const claim = (points) => act("answer", String(points));

export const undo = () => act("undo");

/** @param {"hint" | "why"} action */
export const askFor = (action) =>
  help.ask("game", { ...table.game?.terms, choices: table.game?.choices, action });

/** @param {Game} game */
export async function discard(game) {
  await update("records", game.id, () => undefined);
  open();
}
