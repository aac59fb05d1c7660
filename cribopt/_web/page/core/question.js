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
  /** Whether the answer is to an earlier question, and the latest got none. */
  isStale = false;
  #key = "";
  #stopper = new AbortController();
  #outlasts;

  /** An answer that `outlasts` the engine stays on show while that is away. */
  constructor({ outlasts = false } = {}) {
    this.#outlasts = outlasts;
  }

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
      this.isStale = false;
    } catch (error) {
      if (signal.aborted) return false;
      [this.error, this.#key, this.isStale] = [messageOf(error), "", true];
      if (this.error || !this.#outlasts) this.answer = null;
    }
    this.isBusy = false;
    redraw();
    return this.#key !== "";
  }

  /** Take an answer that has come another way. @param {string} route @param {Record<string, unknown>} args @param {T} answer */
  accept(route, args, answer) {
    this.clear();
    [this.answer, this.#key] = [answer, JSON.stringify([route, args])];
  }

  clear() {
    this.#stopper.abort();
    [this.answer, this.error, this.isBusy, this.#key] = [null, "", false, ""];
    redraw();
  }
}
