import { handsOf } from "../board/hands.js";
import { link } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { blocks, paragraphs, problem } from "../parts/blocks.js";
import { button, gradeTheRest, gradingBar } from "../parts/controls.js";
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
          h("span.note", null, source.record?.title),
        ),
        game && game.lines.length > 0 && graph(game, answer.errors),
        game?.lines.length === 0 && h("p", null, "It has no scores, so there is no graph."),
        game?.is_estimated && h("p.note", null, "Suits are missing, so the chances are estimates."),
      ),
      game && game.lines.length > 0 && split(game, answer),
    ),
    h(
      "div.results",
      null,
      answer.tallies.length > 0 &&
        h(
          "section.panel",
          null,
          h(
            "h2",
            null,
            answer.errors.length ? counted(answer.errors.length, "error") : "No errors",
          ),
          paragraphs(answer.verdict.split("\n")),
          errorList(answer.errors, true),
          blocks(answer.tallies),
        ),
      h("div.actions", null, next(), h("a.button", { href: link("progress") }, "Your progress")),
    ),
  ];
}

function next() {
  const record = /** @type {any} */ (state.source.record);
  if (record?.kind === "board") {
    const remove = () => confirm("Delete this game?") && state.remove(record.id);
    return [h("a.button", { href: handsOf(record) }, "Add your hands"), button("Delete", remove)];
  }
  if (record?.kind !== "game") return null;
  const { table, target } = record.terms;
  const href = link("play", { table, target, seat: record.result?.next_seat });
  return h("a.button", { href }, "Play again");
}

/** @param {state.Game} game @param {state.Review} review */
function split(game, review) {
  const parts = Object.entries(game.split).filter(([, figure]) => figure);
  const size = (/** @type {string} */ figure) => Number.parseFloat(figure.replace("−", "-"));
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
    h("h2", null, rows.length ? "Luck and skill" : "Result"),
    paragraphs((review.record ?? "Luck is known once the game has ended.").split("\n")),
    h("ul.swings", null, rows),
    rows.length > 0 && h("p.note", null, review.split_key, " ", game.split_note),
  );
}
