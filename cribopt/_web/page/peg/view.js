import { link, param, table, wordsAt } from "../core/address.js";
import { h } from "../core/dom.js";
import { blocks, paragraphs, problem } from "../parts/blocks.js";
import { card, chips, labelled } from "../parts/cards.js";
import {
  button,
  halfAScore,
  offerExample,
  onward,
  scoreFields,
  seatChoice,
  waiting,
} from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { enteredCards, keypad, rankKeys } from "../parts/keypad.js";
import { levelMark, rolloutPanel } from "../parts/rollout.js";
import { moveList, pileOf } from "../parts/sequence.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Peg";

export function view() {
  const { entry, moves, pegging } = state;
  const play = pegging.answer;
  const setting = h("div.setting", null, seatChoice(0, { played: null }), scoreFields());
  return [
    h("div.inputs", null, state.isUnderWay() ? playing(setting, play) : entering(setting)),
    h(
      "div.results",
      { "aria-busy": pegging.isBusy },
      problem(entry.error || moves.error || pegging.error),
      !state.isUnderWay() && welcome(),
      h("div", { "aria-live": "polite" }, play?.advice && answer(play.advice)),
      halfAScore(),
      !!play?.heels &&
        h(
          "p.ruling",
          null,
          `A jack was cut, so the dealer first pegs ${play.heels} for his heels.`,
        ),
      play?.advice?.leaders && rolloutPanel(state.rollout, play.advice.leaders, "Your cards"),
      play?.advice && why(),
      play?.played && history(play),
      entry.cards.length > 0 && h("div.actions", null, button("New hand", state.newHand)),
    ),
  ];
}

/** @param {Element} setting */
function entering(setting) {
  const [cards, { kept }] = [enteredCards(state.entry), table()];
  return [
    h(
      "div.felt",
      null,
      setting,
      h(
        "div.split",
        { role: "group", "aria-label": "Your keep, and then the starter" },
        labelled(h("div.hand", null, cards.slice(0, kept)), "Your keep"),
        labelled(h("div.hand", null, cards.slice(kept)), "Starter"),
      ),
    ),
    keypad(state.entry),
  ];
}

function welcome() {
  const starter = param("starter") ? "" : "Tap the starter, if it has been cut. ";
  const text = state.hasKeep()
    ? `${starter}Any score is the one from before the cut.`
    : `Tap the ${table().kept} cards that you kept, and then enter the play as it happens.`;
  return h(
    "section.panel.welcome",
    null,
    !state.hasKeep() && h("h2", null, "Which card do I play?"),
    state.hasKeep() && button("Begin the play", state.begin, { class: "primary" }),
    h("p", null, text),
    offerExample(state.entry.cards, state.showExample),
  );
}

/** @param {state.Pegging} play */
function prompt(play) {
  if (play.is_won) return "That ends the game.";
  if (play.turn === null) return `The play is over. ${play.totals}`;
  if (play.turn !== state.seat()) {
    const whose = table().players === 2 ? "their" : `${play.names[play.turn]}’s`;
    return `Tap ${whose} ${play.count ? "card" : "lead"}${play.may_go ? ", or Go" : ""}.`;
  }
  return play.legal.length ? "Your turn. Tap the card that you lay." : "Nothing fits. Tap Go.";
}

/** @param {Element} setting @param {state.Pegging | null} play */
function playing(setting, play) {
  const make = (/** @type {string} */ move) => () => state.moves.make({ move });
  const isMine = play?.turn === state.seat();
  /** @param {string} rank */
  const action = (rank) => {
    const move = (isMine ? play?.legal : play?.fitting)?.find((each) => each[0] === rank);
    return !!move && !play?.is_won && make(move);
  };
  const held = (play?.hand ?? wordsAt("cards")).map((name) => {
    const isLegal = !!play?.legal.includes(name);
    const look = [name === play?.advice?.card && "marked", isMine && !isLegal && "dim"];
    const face = card(name, {
      class: look,
      "aria-disabled": !isLegal,
      onclick: () => isLegal && make(name)(),
    });
    const isLevel = play?.advice?.level.includes(name);
    return labelled(face, [isLevel && levelMark(), play?.advice?.values[name] ?? "\u00a0"]);
  });
  const mayGo = play?.may_go && !play.is_won && !play.legal.length;
  return [
    h(
      "div.felt",
      null,
      setting,
      play && pileOf(play, (move) => move.seat === state.seat()),
      h(
        "div.split",
        null,
        h("div.hand", { role: "group", "aria-label": "Your cards" }, held),
        h(
          "div.aside",
          null,
          param("starter") && h("span", null, "Starter ", chips(wordsAt("starter"))),
          play?.score && h("span", null, `Now ${play.score.join("–")}`),
          button([icon("undo"), "Undo"], state.undo),
        ),
      ),
      h("p.said", { role: "status" }, play && prompt(play)),
    ),
    h(
      "div.keys",
      { role: "group", "aria-label": "The next card" },
      rankKeys(action),
      button("Go", mayGo && make("go"), { class: "key" }),
    ),
  ];
}

/** @param {state.Advice} advice */
const answer = (advice) =>
  h(
    "section.panel.answer",
    null,
    h(
      "header",
      null,
      h("h2", null, `${advice.verb} `, chips([advice.card])),
      h("b.worth", null, advice.worth),
    ),
    paragraphs(advice.lines),
  );

function why() {
  const reasons = state.explained.answer?.advice?.reasons;
  return h(
    "section.panel",
    null,
    h("h2", null, "Why"),
    reasons ? blocks(reasons) : problem(state.explained.error) || waiting(),
  );
}

/** @param {state.Pegging} play */
const history = (play) =>
  h(
    "section.panel",
    null,
    h("header", null, h("h2", null, "The play"), h("b.worth", null, play.totals)),
    moveList(play),
    play.turn === null && onward("Count this hand", link("count", { cards: state.entry.cards })),
  );
