import { link, param } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { blocks, problem, words } from "../parts/blocks.js";
import { board } from "../parts/board.js";
import { backs, card, chips, gap, hand, labelled } from "../parts/cards.js";
import { button, claimPad, waiting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { pile } from "../parts/sequence.js";
import { lobby } from "./lobby.js";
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
  const question = step?.question;
  const cards = hand(frame.hand, {
    legal: question?.legal ?? [],
    picked: question?.kind === "toss" ? picked : undefined,
    marked: help.answer?.cards,
    choose: state.choose,
  });
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt.game",
        null,
        scores(frame),
        board(frame, frame.sides, game.terms.target, true),
        frame.shows.length ? theShow(frame) : [others(frame), thePlay(frame)],
        h(
          "p.said",
          { role: "status" },
          words(frame.words),
          question && h("b", null, ` ${question.task}`),
        ),
        frame.shows.length === 0 && cards,
        h("div.actions", null, controls(game, step)),
      ),
      question?.kind === "claim" && claimPad(state.claim),
    ),
    h(
      "div.results",
      null,
      problem(error || help.error),
      h(
        "div",
        { "aria-live": "polite" },
        help.isBusy
          ? waiting()
          : help.answer && h("section.panel", null, blocks(help.answer.blocks)),
      ),
      h(
        "section.panel",
        null,
        h("header", null, h("h2", null, game.title), back),
        h(
          "p.note",
          null,
          `To ${game.terms.target}${game.terms.muggins ? ", with muggins" : ""}. The game is saved as you go. After an undo, your first choice is the one that is graded.`,
        ),
      ),
    ),
  ];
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

/** @param {Frame} frame */
function thePlay(frame) {
  const laid = frame.pile.map(({ card, seat }, at) => ({
    card,
    isMine: seat === 0,
    isLit: frame.lit.includes(at),
  }));
  return h("div", { class: !frame.starter && "before-cut" }, pile(laid, frame.count));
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

/** @param {state.Game} game @param {state.Step | null} step */
function controls(game, step) {
  const { projector } = state;
  if (step?.result) {
    return [
      h(
        "a.button.primary",
        { href: state.addressOf(game, "review"), "data-next": true },
        "Review the game",
      ),
      button("Play again", !state.lobby.isStarting && state.start),
    ];
  }
  const { kind, size } = step?.question ?? {};
  const skip = () => projector.skip();
  const isTap = projector.waitsFor === "tap";
  const main =
    kind === "toss"
      ? button("Toss", state.table.picked.length === size && state.toss, { class: "primary" })
      : button(isTap ? "Deal" : "Skip", !step && skip, {
          class: isTap && "primary",
          "data-next": !step,
        });
  return [
    button(icon("undo"), step?.may_undo && state.undo, { "aria-label": "Undo" }),
    button("Why?", step?.may_undo && (() => state.askFor("why"))),
    button("Hint", kind && kind !== "claim" && (() => state.askFor("hint"))),
    main,
  ];
}
