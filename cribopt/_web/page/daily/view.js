import { link, param } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { today } from "../core/records.js";
import { blocks, problem } from "../parts/blocks.js";
import { hand } from "../parts/cards.js";
import { button, waiting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import * as sharing from "./sharing.js";
import { choose, daily, give, now } from "./state.js";
import { kept, longestStreak, shifted, streak } from "./streak.js";

/** @typedef {import("./state.js").Daily} Daily */

export { minds, open } from "./state.js";
export const title = "The daily hand";

export function view() {
  const shown = daily.answer;
  if (!shown) {
    return h(
      "div.whole.narrow",
      null,
      problem(daily.error),
      daily.isBusy && waiting("Dealing…"),
      daily.error && h("a.button", { href: link("daily") }, "Today's hand"),
    );
  }
  // A verdict waits until its answer is stored, so that a reload gives no second try.
  const verdict = now.isSending ? null : shown.verdict;
  return [
    h("div.inputs", null, asked(shown, verdict)),
    h(
      "div.results",
      null,
      problem(daily.error),
      now.isSending && waiting("Grading…"),
      h("div", { "aria-live": "polite" }, verdict && judged(verdict)),
      streakPanel(shown),
      sharePanel(shown),
    ),
  ];
}

/** @param {Daily} shown @param {Daily["verdict"]} verdict */
function asked(shown, verdict) {
  const { cards, size } = shown;
  const isOpen = !verdict && !now.isSending;
  const toss = now.picked.map((place) => cards[place]).join(" ");
  return h(
    "div.felt",
    null,
    h("header.tally", null, h("h2", null, shown.title)),
    h("p.said", null, shown.setting, h("b", null, ` ${shown.task}`)),
    (param("table") || param("target")) && h("p.note", null, "It is always six-card, to 121."),
    hand(cards, {
      legal: isOpen ? cards : [],
      picked: verdict ? verdict.chosen.map((name) => cards.indexOf(name)) : now.picked,
      marked: verdict?.best,
      choose: (place) => choose(shown, place),
    }),
    h(
      "div.actions",
      null,
      button("Give up", isOpen && (() => give(null))),
      button("Toss", isOpen && now.picked.length === size && (() => give(toss)), {
        class: isOpen && "primary",
      }),
    ),
  );
}

/** @param {import("./state.js").Verdict} verdict */
function judged(verdict) {
  const mark = verdict.is_right ? "right" : "wrong";
  return h("section.panel.verdict", { class: mark }, icon(mark), blocks(verdict.blocks));
}

/** @param {Daily} shown */
function streakPanel({ date }) {
  const isToday = date === today();
  const longest = longestStreak();
  const rule = "A streak counts right first answers, each given on its own day.";
  const said = isToday
    ? kept.answers[date] && " The next hand comes at midnight."
    : date > today() && !kept.answers[date]
      ? " This day is still to come for you, so an answer now would break yours then."
      : " This is not today's hand.";
  return h(
    "section.panel",
    null,
    h(
      "header",
      null,
      h("h2", null, `Streak: ${counted(streak(today()), "day")}`),
      longest > 0 && h("span.note", null, `Longest: ${counted(longest, "day")}`),
    ),
    h("p.note", null, rule, said),
    h(
      "div.actions",
      null,
      h("a.button", { href: link("daily", { date: shifted(date, -1) }) }, "The day before"),
      isToday
        ? h("a.button", { href: link("train") }, "All drills")
        : h("a.button", { href: link("daily") }, "Today's hand"),
    ),
  );
}

/** @param {Daily} shown */
function sharePanel(shown) {
  return h(
    "section.panel",
    null,
    h("h2", null, "Share it, without the answer"),
    h("p.address", null, sharing.linkTo(shown)),
    sharing.isOnThisComputer() &&
      h("p.note", null, "That link needs cribopt serve. The picture goes anywhere."),
    h(
      "div.actions",
      null,
      sharing.canShare() && button("Share", () => sharing.share(shown)),
      button("Copy link", () => sharing.copyLink(shown)),
      button("Save picture", () => sharing.savePicture(shown)),
    ),
  );
}
