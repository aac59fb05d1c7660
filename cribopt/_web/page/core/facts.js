/**
 * @typedef {object} Table
 * @property {number} players
 * @property {number} dealt
 * @property {number} kept
 * @property {number} target
 * @property {string[]} sides
 * @property {number[]} dealers For each seat, the side that deals, from yours.
 *
 * @typedef {{path: string, size: number, integrity: string}} Part
 *
 * @typedef {object} Facts
 * @property {Record<string, Part>} [parts] The engine's files, where there is no server.
 * @property {string} version
 * @property {string} engine
 * @property {Record<string, Table>} tables
 * @property {Record<string, number[]>} skunk_lines For every target.
 * @property {number[]} usual_targets
 * @property {number} crib_size
 * @property {number} best_hand
 * @property {string[]} opponents
 * @property {string[]} levels
 * @property {string[]} topics
 * @property {number} drills_in_a_run
 * @property {string} drill_label
 * @property {{name: string, title: string, steps: number}[]} lessons The last, with no steps, is a game.
 * @property {{terms: {table: string, target: number, against: string, muggins: boolean}, teaching: string}} first_game
 * @property {{name: string, forms: string[], meaning: string}[]} glossary
 * @property {number} fewest_rated
 * @property {{deals: number, kept: number, file: number, problems: number}} limits
 */

/** What Python says of the game. @type {Facts} */
export const facts = await (await fetch(new URL("../facts.json", import.meta.url))).json();
