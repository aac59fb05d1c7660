import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";

/**
 * @typedef {{cards: string[], behind: string | null, error: string | null, is_level: boolean}} Leader
 * @typedef {{choices: Leader[], unit: string}} Leaders
 * @typedef {{leaders: Leaders, verdict: string, steps: number, totals: string}} Step
 */

export const STEPS_IN_A_RUN = 20;

/** One position's leading choices, played out a step at a time so that it can be stopped. */
export class Rollout {
  /** @type {Step | null} */
  latest = null;
  error = "";
  isRunning = false;
  /** The steps of this run so far. */
  done = 0;
  #route;
  #position = {};
  #stopper = new AbortController();

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
  }

  /** What was found is forgotten if the position is another. @param {Record<string, unknown>} position */
  moveTo(position) {
    if (JSON.stringify(position) === JSON.stringify(this.#position)) return;
    this.stop();
    [this.#position, this.latest, this.error] = [position, null, ""];
  }

  /** It adds to the play-outs that have been made. */
  async run() {
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    [this.isRunning, this.error] = [true, ""];
    try {
      for (this.done = 0; this.done < STEPS_IN_A_RUN; this.done++) {
        redraw();
        const { steps, totals } = this.latest ?? {};
        this.latest = await ask(this.#route, { ...this.#position, steps, totals }, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.error = messageOf(error);
      if (this.error) this.latest = null;
    }
    this.stop();
  }

  stop() {
    this.#stopper.abort();
    this.isRunning = false;
    redraw();
  }
}
