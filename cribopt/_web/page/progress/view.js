import { change, link, param } from "../core/address.js";
import { capital, counted, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { isDrill } from "../core/history.js";
import { offlinePanel } from "../offline/view.js";
import { blocks, paragraphs, problem } from "../parts/blocks.js";
import {
  button,
  choice,
  gradeTheRest,
  gradingBar,
  onward,
  toggle,
  waiting,
} from "../parts/controls.js";
import { errorList } from "../parts/errors.js";
import { icon } from "../parts/icons.js";
import { drillMistakes, addressOf as runOf } from "../train/state.js";
import { ratingScale, sparkline, trend } from "./charts.js";
import * as state from "./state.js";

const HABITS_SHOWN = 6;

export { leave, minds, open } from "./state.js";
export const title = "Progress";

/** @typedef {import("../review/state.js").Review} Review */

const A_PART = "Stored games cannot be read, so Progress and Export have only this tab’s.";

export function view() {
  const { grading, history } = state;
  const { answer, error, isBusy } = state.review;
  const isEmpty =
    history.records && !answer && !isBusy && !error && !grading.isRunning && !history.ungraded;
  const hasDrills = history.records?.some((record) => record.rows.some(isDrill));
  return [
    h(
      "div.column",
      null,
      !history.isWhole && problem(A_PART),
      grading.isRunning && gradingBar(grading),
      problem(error || grading.refusals.slice(0, 3).join(" ")),
      !grading.isRunning && gradeTheRest(history.ungraded, state.open),
      isEmpty && welcome(),
      isBusy && !answer && waiting(),
      answer && rating(answer),
      hasDrills &&
        h(
          "section.panel",
          null,
          toggle(
            "Count drills too. They are picked to be hard.",
            Boolean(param("drills")),
            (isOn) => change({ drills: isOn ? 1 : null }, true),
          ),
        ),
      answer && answer.trends.month.length > 0 && overTime(answer),
      answer && answer.tallies.length > 0 && habits(answer),
    ),
    h(
      "div.results",
      null,
      answer && answer.errors.length > 0 && costliest(answer),
      answer && answer.games.length > 0 && games(answer),
      files(),
      facts.parts && offlinePanel(),
    ),
  ];
}

const welcome = () =>
  h(
    "section.panel.welcome",
    null,
    h("h2", null, "How good am I?"),
    h(
      "p",
      null,
      "Play a game or import your deals, and get a rating, a trend and your costliest habits.",
    ),
    h("a.button.primary", { href: link("play") }, "Play a game"),
  );

/** @param {Review} review */
function rating({ rating, rating_means: means, deals, record }) {
  const { tooOld } = state.history;
  return h(
    "section.panel",
    null,
    h(
      "header",
      null,
      h("h2.rated", null, rating ? capital(rating.title) : "No rating yet"),
      deals > 0 && h("span.note", null, `${tooOld ? "Your latest " : ""}${counted(deals, "deal")}`),
    ),
    rating && ratingScale(rating),
    h(
      "p",
      null,
      means ?? `A rating needs the cards of ${facts.fewest_rated} deals.`,
      rating?.is_early && " It is too soon to be sure.",
    ),
    record && paragraphs(record.split("\n")),
  );
}

/** @param {Review} review */
const overTime = (review) =>
  h(
    "section.panel",
    null,
    h(
      "header",
      null,
      h("h2", null, "Trend"),
      choice(
        "Group by",
        [
          ["week", "Week"],
          ["month", "Month"],
        ],
        state.period(),
        (by) => change({ by }, true),
      ),
    ),
    review.trends[state.period()].length
      ? trend(review.trends[state.period()])
      : h("p.note", null, `No week has ${facts.fewest_rated} deals yet.`),
  );

/** @param {Review} review */
function habits({ habits, verdict, tallies }) {
  const most = Math.max(...habits.map((habit) => habit.size));
  const rows = habits.slice(0, HABITS_SHOWN).map((habit) => {
    const { name, times, points, chance, size, tip, motif } = habit;
    const cost = [chance, points && `${points} points`].filter(Boolean).join(" and ");
    const lines = h(
      "span.lines",
      { vars: { share: size / most } },
      h("b", null, name),
      tip && h("span", null, tip),
      h("span.note", null, `${times} times · costs ${cost} a game`),
    );
    const item = motif
      ? h("a.item", { href: runOf(motif) }, lines, h("span.note", null, "Drill"), icon("next"))
      : h("div.item", null, lines);
    return h("li", null, item);
  });
  return h(
    "section.panel",
    null,
    h("h2", null, "Habits"),
    paragraphs(verdict.split("\n")),
    h("ul.items.habits", null, rows),
    blocks(tallies),
  );
}

/** @param {Review} review */
const costliest = (review) =>
  h(
    "section.panel",
    null,
    h("h2", null, "Costliest errors"),
    errorList(review.errors),
    onward("Drill your mistakes", link("train", { kind: "mistakes" }), (event) => {
      event.preventDefault();
      drillMistakes(state.history.graded, review.errors.length);
    }),
  );

/** @param {Review} review */
function games({ games }) {
  const rows = games
    .toSorted((one, other) => (one.date ?? "").localeCompare(other.date ?? ""))
    .slice(-state.history.gamesShown)
    .reverse()
    .map((game) => {
      const about = [game.date, game.is_graded && counted(game.errors, "error")]
        .filter(Boolean)
        .join(" · ");
      const lines = h("span.lines", null, h("b", null, game.title), h("span.note", null, about));
      return h(
        "li",
        null,
        h(
          "a.item",
          { href: state.addressOf(game) },
          lines,
          game.lines.length > 0 && sparkline(game),
          icon("next"),
        ),
      );
    });
  return h(
    "section.panel",
    null,
    h("h2", null, counted(games.length, "game")),
    h("ul.items", null, rows),
    rows.length < games.length && button("Earlier games", state.showMore),
  );
}

function files() {
  const [{ isBusy, said, errors }, records] = [state.importing, state.history.records ?? []];
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    state.importFiles([...(target.files ?? [])]);
    target.value = "";
  };
  const imports = records
    .filter((record) => record.kind === "import")
    .map((record) =>
      h(
        "li",
        null,
        h(
          "span.item",
          null,
          h(
            "span.lines",
            null,
            h("b", null, record.title),
            h("span.note", null, counted(record.rows.length, "row")),
          ),
        ),
        button(
          icon("wrong"),
          () => confirm(`Remove the deals from ${record.title}?`) && state.remove(record),
          { class: "plain", "aria-label": `Remove ${record.title}` },
        ),
      ),
    );
  return h(
    "section.panel",
    null,
    h("h2", null, "Your deals"),
    h(
      "p",
      null,
      "They are kept in this browser alone. Export them to keep a copy, or to move them.",
    ),
    h(
      "div.actions",
      null,
      h(
        "label.button.file",
        null,
        isBusy ? "Reading…" : "Import a log",
        h("input", { type: "file", multiple: true, onchange }),
      ),
      button("Export", state.counting(records).length > 0 && state.exportAll),
    ),
    h(
      "p.note",
      null,
      "Deals or results, in CSV, text or a workbook. Import a file again to bring it up to date.",
    ),
    h(
      "div",
      { role: "status" },
      said.map((line) => h("p", null, line)),
      errors.filter(Boolean).map((line) => h("p.problem", null, line)),
    ),
    h("ul.items", null, imports),
  );
}
