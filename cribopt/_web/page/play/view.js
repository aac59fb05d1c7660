import { link, param } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { blocks, problem, words } from "../parts/blocks.js";
import { board } from "../parts/board.js";
import { backs, card, chips, gap, hand, labelled } from "../parts/cards.js";
import { button, claimPad, waiting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { pile } from "../parts/sequence.js";
import { lobby, tutorSwitch } from "./lobby.js";
import * as state from "./state.js";

export { leave, minds, open } from "./state.js";
export const title = "Play";

/** @typedef {import("./projector.js").Frame} Frame */

export function view() {
  if (!param("game")) return lobby();
  const [{ game, step, error, picked }, { frame }, { help }] = [
    state.table,
    state.projector,
    state,
  ];
  const back = h("a.button", { href: link("play") }, "All games");
  if (!game || !frame)
    return h("div.whole", null, problem(error) || waiting("Dealing…"), error && back);
  const [question, doubt] = [step?.question, state.doubt()];
  const cards = hand(state.held(), {
    // A second tap on a card must not answer the tutor.
    legal: (!doubt && question?.legal) || [],
    picked: question?.kind === "toss" || picked.length ? picked : undefined,
    marked: help.answer?.cards,
    choose: state.choose,
  });
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt.game",
        { class: !step && "under-way" },
        scores(frame),
        board(frame, frame.sides, game.terms.target, true),
        frame.shows.length ? theShow(frame) : [others(frame), thePlay(frame, question)],
        h("p.said", { role: "status", class: doubt && "doubt" }, said(frame, question)),
        frame.shows.length === 0 && cards,
        h("div.actions", null, controls(game, step)),
      ),
    ),
    h(
      "div.results",
      null,
      h(
        "div.aid",
        { "aria-live": "polite" },
        problem(error || help.error),
        helpPanel() || (question?.kind === "claim" && claimPad(state.claim)),
      ),
      h(
        "section.panel",
        null,
        h("header", null, h("h2", null, game.title), back),
        tutorSwitch(),
        h(
          "p.note",
          null,
          `To ${game.terms.target}${game.terms.muggins ? ", with muggins" : ""}. The game is saved as you go. After an undo or the tutor’s question, your first choice is the one that is graded.`,
        ),
      ),
    ),
  ];
}

/** The first toss and the first card are also put in plain words. @param {Frame} frame @param {state.Asked | null} [question] */
function said(frame, question) {
  const doubt = state.doubt();
  if (doubt) return h("b", null, words(doubt.words));
  const meaning = frame.deal === 1 && frame.hand.length === frame.keep.length && question?.meaning;
  return [
    words(frame.words),
    question && h("b", null, ` ${question.task}`),
    meaning && h("small", null, ` ${meaning}`),
  ];
}

function helpPanel() {
  const { help } = state;
  if (!help.isBusy && !help.answer) return null;
  return h(
    "section.panel.help",
    { tabindex: 0, "aria-label": "Advice" },
    button(icon("wrong"), () => help.clear(), { class: "plain", "aria-label": "Close" }),
    help.answer && !help.isBusy ? blocks(help.answer.blocks) : waiting(),
  );
}

/** @param {Frame} frame */
function scores({ sides, scores, dealer }) {
  const each = sides.map((name, side) =>
    h(
      "span.name",
      { class: `side-${side}` },
      name,
      h("b", null, scores[side]),
      dealer % sides.length === side && h("span.badge", null, "crib"),
    ),
  );
  return h("p.standing", null, each);
}

/** @param {Frame} frame */
function others({ names, holding, crib, starter }) {
  const hands = names.slice(1).map((name, at) => {
    const held = holding[at + 1] ?? 0;
    return labelled(backs(held, counted(held, "card")), name);
  });
  return h(
    "div.others",
    { class: names.length > 2 && "several" },
    hands,
    labelled(crib ? backs(crib, counted(crib, "card")) : gap(), "Crib"),
    labelled(starter ? card(starter, { key: starter, class: "turned" }) : gap(), "Starter"),
  );
}

/** @param {Frame} frame @param {state.Asked | null} [question] */
function thePlay(frame, question) {
  const laid = frame.pile.map(({ card, seat }, at) => ({
    card,
    isMine: seat === 0,
    isLit: frame.lit.includes(at),
  }));
  return h(
    "div",
    { class: !frame.starter && "before-cut" },
    pile(laid, question?.count ?? frame.count),
  );
}

/** @param {Frame} frame */
function theShow({ shows, starter, lit }) {
  const [shown] = shows.slice(-1);
  const faces = [...(shown?.cards ?? []), starter].map((name, at) =>
    card(name, { class: lit.length > 0 && (lit.includes(at) ? "lit" : "dim") }),
  );
  const rows = shows.map(({ title, cards, points }) =>
    h("li", null, h("span", null, title), chips(cards), h("b", null, points ?? "")),
  );
  return h(
    "div.show",
    null,
    h("ol", null, rows),
    h(
      "div.split",
      { key: shows.length },
      h("div.hand", null, faces.slice(0, -1)),
      h("div.hand", null, faces.slice(-1)),
    ),
  );
}

/** The last place is only ever for going on, so that a late Skip starts nothing. @param {state.Game} game @param {state.Step | null} step */
function controls(game, step) {
  if (step?.result) {
    const review = { href: state.addressOf(game, "review"), "aria-label": "Review the game" };
    return [
      h("a.button.primary", { ...review, "data-next": true }, "Review"),
      button("Play again", !state.lobby.isStarting && state.start),
      button("Skip", null),
    ];
  }
  const kind = step?.question?.kind;
  // A guided game has its guide in place of hints.
  const hint =
    !game.lesson && button("Hint", kind && kind !== "claim" && (() => state.askFor("hint")));
  if (state.doubt())
    return [
      button("I am sure", state.give),
      hint,
      button("Choose again", state.chooseAgain, { class: "primary wide" }),
    ];
  const mayUndo = (step ?? state.table.stalled)?.may_undo;
  return [
    button(icon("undo"), mayUndo && state.undo, { "aria-label": "Undo" }),
    button("Why?", (mayUndo || step?.question?.doubt) && (() => state.askFor("why"))),
    hint,
    goOn(step),
  ];
}

/** @param {state.Step | null} step */
function goOn(step) {
  const { projector, table } = state;
  const primary = { class: "primary", "data-next": !step };
  if (table.stalled) return button("Try again", state.open, primary);
  if (step?.question?.kind === "toss")
    return button("Toss", table.picked.length === step.question.size && state.give, primary);
  if (projector.waitsFor === "tap") return button("Deal", () => projector.skip(), primary);
  return button("Skip", !step && (() => projector.skip()), { "data-next": !step });
}
