import { link } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { blocks, paragraphs, problem } from "../parts/blocks.js";
import { gradeTheRest, gradingBar } from "../parts/controls.js";
import { errorList } from "../parts/errors.js";
import { graph } from "./graph.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Review";

/** @type {Record<string, string>} */
const PARTS = {
  Deal: "Luck of the deals",
  Cut: "Luck of the cuts",
  Rest: "Other luck",
  You: "Your errors",
  Them: "Their errors",
};

export function view() {
  const { review, grading, source } = state;
  const [answer, game] = [review.answer, review.answer?.games[0]];
  if (!answer) {
    return h(
      "div.whole.narrow",
      null,
      problem(source.error || review.error || grading.refusals.join(" ")),
      grading.isRunning && gradingBar(grading),
      gradeTheRest(source.ungraded, state.open),
    );
  }
  return [
    h(
      "div.column",
      null,
      h(
        "section.panel",
        null,
        h(
          "header",
          null,
          h("h2", null, game?.title ?? "Your deals"),
          h("span.note", null, source.title),
        ),
        game && graph(game, answer.errors),
      ),
      game && split(game, answer),
    ),
    h(
      "div.results",
      null,
      h(
        "section.panel",
        null,
        h("h2", null, answer.errors.length ? counted(answer.errors.length, "error") : "No errors"),
        paragraphs(answer.verdict.split("\n")),
        errorList(answer.errors, true),
        blocks(answer.tallies),
      ),
      h(
        "div.actions",
        null,
        h("a.button", { href: link("play") }, "Play again"),
        h("a.button", { href: link("progress") }, "Your progress"),
      ),
    ),
  ];
}

/** @param {state.Game} game @param {state.Review} review */
function split(game, review) {
  const parts = Object.entries(game.split).filter(([, figure]) => figure);
  const size = (/** @type {string} */ figure) => Number(figure.replace("−", "-"));
  const most = Math.max(...parts.map(([, figure]) => Math.abs(size(figure))), 1);
  const rows = parts.map(([name, figure]) =>
    h(
      "li",
      { class: size(figure) < 0 && "lost", vars: { share: Math.abs(size(figure)) / most } },
      h("span", null, PARTS[name]),
      h("span.swing"),
      h("b", null, figure),
    ),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, "Luck and skill"),
    h("p", null, review.record ?? "Luck is known once the game has ended."),
    h("ul.swings", null, rows),
    h("p.note", null, review.split_key),
    state.source.hadMuggins &&
      h("p.ruling", null, "Counting is not graded, so points lost to muggins show as other luck."),
  );
}
