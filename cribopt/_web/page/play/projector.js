import { redraw } from "../core/drawing.js";

/**
 * @typedef {object} Frame How the table looks at one moment.
 * @property {number[]} scores
 * @property {number[][]} pegs
 * @property {string[]} names By chair, from yours.
 * @property {string[]} sides
 * @property {number} deal Its number, from 1.
 * @property {number} dealer
 * @property {string[]} hand
 * @property {string[]} keep The hand, with the cards that have been laid.
 * @property {number[]} holding
 * @property {number} crib
 * @property {string} starter
 * @property {{card: string, seat: number}[]} pile
 * @property {number} count
 * @property {{title: string, cards: string[], points: number | null}[]} shows
 * @property {number[]} lit
 * @property {string} words
 * @property {keyof typeof PAUSES} pause
 */

const PAUSES = { none: 0, brief: 550, long: 1050, tap: Infinity };

/** Shows frames at a pace that can be followed. */
export class Projector {
  /** @type {Frame | null} */
  frame = null;
  /** What the frame on show is waiting for, if anything. @type {"time" | "tap" | null} */
  waitsFor = null;
  #isSkipping = false;
  #reel = 0;
  #wake = () => {};

  /** @param {Frame[]} frames @param {boolean} hasSequel */
  async show(frames, hasSequel) {
    const reel = ++this.#reel;
    for (const [at, frame] of frames.entries()) {
      this.frame = frame;
      redraw();
      const isLast = at === frames.length - 1 && !hasSequel;
      if (frame.pause === "tap") this.#isSkipping = false;
      if (!isLast && !this.#isSkipping && PAUSES[frame.pause])
        await this.#wait(PAUSES[frame.pause]);
      if (reel !== this.#reel) return;
    }
    if (!hasSequel) this.#isSkipping = false;
  }

  /** @param {number} time */
  async #wait(time) {
    this.waitsFor = time < Infinity ? "time" : "tap";
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      if (time < Infinity) setTimeout(resolve, time);
    });
    this.waitsFor = null;
  }

  /** Go on from a tap, or else to the next thing that needs one. */
  skip() {
    this.#isSkipping = this.waitsFor !== "tap";
    this.#wake();
  }

  stop() {
    this.#reel += 1;
    this.#isSkipping = false;
    this.#wake();
  }
}
