// Entering cards: a rank adds one, and a suit goes to the card that is picked, or else the last.

import { numberAt, setting } from "./address.js";
import { redraw } from "./drawing.js";
import { ask, messageOf } from "./engine.js";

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
  /** The pick lapses if the cards change in any other way. @type {{place: number, among: string} | null} */
  #pick = null;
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

  get picked() {
    return this.#pick?.among === this.cards.join() ? this.#pick.place : null;
  }

  set picked(place) {
    this.#pick = place === null ? null : { place, among: this.cards.join() };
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
    const { picked } = this;
    if (picked !== null) this.#put(this.cards.with(picked, rank), !this.isFull);
    else if (!this.isFull) this.#put([...this.cards, rank], true);
    this.picked = picked;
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
      const reading = await ask("read", { text, seat: numberAt("seat"), ...setting() });
      const [cards, size] = [this.holder.among(reading), this.holder.size()];
      const isShort = cards.length < size && reading.starter.some((card) => cards.at(-1) === card);
      this.error = "";
      if (cards.length > size) this.error = `That is ${cards.length} cards. Give ${size}.`;
      else if (isShort) this.error = `Give ${size - 1} cards, and then the starter.`;
      else {
        this.taken += 1;
        this.holder.take(cards, reading);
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
