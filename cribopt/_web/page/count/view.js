import { change, param } from "../core/address.js";
import { capital, counted, h } from "../core/dom.js";
import { hasMoves, takeBack } from "../core/moves.js";
import { paragraphs, problem } from "../parts/blocks.js";
import { chips, labelled } from "../parts/cards.js";
import { button, choice, digits, newHand, offerExample } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { enteredCards, keypad, moveKeys, textField } from "../parts/keypad.js";
import { awaited, moveList, pileOf } from "../parts/sequence.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Count";

export const view = () => (state.kind() === "play" ? thePlay() : theShow());

function kinds() {
  /** @type {[string, string][]} */
  const options = [
    ["hand", "Hand"],
    ["crib", "Crib"],
    ["play", "The play"],
  ];
  return choice("What to count", options, state.kind(), (of) => change({ of }));
}

function theShow() {
  const { entry, count, lit } = state;
  const cards = enteredCards(
    entry,
    (place) => lit.by && (lit.by.places.includes(place) ? "lit" : "dim"),
  );
  const size = entry.holder.size();
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        h("div.setting", null, kinds()),
        h(
          "div.split",
          { role: "group", "aria-label": "The cards, and then the starter" },
          labelled(h("div.hand", null, cards.slice(0, size - 1)), capital(state.kind())),
          labelled(h("div.hand", null, cards.slice(size - 1)), "Starter"),
        ),
      ),
      keypad(entry),
    ),
    h(
      "div.results",
      { "aria-busy": count.isBusy },
      problem(entry.error || count.error),
      h(
        "p.unseen",
        { role: "status" },
        count.answer && [counted(count.answer.total, "point"), ...count.answer.rulings].join(". "),
      ),
      count.answer ? itemised(count.answer) : !count.error && welcome(),
      entry.cards.length > 0 && h("div.actions", null, newHand(["cards", "claim"]), claim()),
    ),
  ];
}

const claim = () =>
  digits(
    "Settle a claim of",
    param("claim"),
    (text) => change({ claim: text.replace(/\D/g, "") }, true),
    2,
  );

const welcome = () =>
  h(
    "section.panel.welcome",
    null,
    h("h2", null, "How much is it?"),
    h(
      "p",
      null,
      `Tap the ${state.kind()}, and then the starter. Suits matter for a flush and nobs.`,
    ),
    offerExample(state.entry.cards, state.showExample),
  );

/** @param {state.Count} count */
function itemised({ total, aloud, items, rulings }) {
  const { lit } = state;
  const rows = items.map((item) =>
    h(
      "li",
      null,
      h(
        "button.move",
        { type: "button", "aria-pressed": lit.by === item, onclick: () => state.light(item) },
        h("span.who", null, capital(item.kind)),
        h("span.what", null, chips(item.cards)),
        h("b.points", null, `+${item.points}`),
      ),
    ),
  );
  return h(
    "section.panel",
    null,
    h(
      "header",
      null,
      h("h2.total", null, h("b", null, total), total === 1 ? " point" : " points"),
      button(
        [icon("speak"), lit.isSpeaking ? "Stop" : "Say it"],
        lit.isSpeaking ? state.leave : state.speak,
      ),
    ),
    h("p.aloud", null, lit.isSpeaking ? capital(lit.by.words) : aloud),
    paragraphs(rulings, "p.ruling"),
    h("ol.moves", null, rows),
  );
}

function thePlay() {
  const { lit } = state;
  const { standing: play, settled } = state.play;
  const turn =
    settled?.turn === null
      ? "The play is over."
      : settled && `${settled.names[settled.turn]} to play.`;
  const allowed = settled && [...settled.fitting, settled.may_go ? "go" : ""];
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        h("div.setting", null, kinds()),
        pileOf(play, (move) => move.seat % 2 === 0, lit.by),
        h("p.said", { role: "status" }, turn ?? awaited()),
      ),
      moveKeys(
        allowed,
        button([icon("undo"), "Undo"], hasMoves() && takeBack, { class: "key wide" }),
        newHand(["played", "taps"], "Clear", { class: "key wide", "aria-disabled": !hasMoves() }),
        textField(state.readPlay, param("played")),
      ),
    ),
    h(
      "div.results",
      { "aria-busy": state.play.isBusy },
      problem(state.typed.error || state.play.error),
      play?.played
        ? h(
            "section.panel",
            null,
            h("h2", { "aria-live": "polite" }, play.totals),
            paragraphs(play.rulings, "p.ruling"),
            moveList(play, state.light, lit.by),
          )
        : h(
            "section.panel.welcome",
            null,
            h("h2", null, "Who pegs what?"),
            h(
              "p",
              null,
              "Tap each card in the order laid, from the lead. Tap Go for a player who cannot play.",
            ),
          ),
    ),
  ];
}
