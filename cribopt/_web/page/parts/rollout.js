// The leading choices, and the button that plays them out. Its size holds still while it runs.

import { h } from "../core/dom.js";
import { STEPS_IN_A_RUN } from "../core/rollout.js";
import { problem, words } from "./blocks.js";
import { chips } from "./cards.js";
import { button } from "./controls.js";

const LEVEL = "≈";

/**
 * @param {import("../core/rollout.js").Rollout} rollout
 * @param {import("../core/rollout.js").Leaders} stated The advice's own figures.
 * @param {string} title
 */
export function rolloutPanel(rollout, stated, title) {
  const { latest, isRunning, done } = rollout;
  const { choices, unit } = latest?.leaders ?? stated;
  const offer = `Gaps are in ${unit}. One within its error is level. A rollout plays these against the same hidden cards.`;
  const advised = choices.find(({ cards }) => ranks(cards) === ranks(stated.choices[0]?.cards));
  const isOverturned = !isRunning && advised?.behind && !advised.is_level;
  return h(
    "section.panel.rollout",
    null,
    h(
      "header",
      null,
      h("h2", null, title),
      isRunning
        ? button("Stop", () => rollout.stop())
        : button(latest ? "Roll on" : "Roll out", () => rollout.run()),
    ),
    h("ol.leaders", null, choices.map(leader)),
    h("progress", {
      class: !isRunning && "idle",
      max: STEPS_IN_A_RUN,
      value: done,
      "aria-label": "Rollout",
    }),
    h(
      "p",
      { class: !latest && "note", role: "status", "aria-busy": isRunning },
      words(latest?.verdict ?? offer),
      isOverturned && h("b", null, " Go by this, not by the advice above."),
    ),
    problem(rollout.error),
  );
}

/** @param {string[]} cards */
const ranks = (cards = []) => cards.map((name) => name[0]).join("");

/** @param {import("../core/rollout.js").Leader} choice */
const leader = ({ cards, behind, error, is_level }) =>
  h(
    "li",
    null,
    chips(cards),
    h("b", { class: !behind && "worth" }, is_level ? `${LEVEL} Level` : behind ? "Behind" : "Best"),
    h("span", null, behind ?? "\u00a0"),
    h("small", null, error ? `± ${error}` : "\u00a0"),
  );

/** @param {string} mark */
export const levelMark = (mark = LEVEL) =>
  h("span.level", { role: "img", "aria-label": "Level with the best" }, mark);
