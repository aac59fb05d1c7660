import { link, param, table, wordsAt } from "../core/address.js";
import { h } from "../core/dom.js";
import { hasMoves } from "../core/moves.js";
import { blocks, paragraphs, problem } from "../parts/blocks.js";
import { card, chips, gap, labelled } from "../parts/cards.js";
import {
  button,
  halfAScore,
  newHand,
  offerExample,
  onward,
  scoreFields,
  seatChoice,
  waiting,
} from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { enteredCards, keypad, moveKeys } from "../parts/keypad.js";
import { levelMark, rolloutPanel } from "../parts/rollout.js";
import { awaited, moveList, pileOf } from "../parts/sequence.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Peg";

const ENTERED = ["cards", "toss", "starter", "played", "taps", "begun", "edit", "score"];

export function view() {
  const { entry, pegging } = state;
  const play = pegging.standing;
  const advice = pegging.isStale ? null : play?.advice;
  const forgets = { played: null, taps: null, begun: state.isUnderWay() ? 1 : null };
  const setting = h("div.setting", null, seatChoice(0, forgets), scoreFields());
  return [
    h("div.inputs", null, state.isUnderWay() ? playing(setting) : entering(setting)),
    h(
      "div.results",
      { "aria-busy": pegging.isBusy },
      problem(entry.error || pegging.error),
      !state.isUnderWay() && welcome(),
      h("div", { "aria-live": "polite" }, advice && answer(advice)),
      halfAScore(),
      !!play?.heels &&
        h(
          "p.ruling",
          null,
          `A jack was cut, so the dealer first pegs ${play.heels} for his heels.`,
        ),
      advice?.leaders && rolloutPanel(state.rollout, advice.leaders, "Your cards"),
      advice && why(),
      play?.played && history(play),
      entry.cards.length > 0 && h("div.actions", null, newHand(ENTERED)),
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
    state.hasKeep() &&
      button(hasMoves() ? "Back to the play" : "Begin the play", state.begin, { class: "primary" }),
    h("p", null, text),
    offerExample(state.entry.cards, state.showExample),
  );
}

/** @param {state.Pegging} play */
function prompt(play) {
  if (play.ending) return play.ending;
  if (play.turn === null) return "The play is over.";
  if (play.turn !== state.seat()) {
    const whose = table().players === 2 ? "their" : `${play.names[play.turn]}’s`;
    return `Tap ${whose} ${play.count ? "card" : "lead"}${play.may_go ? ", or Go" : ""}.`;
  }
  return play.legal.length ? "Your turn. Tap the card that you lay." : "Nothing fits. Tap Go.";
}

/** The moves that may come next. @param {state.Pegging} play */
function allowed(play) {
  if (play.ending) return [];
  const cards = play.turn === state.seat() ? play.legal : play.fitting;
  return [...cards.map((name) => name.charAt(0)), play.may_go && !play.legal.length ? "go" : ""];
}

/** Nothing here changes its size as the play goes on. @param {Element} setting */
function playing(setting) {
  const { standing, settled, error } = state.pegging;
  const totals = settled?.score ? `Now ${settled.score.join("–")}` : settled?.totals;
  const starter = wordsAt("starter");
  return [
    h(
      "div.felt",
      null,
      setting,
      pileOf(standing, (move) => move.seat === state.seat()),
      h(
        "div.split.holding",
        null,
        h("div.hand", { role: "group", "aria-label": "Your cards" }, held(settled)),
        h(
          "div.aside",
          null,
          button(["Starter", starter.length ? chips(starter) : " +"], state.edit, {
            "aria-label": starter.length ? null : "Add the starter",
          }),
          button([icon("undo"), "Undo"], state.undo),
        ),
      ),
      h(
        "p.said.two-lines",
        { role: "status" },
        h("span", null, settled ? prompt(settled) : awaited()),
        h("small", null, " ", error ? "Held up. The reason is below the keys." : totals),
      ),
    ),
    moveKeys(settled && allowed(settled)),
  ];
}

/** @param {state.Pegging | null} play */
const held = (play) =>
  state.held().map((name, place) => {
    if (!name) return labelled(gap(), "\u00a0");
    const isOff = play !== null && !play.legal.includes(name);
    const face = card(name, {
      class: [
        name === play?.advice?.card && "marked",
        isOff && play.turn === state.seat() && "dim",
      ],
      "aria-disabled": isOff,
      onclick: () => state.lay(place),
    });
    const isLevel = play?.advice?.level.includes(name);
    return labelled(face, [isLevel && levelMark(), play?.advice?.values[name] ?? "\u00a0"]);
  });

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
