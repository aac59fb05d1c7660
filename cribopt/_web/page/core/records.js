// The user's history. A record is a game against the computer or on the board, a run of drills or
// an imported file, and each has the rows of a deal log.

import { readAll } from "./store.js";

/**
 * @typedef {Record<string, string>} Row
 *
 * @typedef {{won: boolean, scores: number[], next_seat?: number}} Result
 *
 * @typedef {object} Kept
 * @property {string} id
 * @property {"game" | "board" | "drills" | "import"} kind
 * @property {number} created
 * @property {string} title
 * @property {Row[]} rows
 * @property {boolean} [isStale] Its rows must be worked out again.
 * @property {Result | null} [result]
 */

/** Oldest first. @returns {Promise<Kept[]>} */
export async function allRecords() {
  return (await readAll("records")).sort((one, other) => one.created - other.created);
}

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1)).join("");

export const freshId = () => `${Date.now().toString(36)}-${Number(freshSeed()).toString(36)}`;

/** By the user's own clock. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The same for rows that say the same. @param {Row} row */
export const spelling = (row) => JSON.stringify(row, Object.keys(row).sort());
