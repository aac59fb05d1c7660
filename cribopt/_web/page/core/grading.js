import { redraw } from "./drawing.js";
import { ask, Refusal } from "./engine.js";
import { facts } from "./facts.js";
import { spelling } from "./records.js";
import { readMany, update } from "./store.js";

/**
 * @typedef {import("./records.js").Row} Row
 * @typedef {{rows: Row[], grades: string[]}} Graded
 */

/** Has rows graded one by one, and keeps each grade, so that it can stop and go on. */
export class Grading {
  done = 0;
  total = 0;
  isRunning = false;
  /** Why Python would not grade some rows. @type {string[]} */
  refusals = [];
  #stopper = new AbortController();
  #run = 0;

  /**
   * The grade of each row that has one. It is null if another run has taken over.
   * @param {Row[]} rows
   * @returns {Promise<(string | undefined)[] | null>}
   */
  async grade(rows) {
    this.stop();
    this.#stopper = new AbortController();
    const [run, { signal }] = [++this.#run, this.#stopper];
    const kept = await readMany("grades", rows.map(spelling));
    const grades = kept.map((each) => (each?.engine === facts.engine ? each.grade : undefined));
    if (run !== this.#run) return null;
    [this.done, this.total, this.refusals] = [grades.filter(Boolean).length, rows.length, []];
    this.isRunning = this.done < this.total;
    // The latest come first, since they matter most to someone who stops early.
    const waiting = [...rows.keys()].filter((at) => !grades[at]);
    const work = async () => {
      for (let at = waiting.pop(); at !== undefined && !signal.aborted; at = waiting.pop()) {
        redraw();
        grades[at] = await this.#gradeOne(/** @type {Row} */ (rows[at]), signal);
        if (run === this.#run) this.done += 1;
      }
    };
    await Promise.allSettled([work(), work()]);
    if (run !== this.#run) return null;
    this.isRunning = false;
    redraw();
    return grades;
  }

  /** @param {Row} row @param {AbortSignal} signal */
  async #gradeOne(row, signal) {
    try {
      const [grade] = (await ask("grade", { rows: [row] }, signal)).grades;
      await update("grades", spelling(row), () => ({ engine: facts.engine, grade }));
      return grade;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusals.push(`${row.cards ?? "A deal"}: ${error.message}`);
    }
  }

  stop() {
    this.#stopper.abort();
  }

  /** Stop, with no result. */
  abandon() {
    this.stop();
    this.#run += 1;
    this.isRunning = false;
  }
}

/** @param {Row[]} rows @param {(string | undefined)[]} grades @returns {Graded} */
export const onlyGraded = (rows, grades) => ({
  rows: rows.filter((_, at) => grades[at]),
  grades: grades.filter((grade) => grade !== undefined),
});
