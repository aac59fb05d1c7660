import { h, upTo } from "../core/dom.js";
import { tap } from "../core/moves.js";
import { card, gap, nameOf, RANKS, rankOf, SUITS, suitSign } from "./cards.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {import("../core/entry.js").Entry} Entry */

/**
 * The cards entered so far, and gaps for the rest.
 * @param {Entry} entry
 * @param {(place: number) => unknown} [look] A class for each card.
 */
export function enteredCards(entry, look) {
  return upTo(Math.max(entry.holder.size(), entry.cards.length)).map((place) => {
    const name = entry.cards[place];
    if (!name) return gap();
    const onclick = () => entry.pick(place);
    return card(name, { class: look?.(place), "aria-pressed": place === entry.picked, onclick });
  });
}

/** @param {string} rank @param {(() => void) | false} action */
const rankKey = (rank, action, more = {}) =>
  button(rankOf(rank), action, {
    class: "key",
    "aria-label": `${rankOf(rank)}${"AJQK".includes(rank) ? `, ${nameOf(rank)}` : ""}`,
    ...more,
  });

/**
 * The keys of the play. One that looks off still goes to Python, which says why it is refused.
 * @param {string[] | null} allowed Ranks and `go`, where Python has said.
 * @param {import("../core/dom.js").Child[]} more
 */
export function moveKeys(allowed, ...more) {
  const look = (/** @type {string} */ move) => ({
    "aria-disabled": allowed !== null && !allowed.includes(move),
  });
  return h(
    "div.keys",
    { role: "group", "aria-label": "The next card" },
    RANKS.map((rank) => rankKey(rank, () => tap(rank), look(rank))),
    button("Go", () => tap("go"), { class: "key", ...look("go") }),
    more,
  );
}

/** @param {Entry} entry */
export function keypad(entry) {
  const hasRoom = !entry.isFull || entry.picked !== null;
  const hasCard = entry.cards.length > 0;
  const suits = Object.entries(SUITS).map(([suit, name]) =>
    button(suitSign(suit), hasCard && (() => entry.setSuit(suit)), {
      class: "key",
      "aria-label": name,
    }),
  );
  return h(
    "div.keys",
    { role: "group", "aria-label": "Tap a rank, and then its suit if you like" },
    RANKS.map((rank) => rankKey(rank, hasRoom && (() => entry.addRank(rank)))),
    button(icon("remove"), hasCard && (() => entry.remove()), {
      class: "key",
      "aria-label": "Remove a card",
    }),
    suits,
    textField((text) => entry.read(text), entry.taken),
    h("span.unseen", { role: "status" }, entry.cards.map(nameOf).join(", ")),
  );
}

/** Text is read on Enter, or as soon as it is pasted. @param {(text: string) => void} read @param {unknown} key */
export function textField(read, key) {
  /** @param {any} event */
  const onsubmit = (event) => {
    event.preventDefault();
    read(event.target.elements[0].value);
  };
  /** @param {any} event */
  const onpaste = (event) => setTimeout(() => read(event.target.value));
  const quiet = {
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
  };
  const label = {
    "aria-label": "Type or paste cards",
    placeholder: "Type or paste",
    enterkeyhint: "go",
  };
  return h(
    "form.typed",
    { onsubmit },
    h("input", { ...quiet, ...label, key, onpaste, id: "typed" }),
  );
}

/** Typing needs no field to be chosen first. In the play, a key lays its card. @param {KeyboardEvent} event */
export function typeAnywhere(event) {
  const isTaken = document.activeElement?.matches("input:not([type=radio]), select");
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^[0-9ATJQKG]$/i.test(event.key)) return;
  const letter = event.key.toUpperCase().replace("T", "1");
  /** @type {any[]} */
  const keys = [...document.querySelectorAll(".keys[aria-label='The next card'] .key")];
  if (keys.length) keys.find((key) => key.textContent.startsWith(letter))?.click();
  else document.getElementById("typed")?.focus();
}
