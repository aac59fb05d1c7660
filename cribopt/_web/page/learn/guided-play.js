// The Play screen, with a guide round it in the lessons' game.

import { param } from "../core/address.js";
import { h } from "../core/dom.js";
import { Question } from "../core/question.js";
import { blocks, words } from "../parts/blocks.js";
import { projector, table } from "../play/state.js";
import * as play from "../play/view.js";
import { finish } from "./done.js";

export { leave, minds, title } from "../play/view.js";

/** @typedef {import("../play/state.js").Game} Game */

/** @type {Question<{next: string, just: string[], points: import("../parts/blocks.js").Block[], show: string}>} */
const guide = new Question();
/** The game and the move that the guide was last asked about. */
let asked = "";

export function open() {
  asked = "";
  return play.open();
}

export function view() {
  const game = table.game;
  if (!game?.lesson || game.id !== param("game") || !projector.frame) return play.view();
  follow(game);
  return [guidePanel(), play.view(), pointsPanel()];
}

/** The guide is asked only when the table is at rest, so that it tells nothing early. @param {Game} game */
function follow({ id, terms, choices, lesson = "" }) {
  if (table.step?.result) finish(lesson);
  const isAtRest = table.step || projector.waitsFor === "tap";
  if (!isAtRest || asked === `${id} ${choices.length}`) return;
  asked = `${id} ${choices.length}`;
  guide.ask("guide", { seed: terms.seed, choices });
}

function advice() {
  const { answer, isBusy } = guide;
  if (projector.waitsFor === "tap")
    return "The deal is over. See how each point was scored, further down, or tap Deal to go on.";
  if (!table.step) return projector.frame?.shows.length ? (answer?.show ?? "") : "Watch the table.";
  return isBusy || !answer ? "" : [...answer.just.slice(-1), answer.next].join(" ");
}

const guidePanel = () =>
  h(
    "section.guide",
    { "aria-label": "Guide", "aria-live": "polite", tabindex: 0 },
    h("p", null, h("b", null, "Guide: "), words(advice())),
  );

function pointsPanel() {
  const points = guide.answer?.points ?? [];
  return (
    points.length > 0 &&
    h("section.panel.scored", null, h("h2", null, "How the points were scored"), blocks(points))
  );
}
