import { change, param } from "./address.js";
import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";

/** Entering the play a move at a time. Python checks each, and writes the sequence anew. */
export class Moves {
  error = "";
  /** Quick taps wait their turn, since each builds on the one before. */
  #queue = Promise.resolve();

  /**
   * @param {string} route
   * @param {() => Record<string, unknown>} position The route's other arguments.
   * @param {(answer: any) => void} [onAnswer]
   */
  constructor(route, position, onAnswer) {
    this.route = route;
    this.position = position;
    this.onAnswer = onAnswer;
  }

  /** @param {{move?: string, undo?: boolean, played?: string}} step */
  make(step) {
    this.#queue = this.#queue.then(async () => {
      const from = location.hash;
      try {
        const answer = await ask(this.route, {
          ...this.position(),
          played: param("played"),
          ...step,
        });
        if (location.hash !== from) return;
        this.error = "";
        this.onAnswer?.(answer);
        change({ played: answer.played });
      } catch (error) {
        this.error = messageOf(error);
      }
      redraw();
    });
  }
}
