// Entering cards: a rank adds one, and a suit goes to the card that is picked, or else the last.

import { setting } from "./address.js";
import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";

/**
 * @typedef {object} Reading What Python made of some text.
 * @property {string[]} cards
 * @property {string[] | null} toss
 * @property {string[]} starter
 * @property {number | null} seat
 * @property {number[] | null} score
 *
 * @typedef {object} Holder
 * @property {() => string[]} cards
 * @property {() => number} size
 * @property {(cards: string[], isSlight: boolean) => void} put Back passes over a slight change.
 * @property {(reading: Reading) => void} take
 */

export class Entry {
  /** @type {number | null} */
  picked = null;
  error = "";
  /** How many texts have been taken. Each clears the field. */
  taken = 0;

  /** @param {Holder} holder */
  constructor(holder) {
    this.holder = holder;
  }

  get cards() {
    return this.holder.cards();
  }

  get isFull() {
    return this.cards.length >= this.holder.size();
  }

  /** The place of the card that a suit or a deletion is for. */
  get current() {
    return Math.min(this.picked ?? Infinity, this.cards.length - 1);
  }

  /** @param {number} place */
  pick(place) {
    this.picked = this.picked === place ? null : place;
    redraw();
  }

  /** @param {string} rank */
  addRank(rank) {
    if (this.picked !== null) this.#put(this.cards.with(this.current, rank), !this.isFull);
    else if (!this.isFull) this.#put([...this.cards, rank], true);
  }

  /** The same suit again takes it off. @param {string} suit */
  setSuit(suit) {
    const [card, place] = [this.cards[this.current], this.current];
    this.picked = null;
    if (card) this.#put(this.cards.with(place, card[0] + (card[1] === suit ? "" : suit)), true);
  }

  remove() {
    const place = this.current;
    this.picked = null;
    if (place >= 0) this.#put(this.cards.toSpliced(place, 1), !this.isFull);
  }

  clear() {
    this.picked = null;
    this.#put([], !this.isFull);
  }

  /** @param {string} text */
  async read(text) {
    if (!text.trim()) return;
    try {
      /** @type {Reading} */
      const reading = await ask("read", { text, ...setting() });
      const size = this.holder.size();
      this.error =
        reading.cards.length > size ? `That is ${reading.cards.length} cards. Give ${size}.` : "";
      if (!this.error) {
        [this.picked, this.taken] = [null, this.taken + 1];
        this.holder.take(reading);
      }
    } catch (error) {
      this.error = messageOf(error);
    }
    redraw();
  }

  /** @param {string[]} cards @param {boolean} isSlight */
  #put(cards, isSlight) {
    this.holder.put(cards, isSlight);
  }
}
