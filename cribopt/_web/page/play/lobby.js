// Before a game: choosing the opponent, or going back to one that is unfinished.

import { link, numberAt, score, setting, table, wordsAt } from "../core/address.js";
import { capital, counted, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { problem } from "../parts/blocks.js";
import { chips } from "../parts/cards.js";
import { button, choice, onward, toggle } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import * as state from "./state.js";
import { suggestion } from "./suggestion.js";

/** @type {Record<string, string>} */
const ABOUT = {
  expert: "Follows cribopt’s advice.",
  points: "Strong, but blind to the score.",
  tips: "Tosses well, pegs with care.",
  greedy: "Tosses well, grabs points.",
  casual: "Often forgets the crib.",
  novice: "Misses all but plain points.",
  random: "Plays any legal card.",
};

export function lobby() {
  const { muggins, unfinished } = state.lobby;
  /** @type {[string, import("../core/dom.js").Child][]} */
  const levels = facts.opponents.map((name, rank) => [
    name,
    [
      h("span.lines", null, nameOf(name), h("span.note", null, ABOUT[name])),
      h(
        "span.strength",
        { "aria-hidden": true },
        facts.opponents.map((_, at) => h("i", { class: at >= rank && "on" })).reverse(),
      ),
    ],
  ]);
  const { table: name, target } = setting();
  return h(
    "div.whole.narrow",
    null,
    unfinished.length > 0 &&
      h(
        "section.panel",
        null,
        h("h2", null, "Carry on"),
        h("ul.items", null, unfinished.map(resume)),
      ),
    h(
      "section.panel",
      null,
      h("h2", null, `A game of ${name}, to ${target}`),
      startingPoint(),
      h("p.note.suggestion", null, suggestion.answer?.words),
      h(
        "div.listed",
        null,
        choice("Opponent", levels, state.opponent(), (against) => state.prefer({ against })),
      ),
      tutorSwitch(),
      toggle(
        [h("b", null, "Muggins"), " Count your own points, and lose any that you miss."],
        muggins,
        (muggins) => state.prefer({ muggins }),
      ),
      problem(state.table.error),
      button("Start the game", !state.lobby.isStarting && state.start, { class: "primary full" }),
    ),
  );
}

/** @param {string} name */
const nameOf = (name) =>
  h(
    "b",
    null,
    capital(name),
    name === suggestion.answer?.against && h("small", null, " Suggested"),
  );

export const tutorSwitch = () =>
  toggle(
    [h("b", null, "Tutor"), " Ask if I am sure, before a mistake stands."],
    state.lobby.tutor,
    (tutor) => state.prefer({ tutor }),
  );

function startingPoint() {
  const [cards, seat] = [wordsAt("cards"), numberAt("seat")];
  if (!cards.length && !score() && seat === null) return null;
  return h(
    "div.ruling",
    null,
    h(
      "p",
      null,
      `From ${score() ?? "the start"}`,
      seat !== null && (table().dealers[seat] ? ", with their crib" : ", with your crib"),
      cards.length > 0 && [", holding ", chips(cards)],
    ),
    onward("Deal afresh instead", link("play")),
  );
}

/** @param {state.Game} game */
function resume(game) {
  const about = `${capital(game.terms.table)} to ${game.terms.target} · ${counted(game.rows.length, "deal")} played · ${game.date}`;
  const standing = h("span.so-far", null, state.lobby.standings[game.id]);
  const remove = () => confirm("Delete this game, and its deals?") && state.discard(game);
  return h(
    "li",
    null,
    h(
      "a.item",
      { href: state.addressOf(game) },
      h("span.lines", null, h("b", null, game.title), standing, h("span.note", null, about)),
      icon("next"),
    ),
    button(icon("wrong"), remove, {
      class: "plain",
      "aria-label": `Delete the game of ${game.date}`,
    }),
  );
}
