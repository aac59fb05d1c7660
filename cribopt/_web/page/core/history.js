// The rows of the user's records. Python works them out, and says which of them make a game.

import { ask, Refusal } from "./engine.js";
import { facts } from "./facts.js";
import { allRecords } from "./records.js";
import { update } from "./store.js";

/**
 * @typedef {import("./records.js").Kept} Kept
 * @typedef {import("./records.js").Row} Row
 */

/** @param {Row} row */
export const isDrill = (row) => row.game === facts.drill_label;

/** Every record, oldest first, with its rows up to date. */
export async function history() {
  const records = await allRecords();
  const stale = records.filter((record) => record.isStale);
  if (!stale.length) return records;
  await labelGames(stale.filter((record) => record.kind === "import"));
  for (const record of stale) if (record.kind !== "import") await refreshed(record);
  return allRecords();
}

/**
 * A game on the board after its latest move, or one of format 1 by today's rules.
 * @template {Kept} T
 * @param {T} record
 * @returns {Promise<T>}
 */
export async function refreshed(record) {
  if (!record.isStale) return record;
  try {
    const { terms, choices, dealer, moves, hands, date } = /** @type {any} */ (record);
    const found = await (record.kind === "board"
      ? ask("board_log", { ...terms, dealer, moves, hands })
      : ask("old_game", { ...terms, choices }));
    const rows = found.rows.map((/** @type {Row} */ row) => (date ? { ...row, date } : row));
    const changes = { rows, result: found.result, ...(choices && { choices: found.choices }) };
    return await settle(record, changes);
  } catch (error) {
    if (error instanceof Refusal) return record; // The rows that it has still count.
    throw error;
  }
}

/** In format 1, a game had no identity, and might lie across two imports. @param {Kept[]} imports */
async function labelGames(imports) {
  const old = imports.flatMap((record) => record.rows);
  /** @type {Row[]} */
  const rows = [];
  for (let at = 0; at < old.length; at += facts.limits.kept) {
    const some = old.slice(at, at + facts.limits.kept);
    for (const row of (await ask("old_rows", { rows: some })).rows) rows.push(row);
  }
  for (const record of imports) await settle(record, { rows: rows.splice(0, record.rows.length) });
}

/** Store what was worked out from a record, unless it has changed since. @param {Kept} record @param {object} changes */
const settle = (record, changes) =>
  update("records", record.id, (stored) =>
    JSON.stringify(stored) === JSON.stringify(record)
      ? { ...record, ...changes, isStale: false }
      : stored,
  );

/** The rows that Progress counts. Drills are picked to be hard. @param {Kept[]} records @param {boolean} withDrills */
export const rowsOf = (records, withDrills) =>
  records.flatMap((record) => record.rows).filter((row) => withDrills || !isDrill(row));
