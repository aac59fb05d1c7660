// The first game is played on the Play screen. This starts it, and puts a guide round that screen.

import { param, visit } from "../core/address.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { Question } from "../core/question.js";
import { allRecords, freshId, freshSeed, today } from "../core/records.js";
import { update } from "../core/store.js";
import { blocks, words } from "../parts/blocks.js";
import { addressOf, projector, table } from "../play/state.js";
import { finish } from "./done.js";

/** @typedef {import("../play/state.js").Game & {lesson?: string}} Game */

/** @type {Question<{next: string, just: string[], points: import("../parts/blocks.js").Block[], show: string}>} */
const guide = new Question();
/** The game and the move that the guide was last asked about. */
let asked = "";

/** Carry on with an unfinished one, if there is one. @param {string} lesson */
export async function startGame(lesson) {
  const { terms } = facts.first_game;
  /** @type {Game} */
  const fresh = {
    id: freshId(),
    kind: "game",
    created: Date.now(),
    date: today(),
    title: `Against ${terms.against}`,
    terms: { ...terms, seed: Number(freshSeed()) },
    choices: [],
    result: null,
    rows: [],
    lesson,
  };
  const records = /** @type {Game[]} */ (await allRecords());
  const unfinished = records.find((game) => game.lesson && !game.result);
  visit(addressOf(unfinished ?? (await update("records", fresh.id, () => fresh))));
}

/** @template {{open: () => unknown, view: () => import("../core/dom.js").Child}} S @param {S} screen @returns {S} */
export function withGuide(screen) {
  const open = () => {
    asked = "";
    return screen.open();
  };
  const view = () => {
    /** @type {Game | null} */
    const game = table.game;
    if (!game?.lesson || game.id !== param("game") || !projector.frame) return screen.view();
    follow(game);
    return [guidePanel(), screen.view(), pointsPanel()];
  };
  return { ...screen, open, view };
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
