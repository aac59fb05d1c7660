import { h, upTo } from "../core/dom.js";

/** @typedef {import("../core/dom.js").Attributes} Attributes */

export const RANKS = [..."A23456789TJQK"];
/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const NAMES = {
  A: "ace",
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  x: "ten-card",
  "?": "any card",
};
// Without this selector, phones draw suits as emoji.
export const AS_TEXT = "\ufe0e";

// For each number of pips: the rows of each outer column and of the middle, from 0 to 6.
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [1, 5]],
  3: [[], [0, 3, 6]],
  4: [[1, 5], []],
  5: [[0, 6], [3]],
  6: [[0, 3, 6], []],
  7: [[0, 3, 6], [1.5]],
  8: [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  9: [[0, 2, 4, 6], [3]],
  T: [
    [0, 2, 4, 6],
    [1, 5],
  ],
};

/** @param {string} card */
export const rankOf = (card) => (card[0] === "T" ? "10" : card.charAt(0));

/** @param {string} card */
export function nameOf(card) {
  const rank = NAMES[card.charAt(0)] ?? card.charAt(0);
  return card[1] ? `${rank} of ${SUITS[card[1]]}` : rank;
}

/** @param {string} card */
const hue = (card) => (/[DH]/.test(card.charAt(1)) ? "red" : "black");

/** @param {string} id @param {number} x @param {number} y @param {number} size */
const sprite = (id, x, y, size) =>
  h("use", { href: `#${id}`, x: x - size / 2, y: y - size / 2, width: size, height: size });

/** @param {string} suit */
export const suitSign = (suit) =>
  h(
    "svg.suit",
    { viewBox: "0 0 20 20", class: hue(`A${suit}`), "aria-hidden": true },
    sprite(suit, 10, 10, 20),
  );

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if ("JQK".includes(rank)) return sprite(rank, 50, 91, 88);
  const [outer = [], middle = []] = PIPS[rank] ?? [];
  if (rank === "A") return sprite(suit, 50, 90, 62);
  const size = outer.length > 3 ? 20 : outer.length > 2 || rank === "3" ? 23 : 29;
  const y = (/** @type {number} */ row) => 91 + ((row - 3) * (82 - size)) / 6;
  return [
    outer.map((row) => [sprite(suit, 26, y(row), size), sprite(suit, 74, y(row), size)]),
    middle.map((row) => sprite(suit, 50, y(row), size)),
  ];
}

/** @param {string} card */
function face(card) {
  const [rank = "", suit = ""] = card;
  return h(
    "svg",
    { viewBox: "0 0 100 140", class: hue(card), "aria-hidden": true },
    h("text", { x: rank === "T" ? 4 : 9, y: 39 }, rankOf(card)),
    suit && sprite(suit, rank === "T" ? 79 : 58, 24, 28),
    picture(rank, suit || "any"),
  );
}

/** A card to look at, or with `onclick`, to press. @param {string} name @param {Attributes} more */
export function card(name, more = {}) {
  const role = more.onclick ? { type: "button" } : { role: "img" };
  const attributes = { "aria-label": nameOf(name), ...role, ...more };
  return h(more.onclick ? "button.card" : "span.card", attributes, face(name));
}

export const gap = () => h("span.card.gap", { "aria-hidden": true });

/** Cards that are face down. @param {number} many @param {string} label */
export const backs = (many, label) =>
  h(
    "span.backs",
    { role: "img", "aria-label": label },
    upTo(many).map(() => h("span.card.back")),
  );

/** Small cards, for a list or a table. @param {string[]} cards */
export function chips(cards) {
  const each = cards.map((name) =>
    h("span.chip", { class: hue(name) }, rankOf(name), name[1] && SYMBOLS[name[1]] + AS_TEXT),
  );
  return h("span.chips", { role: "img", "aria-label": cards.map(nameOf).join(", ") }, each);
}

/** @param {import("../core/dom.js").Child} content @param {import("../core/dom.js").Child} label */
export const labelled = (content, label) =>
  h("div.labelled", null, content, h("span", null, label));

/**
 * A hand to choose from.
 * @param {(string | null)[]} cards One that has been laid leaves a gap.
 * @param {object} choice
 * @param {string[]} choice.legal
 * @param {number[]} [choice.picked] Places, where several cards are to be chosen.
 * @param {string[]} [choice.marked]
 * @param {(place: number) => void} choice.choose
 */
export function hand(cards, { legal, picked, marked = [], choose }) {
  const first = cards.findIndex((name) => name && legal.includes(name));
  const each = cards.map((name, place) =>
    name === null
      ? gap()
      : card(name, {
          class: [
            marked.includes(name) && "marked",
            legal.length && !legal.includes(name) && "dim",
          ],
          "aria-pressed": picked?.includes(place),
          "aria-disabled": !legal.includes(name),
          "data-next": place === first,
          onclick: () => legal.includes(name) && choose(place),
        }),
  );
  return h("div.hand", { role: "group", "aria-label": "Your cards" }, each);
}
