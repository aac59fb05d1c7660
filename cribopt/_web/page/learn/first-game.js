// The last lesson is a game, which is played on the Play screen.

import { visit } from "../core/address.js";
import { facts } from "../core/facts.js";
import { allRecords, freshId, freshSeed, today } from "../core/records.js";
import { update } from "../core/store.js";
import { addressOf } from "../play/state.js";

/** @typedef {import("../play/state.js").Game} Game */

/** Carry on with an unfinished one, if there is one. @param {string} lesson */
export async function startGame(lesson) {
  const { terms } = facts.first_game;
  /** @type {Game} */
  const fresh = {
    id: freshId(),
    kind: "game",
    created: Date.now(),
    date: today(),
    title: `Against ${terms.against}`,
    terms: { ...terms, seed: Number(freshSeed()) },
    choices: [],
    result: null,
    rows: [],
    lesson,
  };
  const records = /** @type {Game[]} */ (await allRecords());
  const unfinished = records.find((game) => game.lesson && !game.result);
  visit(addressOf(unfinished ?? (await update("records", fresh.id, () => fresh))));
}
