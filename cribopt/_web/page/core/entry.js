// Entering cards. A rank adds one, or corrects the one that is picked. A suit goes to the card that
// is picked or has just been corrected, or else to the last.

import { here, numberAt, setting } from "./address.js";
import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";
import { withWayBack } from "./losses.js";

/**
 * @typedef {object} Reading What Python made of some text.
 * @property {string[]} cards
 * @property {string[]} keep Those that are not tossed.
 * @property {string[] | null} toss
 * @property {string[]} starter
 * @property {number | null} seat
 * @property {number[] | null} score
 *
 * @typedef {object} Holder
 * @property {() => string[]} cards
 * @property {() => number} size
 * @property {(cards: string[], isSlight: boolean) => void} put Back passes over a slight change.
 * @property {(reading: Reading) => string[]} among The cards that are for this holder.
 * @property {(cards: string[], reading: Reading) => void} take
 */

export class Entry {
  /**
   * The card that is picked, or has just been corrected. It lapses if the cards change otherwise.
   * @type {{place: number, among: string, isPicked: boolean} | null}
   */
  #touched = null;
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

  get #touch() {
    return this.#touched?.among === this.cards.join() ? this.#touched : null;
  }

  get picked() {
    return this.#touch?.isPicked ? this.#touch.place : null;
  }

  get isFull() {
    return this.cards.length >= this.holder.size();
  }

  /** The place of the card that a suit or a deletion is for. */
  get current() {
    return this.#touch?.place ?? this.cards.length - 1;
  }

  /** @param {number} place */
  pick(place) {
    const among = this.cards.join();
    this.#touched = this.picked === place ? null : { place, among, isPicked: true };
    redraw();
  }

  /** @param {string} rank */
  addRank(rank) {
    const { picked } = this;
    if (picked !== null) this.#correct(picked, rank, !this.isFull);
    else if (!this.isFull) this.#put([...this.cards, rank], true);
  }

  /** The same suit again takes it off. @param {string} suit */
  setSuit(suit) {
    const [card, place] = [this.cards[this.current], this.current];
    if (card) this.#correct(place, card[0] + (card[1] === suit ? "" : suit), true);
  }

  remove() {
    const place = this.current;
    if (place >= 0) this.#put(this.cards.toSpliced(place, 1), !this.isFull);
  }

  /** Text without cards, such as a score, leaves those that have been entered. @param {string} text */
  async read(text) {
    if (!text.trim()) return;
    const { path } = here();
    try {
      /** @type {Reading} */
      const reading = await ask("read", { text, seat: numberAt("seat"), ...setting() });
      if (path !== here().path) return;
      const [given, size] = [this.holder.among(reading), this.holder.size()];
      const cards = reading.cards.length
        ? given
        : [...this.cards.slice(0, size - given.length), ...given];
      const isShort = cards.length < size && reading.starter.some((card) => given.at(-1) === card);
      this.error = "";
      if (cards.length > size) this.error = `That is ${cards.length} cards. Give ${size}.`;
      else if (isShort) this.error = `Give ${size - 1} cards, and then the starter.`;
      else {
        this.taken += 1;
        withWayBack(() => this.holder.take(cards, reading));
      }
    } catch (error) {
      this.error = messageOf(error);
    }
    redraw();
  }

  /** @param {number} place @param {string} card @param {boolean} isSlight */
  #correct(place, card, isSlight) {
    this.#put(this.cards.with(place, card), isSlight);
    this.#touched = { place, among: this.cards.join(), isPicked: false };
  }

  /** @param {string[]} cards @param {boolean} isSlight */
  #put(cards, isSlight) {
    this.#touched = null;
    this.holder.put(cards, isSlight);
  }
}
