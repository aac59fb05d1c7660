import { table } from "../core/address.js";
import { capital, h } from "../core/dom.js";
import { offerLessons } from "../learn/offer.js";
import { paragraphs, problem } from "../parts/blocks.js";
import { card, chips, labelled } from "../parts/cards.js";
import {
  choice,
  halfAScore,
  newHand,
  offerExample,
  onward,
  scoreFields,
  seatChoice,
  waiting,
} from "../parts/controls.js";
import { enteredCards, keypad } from "../parts/keypad.js";
import { levelMark, rolloutPanel } from "../parts/rollout.js";
import { reasons } from "./reasons.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Toss";

export function view() {
  const { entry, advice } = state;
  const shown = state.shownRole();
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        h("div.setting", null, seatChoice(null), scoreFields()),
        h("div.hand", { role: "group", "aria-label": "Your cards" }, enteredCards(entry)),
      ),
      keypad(entry),
    ),
    h(
      "div.results",
      { "aria-busy": advice.isBusy },
      problem(entry.error || advice.error),
      h("div.answers", { "aria-live": "polite" }, advice.answer?.roles.map(answer)),
      !entry.isFull && welcome(),
      advice.isBusy && !advice.answer && waiting(),
      halfAScore(),
      entry.cards.length > 0 && actions(),
      shown?.leaders && rolloutPanel(state.rollout, shown.leaders, bestTosses(shown)),
      shown && ranked(shown),
    ),
  ];
}

/** @param {state.Role} shown */
const bestTosses = ({ role }) =>
  state.advice.answer?.roles.length === 1 ? "Best tosses" : `${capital(role)}’s best`;

function welcome() {
  const missing = table().dealt - state.entry.cards.length;
  return h(
    "section.panel.welcome",
    null,
    h("h2", null, state.entry.cards.length ? `${missing} more to go` : "What should I toss?"),
    h(
      "p",
      null,
      `Tap the ranks of your ${table().dealt} cards. A suit after each is optional, and finds flushes and nobs.`,
    ),
    offerExample(state.entry.cards, state.showExample),
    !state.entry.cards.length && offerLessons("toss"),
  );
}

/** @param {state.Role} role */
function answer(role) {
  const [best] = role.rows;
  return h(
    "section.panel.answer",
    null,
    h("header", null, h("h2", null, role.title), h("b.worth", null, role.worth)),
    h(
      "div.split",
      null,
      labelled(
        h(
          "div.hand",
          null,
          best.toss.map((name) => card(name, { class: "marked" })),
        ),
        "Toss",
      ),
      labelled(
        h(
          "div.hand",
          null,
          best.keep.map((name) => card(name)),
        ),
        ["Keep", best.lead && [", and lead ", chips([best.lead])]],
      ),
    ),
    paragraphs(role.lines),
    onward(`Peg it ${role.title.toLowerCase()}`, state.peggingOf(role, best)),
  );
}

const actions = () =>
  h(
    "div.actions",
    null,
    newHand(["cards", "toss", "score"]),
    state.advice.answer && h("a.button", { href: state.gameFromHere() }, "Play from here"),
  );

/** @param {state.Role} shown */
function ranked(shown) {
  const { roles = [], notes = [] } = state.advice.answer ?? {};
  /** @type {[string, string][]} */
  const options = roles.map(({ role }) => [role, capital(role)]);
  const worst = Math.max(...shown.rows.map((row) => row.behind), 1e-9);
  const rows = shown.rows.map((row) =>
    h("li", null, tossRow(row, worst, shown), state.isOpen(row) && reasons(shown, row)),
  );
  const heads = ["Toss", ...shown.columns];
  return h(
    "section.panel.ranked",
    { vars: { figures: shown.columns.length } },
    h(
      "header",
      null,
      h("h2", null, "Every toss"),
      roles.length > 1 && choice("Tosses of", options, shown.role, state.showRole),
    ),
    h("p.note", null, "Tap one for its reasons, cuts and spread."),
    h(
      "div.toss-row.heads",
      { "aria-hidden": true },
      heads.map((head) => h("span", null, head)),
    ),
    h("ol", null, rows),
    paragraphs([...shown.notes, ...notes], "p.note"),
  );
}

/** @param {state.Toss} row @param {number} worst @param {state.Role} role */
function tossRow(row, worst, { columns, ordered_by }) {
  return h(
    "button.toss-row",
    {
      type: "button",
      "aria-expanded": state.isOpen(row),
      onclick: () => state.toggleToss(row),
      vars: { share: 1 - (0.97 * row.behind) / worst },
    },
    chips(row.toss),
    row.is_level && levelMark("level"),
    columns.map((name, at) =>
      h(
        name === ordered_by ? "b" : "span",
        null,
        h("span.unseen", null, ` ${name} `),
        row.figures[at],
      ),
    ),
  );
}
