// The play, count by count.

import { wordsAt } from "../core/address.js";
import { h } from "../core/dom.js";
import { MINE } from "../core/moves.js";
import { card, chips, rankOf } from "./cards.js";

/**
 * @typedef {object} Move A card, or without one, a go.
 * @property {number} seat
 * @property {string} name
 * @property {string | null} card
 * @property {number} [count]
 * @property {number} [points]
 * @property {string} [for]
 * @property {number} [scores] How many cards, up to this one, make its points.
 *
 * @typedef {object} Play
 * @property {string} played
 * @property {Move[][]} counts
 * @property {number} count
 * @property {number | null} turn
 * @property {string[]} names
 * @property {string} totals
 * @property {string[]} fitting
 * @property {boolean} may_go
 */

/**
 * The cards on the table, and their count. Yours sit lower. Those of a finished count, which
 * has gone back to 0, are dimmed.
 * @param {{card: string, isMine: boolean, isLit?: boolean, isTapped?: boolean}[]} cards
 * @param {number} count
 */
export function pile(cards, count) {
  const each = cards.map(({ card: name, isMine, isLit, isTapped }) =>
    h(
      "span.laid",
      { key: name[0], class: isMine && "mine" },
      card(name, { class: [isLit && "lit", isTapped && "dim"] }),
    ),
  );
  return h(
    "div.pile",
    null,
    h("div.spread", { class: !count && cards.some((each) => !each.isTapped) && "finished" }, each),
    h(
      "p.running",
      { "aria-busy": cards.some((each) => each.isTapped) },
      h("span", null, "Count "),
      h("b", null, count),
    ),
  );
}

/**
 * The count in hand, or the one that has just ended, and then the cards that await Python.
 * @param {Play | null} play
 * @param {(move: Move) => boolean} isMine
 * @param {Move} [shown] The move whose points to light up, if not the last.
 */
export function pileOf(play, isMine, shown) {
  const moves = play?.counts.find((some) => shown && some.includes(shown)) ?? play?.counts.at(-1);
  const laid = (moves ?? []).filter((move) => move.card);
  const last = shown ? laid.indexOf(shown) : laid.length - 1;
  const first = last - (laid[last]?.scores ?? 0);
  const cards = laid.map((move, at) => ({
    card: move.card ?? "",
    isMine: isMine(move),
    isLit: first < at && at <= last,
  }));
  const tapped = wordsAt("taps")
    .filter((tap) => tap !== "go")
    .map((tap) => ({ card: tap.replace(MINE, ""), isMine: tap.endsWith(MINE), isTapped: true }));
  const { count = 0 } = shown ?? (play?.turn === null ? laid.at(-1) : play) ?? {};
  return pile([...cards, ...tapped], count);
}

/** What to say until Python has caught up with the address. */
export function awaited() {
  const taps = wordsAt("taps").map((tap) => (tap === "go" ? "Go" : rankOf(tap)));
  return taps.length ? `Tapped ${taps.slice(-10).join(" ")}` : "…";
}

/** @param {Play} play @param {(move: Move) => void} [show] @param {Move} [shown] */
export function moveList(play, show, shown) {
  /** @param {Move} move */
  const row = (move) => {
    const cells = [
      h("span.who", null, move.name),
      move.card ? chips([move.card]) : h("i", null, "go"),
      h("span.what", null, move.card && [h("b", null, move.count), move.for && ` ${move.for}`]),
      h("b.points", null, move.points ? `+${move.points}` : ""),
    ];
    if (!show || !move.card) return h("div.move", null, cells);
    return h(
      "button.move",
      { type: "button", "aria-pressed": move === shown, onclick: () => show(move) },
      cells,
    );
  };
  return play.counts.map((moves) =>
    h(
      "ol.moves",
      null,
      moves.map((move) => h("li", null, row(move))),
    ),
  );
}
