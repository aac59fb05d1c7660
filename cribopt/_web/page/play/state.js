import { link, numberAt, param, score, setting, visit } from "../core/address.js";
import { redraw, reveal } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { refreshed } from "../core/history.js";
import { Question } from "../core/question.js";
import { allRecords, freshId, freshSeed, today } from "../core/records.js";
import { mindHistory } from "../core/reminder.js";
import { read, update } from "../core/store.js";
import { Projector } from "./projector.js";
import { stopSuggesting, suggestedNow, suggestFrom, suggestion } from "./suggestion.js";

/**
 * @typedef {object} Played
 * @property {string} date
 * @property {{table: string, target: number, seed: number, against: string, muggins: boolean}} terms
 * @property {(string | number)[]} choices
 * @property {import("../core/records.js").Result | null} result
 * @property {string} [lesson] The lesson that it belongs to, if it has a guide.
 * @property {number} [watched] How many of its events have been shown, unless all have.
 *
 * @typedef {import("../core/records.js").Kept & Played} Game
 *
 * @typedef {object} Asked
 * @property {"toss" | "card" | "claim"} kind
 * @property {string} task
 * @property {string} [meaning] The task in plain words.
 * @property {string[]} [legal]
 * @property {number} [size]
 * @property {number} [count] What a card would be laid on.
 * @property {{cards: string[], words: string} | null} [doubt] The choice that the tutor asks about.
 *
 * @typedef {object} Step
 * @property {Game["choices"]} choices
 * @property {import("./projector.js").Frame[]} frames
 * @property {number} watched The events before those of the frames.
 * @property {Asked | null} question
 * @property {boolean} may_undo
 * @property {Game["result"]} result
 * @property {import("../core/records.js").Row[]} rows
 */

/** Another tab has moved the game on. */
class Overtaken extends Error {}

export const lobby = {
  /** Until the person chooses, it is the one suggested. @type {string | null} */
  against: null,
  muggins: false,
  /** It holds for every game, and may be switched in the middle of one. */
  tutor: false,
  isStarting: false,
  /** @type {Game[]} */
  unfinished: [],
  /** The score of each, by its id. @type {Record<string, string>} */
  standings: {},
};

export const table = {
  /** @type {Game | null} */
  game: null,
  /** The latest step, once it has been shown and the person may act. @type {Step | null} */
  step: null,
  /** Places in the hand. @type {number[]} */
  picked: [],
  /** Whether the tutor has been told that the person will choose again. */
  isRethinking: false,
  /** After a step that failed: the one before it, which may still be undone. @type {{may_undo: boolean} | null} */
  stalled: null,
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
  stopSuggesting();
}

export async function open() {
  leave();
  const [mine, id] = [turn, param("game")];
  [table.error, table.step, table.stalled] = ["", null, null];
  if (table.game?.id !== id) [table.game, projector.frame] = [null, null];
  Object.assign(lobby, await read("settings", "play"));
  if (!id) return openLobby(mine);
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

/** @param {number} mine */
async function openLobby(mine) {
  const games = /** @type {Game[]} */ (await allRecords());
  if (mine !== turn) return;
  lobby.unfinished = games.filter((game) => game.kind === "game" && !game.result).reverse();
  // A guided game's choices are the guide's, and say nothing of the person.
  suggestFrom(games.filter((game) => !game.lesson));
  findStandings(mine);
  redraw();
}

/** A game keeps only its choices, so its score is found by replaying them. @param {number} mine */
async function findStandings(mine) {
  for (const { id, terms, choices, isStale } of lobby.unfinished) {
    if (mine !== turn) return;
    const found = !isStale && (await ask("game", { ...terms, choices }).catch(messageOf));
    lobby.standings[id] = found.standing ?? "";
    redraw();
  }
}

export const opponent = () => lobby.against ?? suggestion.answer?.against;

/** @param {Partial<typeof lobby>} changes */
export function prefer(changes) {
  const { against, muggins, tutor } = Object.assign(lobby, changes);
  update("settings", "play", () => ({ against, muggins, tutor }));
  redraw();
}

export async function start() {
  lobby.isStarting = true;
  redraw();
  try {
    await deal();
  } catch (error) {
    table.error = messageOf(error);
  } finally {
    lobby.isStarting = false;
    redraw();
  }
}

async function deal() {
  const mine = turn;
  const { muggins } = table.game?.terms ?? lobby;
  const against = table.game?.terms.against ?? opponent() ?? (await suggestedNow()) ?? "expert";
  const seat = table.game?.result?.next_seat ?? numberAt("seat");
  const from = { cards: param("cards") || null, score: score(), seat };
  const terms = { ...setting(), seed: Number(freshSeed()), against, muggins, ...from };
  await ask("game", terms);
  if (mine !== turn) return;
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
  const watched = action === "look" ? game.watched : null;
  /** @type {Step} */
  const taken = await ask("game", {
    tutor: lobby.tutor,
    ...game.terms,
    choices: game.choices,
    action,
    answer,
    watched,
  });
  const { choices, result } = taken;
  const next = {
    ...game,
    choices,
    result,
    watched: action === "undo" ? undefined : (game.watched ?? taken.watched),
    rows: taken.rows.map((row) => ({ ...row, date: game.date })),
  };
  /** @param {Game} [stored] */
  const unlessOvertaken = (stored) =>
    stored?.choices.length === game.choices.length ? next : stored;
  const isNews = choices.length > game.choices.length;
  if (isNews && (await update("records", game.id, unlessOvertaken)) !== next) throw new Overtaken();
  if (mine === turn && isNews) table.game = next;
  if (isNews && result) mindHistory();
  return taken;
}

/** Until this is stored, a reload or another screen shows the latest frames again. */
async function markWatched() {
  const game = /** @type {Game} */ (table.game);
  if (game.watched === undefined) return;
  table.game = { ...game, watched: undefined };
  await update("records", game.id, (/** @type {Game | undefined} */ stored) => {
    if (stored?.choices.length !== game.choices.length) return stored;
    const { watched: _, ...rest } = stored;
    return rest;
  });
}

/** The computer thinks while the person's own move is shown. @param {string} action @param {string} [answer] */
async function act(action, answer) {
  const [mine, before] = [++turn, table.step];
  [table.step, table.stalled, table.error] = [null, null, ""];
  help.clear();
  /** @type {Step | undefined} */
  let taken;
  try {
    taken = await step(action, answer);
    if (mine !== turn) return;
    if (action !== "look") table.picked = [];
    const reply = taken.question || taken.result ? null : step("advance");
    reply?.catch(() => {});
    await projector.show(taken.frames, Boolean(reply));
    if (reply) {
      taken = await reply;
      if (mine === turn) await projector.show(taken.frames, false);
    }
    if (mine === turn) await markWatched();
    if (mine !== turn) return;
    [table.step, table.isRethinking] = [taken, false];
    if (doubt()) table.picked = doubt()?.cards.map((name) => held().indexOf(name)) ?? [];
    if (taken.question?.kind === "claim") reveal(".keys.claims", "nearest");
  } catch (error) {
    if (mine !== turn) return;
    if (error instanceof Overtaken) return void open();
    projector.stop();
    if (before && !taken) table.step = before;
    else table.stalled = { may_undo: taken?.may_undo ?? false };
    if (table.step?.question?.kind === "card") table.picked = [];
    table.error = messageOf(error);
  }
  redraw();
}

/** The tutor's question, while it awaits an answer. */
export const doubt = () => (table.isRethinking ? null : table.step?.question?.doubt);

export function chooseAgain() {
  [table.isRethinking, table.picked] = [true, []];
  redraw();
}

/** The person's cards, each in its place. */
export function held() {
  const { keep = [], hand = [] } = projector.frame ?? {};
  return keep.map((name) => (hand.includes(name) ? name : null));
}

/** @param {number} place */
export function choose(place) {
  const { kind, size = 1 } = table.step?.question ?? {};
  const { picked } = table;
  table.picked =
    kind === "toss" && picked.includes(place)
      ? picked.filter((at) => at !== place)
      : [...picked, place].slice(-size);
  if (kind === "card") give();
  redraw();
}

/** Toss or lay what is picked. */
export const give = () => act("answer", table.picked.map((place) => held()[place]).join(" "));

/** @param {number} points */
export const claim = (points) => act("answer", String(points));

export const undo = () => act("undo");

/** @param {"hint" | "why"} action */
export async function askFor(action) {
  if (doubt()) chooseAgain();
  await help.ask("game", { ...table.game?.terms, choices: table.game?.choices, action });
  reveal(".help", "nearest");
}

/** @param {Game} game */
export async function discard(game) {
  await update("records", game.id, () => undefined);
  open();
}
