import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";

/**
 * One thing that a screen asks, again and again. Only the latest answer counts.
 * @template T
 */
export class Question {
  /** It stays while the next is awaited, so that the screen does not jump. @type {T | null} */
  answer = null;
  error = "";
  isBusy = false;
  #key = "";
  #stopper = new AbortController();

  /**
   * Whether this question got its answer, and is still the latest.
   * @param {string} route
   * @param {Record<string, unknown>} args
   */
  async ask(route, args) {
    const key = JSON.stringify([route, args]);
    if (key === this.#key && !this.isBusy) return this.answer !== null;
    this.#stopper.abort();
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    [this.#key, this.error, this.isBusy] = [key, "", true];
    redraw();
    try {
      this.answer = await ask(route, args, signal);
    } catch (error) {
      if (signal.aborted) return false;
      [this.answer, this.error] = [null, messageOf(error)];
      this.#key = "";
    }
    this.isBusy = false;
    redraw();
    return this.answer !== null;
  }

  clear() {
    this.#stopper.abort();
    [this.answer, this.error, this.isBusy, this.#key] = [null, "", false, ""];
    redraw();
  }
}
