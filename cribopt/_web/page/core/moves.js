// Entering the play. A tap goes into the address at once, and waits there for Python to judge it,
// so that neither a slow engine nor a reload can lose one.

import { change, param, wordsAt } from "./address.js";
import { counted } from "./dom.js";
import { isFresh, mention } from "./notices.js";
import { Question } from "./question.js";

/** @typedef {import("../parts/sequence.js").Play & {refusals: string[]}} Play */

/** It follows a card that was tapped in your own hand. */
export const MINE = "!";

/** @param {string} move A rank, a card or `go`. */
export const tap = (move) => change({ taps: [...wordsAt("taps"), move] });

export const hasMoves = () => Boolean(param("played") || param("taps"));

export function takeBack() {
  const latest = param("taps") ? "taps" : "played";
  change({ [latest]: wordsAt(latest).slice(0, -1) });
}

/** How many taps the banner speaks for. */
let refused = 0;

/** A banner that replaces one that has only just gone up counts its taps too. @param {string[]} refusals */
function report([first, ...later]) {
  if (!first) return;
  const others = later.length + (isFresh("taps") ? refused : 0);
  refused = others + 1;
  const rest = others ? ` ${counted(others, "other tap")} also had no effect.` : "";
  mention("taps", first + rest, { isFault: true });
}

/** @template {Play} T @extends {Question<T>} */
export class Moves extends Question {
  /** @param {string} route */
  constructor(route) {
    super({ outlasts: true });
    this.route = route;
  }

  /**
   * Whether the answer is to the address as it stands. Judging taps changes the address.
   * @param {Record<string, unknown>} position The route's other arguments.
   */
  async open(position) {
    const [address, played, moves] = [location.hash, param("played"), wordsAt("taps")];
    const isAnswered = await this.ask(this.route, { ...position, played, moves });
    const { answer } = this;
    if (!isAnswered || !answer || address !== location.hash) return false;
    if (!moves.length && answer.played === played) return true;
    this.accept(this.route, { ...position, played: answer.played, moves: [] }, answer);
    change({ played: answer.played, taps: null }, true);
    report(answer.refusals);
    return false;
  }

  /** The answer, unless the play has changed since it was given. */
  get settled() {
    const isBehind = this.isStale || param("taps") || this.answer?.played !== param("played");
    return isBehind ? null : this.answer;
  }

  /** As much of the answer as still stands, which is less after an undo. @returns {T | null} */
  get standing() {
    const [play, words] = [this.answer, wordsAt("played")];
    const same = play?.played.split(" ").findIndex((word, at) => word !== words[at]) ?? -1;
    if (!play || same < 0) return play;
    const moves = play.counts.flat().slice(0, same);
    const counts = play.counts.map((some) => some.filter((move) => moves.includes(move)));
    const count = moves.findLast((move) => move.card)?.count ?? 0;
    return { ...play, counts: counts.filter((some) => some.length), count };
  }
}
