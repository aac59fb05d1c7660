// Adding your cards to the deals of a game that was kept on the board.

import { change, link, numberAt, param, table, visit, wordsAt } from "../core/address.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { Entry } from "../core/entry.js";
import { Question } from "../core/question.js";
import { read, update } from "../core/store.js";
import { problem } from "../parts/blocks.js";
import { chips, labelled } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { enteredCards, keypad } from "../parts/keypad.js";

/**
 * @typedef {import("./state.js").Kept} Kept
 * @typedef {{score: number[], role: string, keep: string[], toss: string[], starter: string[]}} Deal
 */

/** @type {Question<{deals: Deal[], rows: unknown[]}>} */
const log = new Question();
/** @type {{game: Kept | undefined, error: string, isRemoved: boolean}} */
const now = { game: undefined, error: "", isRemoved: false };

/** @param {string[]} cards */
const put = (cards) =>
  change({ cards: cards.slice(0, table().dealt), starter: cards.slice(table().dealt) }, true);

/** The keep, the toss, and then the starter if it is given. */
const entry = new Entry({
  cards: () => [...wordsAt("cards"), ...wordsAt("starter")],
  size: () => table().dealt + 1,
  put,
  among: ({ keep, toss, starter }) => [...keep, ...(toss ?? []), ...starter],
  take: put,
});

/** @param {Kept} game */
const termsOf = ({ terms, dealer, moves, hands }) => ({ ...terms, dealer, moves, hands });

/** @param {Kept} game @param {import("../core/address.js").Changes} [more] */
export const handsOf = ({ id, terms }, more = {}) =>
  link("board/hands", { game: id, ...more, table: terms.table, target: terms.target });

export async function openHands() {
  now.isRemoved = false;
  const game = await read("records", param("game"));
  if (game?.id !== now.game?.id) log.clear();
  now.game = game?.kind === "board" ? game : undefined;
  [now.error, entry.error] = [now.game ? "" : "That game is not in this browser.", ""];
  if (now.game) log.ask("board_log", termsOf(now.game));
  redraw();
}

/** Python checks the cards before they are stored. @param {Kept} game @param {number} at @param {string[]} cards */
async function save(game, at, cards) {
  /** @param {Kept} old @returns {Kept} */
  const withHand = (old) => {
    const hands = Array.from({ length: Math.max(at + 1, old.hands.length) }, (_, deal) =>
      deal === at ? cards.join(" ") : (old.hands[deal] ?? ""),
    );
    return { ...old, hands, isStale: true };
  };
  try {
    await ask("board_log", termsOf(withHand(game)));
    await update("records", game.id, (old) => withHand(old ?? game));
    if (cards.length) return visit(handsOf(game), true);
    // The cards of a hand that is removed stay on show, so that it can be saved again.
    await openHands();
    now.isRemoved = true;
    redraw();
  } catch (error) {
    now.error = messageOf(error);
    redraw();
  }
}

/** @param {Deal} deal @param {number} at */
const titleOf = ({ score, role }, at) =>
  `Deal ${at + 1} · ${score.join("–")} · ${role === "dealer" ? "your" : "their"} crib`;

export function hands() {
  const [{ game }, deals, at] = [now, log.answer?.deals, (numberAt("n") ?? 0) - 1];
  const trouble = problem(entry.error || now.error || log.error);
  if (!game || !deals) return h("div.whole", null, trouble);
  const deal = deals[at];
  return deal ? editor(game, deal, at, trouble) : list(game, deals);
}

/** @param {Kept} game @param {Deal[]} deals */
function list(game, deals) {
  const items = deals.map((deal, at) => {
    const { keep, toss, starter } = deal;
    const about = keep.length
      ? h("span", null, "Kept ", chips(keep), ", tossed ", chips(toss))
      : h("span.note", null, "Add your hand");
    const href = handsOf(game, { n: at + 1, cards: [...keep, ...toss], starter });
    const lines = h("span.lines", null, h("b", null, titleOf(deal, at)), about);
    return h("li", null, h("a.item", { href }, lines, icon("next")));
  });
  return h(
    "div.whole.narrow",
    null,
    h(
      "section.panel",
      null,
      h("h2", null, "Your hands"),
      h("p", null, "Add any that you remember, and their tosses are graded."),
      h("ul.items", null, items),
    ),
    h(
      "div.actions",
      null,
      h("a.button", { href: link("board") }, "Back to the board"),
      Boolean(log.answer?.rows.length) &&
        h("a.button.primary", { href: link("review", { game: game.id }) }, "Review the game"),
    ),
  );
}

/** @param {Kept} game @param {Deal} deal @param {number} at @param {import("../core/dom.js").Child} trouble */
function editor(game, deal, at, trouble) {
  const [cards, { kept, dealt }] = [enteredCards(entry), table()];
  /** @param {string} label @param {number} from @param {number} [to] */
  const group = (label, from, to) => labelled(h("div.hand", null, cards.slice(from, to)), label);
  const isWhole = entry.cards.length >= dealt;
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        h(
          "p.said",
          { role: "status" },
          now.isRemoved ? "Removed. Save puts it back." : titleOf(deal, at),
        ),
        h(
          "div.split.deal",
          null,
          group("Keep", 0, kept),
          group("Toss", kept, dealt),
          group("Starter", dealt),
        ),
      ),
      keypad(entry),
    ),
    h(
      "div.results",
      null,
      h(
        "div.actions",
        null,
        h("a.button", { href: handsOf(game) }, now.isRemoved ? "Done" : "Cancel"),
        button("Remove", deal.keep.length > 0 && (() => save(game, at, []))),
        button("Save", isWhole && (() => save(game, at, entry.cards)), { class: "primary" }),
      ),
      trouble,
      h("p.note", null, "Leave out the starter if you do not remember it."),
    ),
  ];
}
