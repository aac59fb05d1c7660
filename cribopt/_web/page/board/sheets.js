import { capital, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { problem } from "../parts/blocks.js";
import { button, choice, menu, toggle } from "../parts/controls.js";
import * as state from "./state.js";

const SHEETS = {
  reference: ["Crib sheet", "The rules on one side, and strategy on the other."],
  pocket: ["Pocket cards", "The essentials, to cut out and keep with the pack."],
  board: ["Paper board", "A board to scale, for pins or a pencil."],
  worksheet: ["Worksheet", "Fresh problems each time, with an answer key."],
};

export function sheets() {
  const { printing } = state;
  const panels = Object.entries(SHEETS).map(([kind, [name, about]]) =>
    h(
      "section.panel",
      null,
      h("h2", null, name),
      h("p", null, about),
      kind === "worksheet" && worksheet(),
      kind === "worksheet" &&
        facts.parts &&
        h("p.note", null, "Here it comes as a web page to print, and not as a PDF."),
      button(
        printing.busy === kind ? "Making it…" : `Download the ${name?.toLowerCase()}`,
        !printing.busy && (() => state.print(kind)),
      ),
    ),
  );
  return h(
    "div.whole",
    null,
    choice(
      "Paper",
      [
        ["a4", "A4"],
        ["letter", "US Letter"],
      ],
      printing.paper,
      (paper) => state.set(printing, { paper }),
    ),
    problem(printing.error),
    h("div.pair", null, panels),
  );
}

function worksheet() {
  const { printing } = state;
  /** @param {string} usual @param {string[]} names @returns {[string, string][]} */
  const options = (usual, names) => [
    ["", usual],
    ...names.map(
      (name) => /** @type {[string, string]} */ ([name, capital(name.replaceAll("-", " "))]),
    ),
  ];
  const sizes = ["6", "12", "24", String(facts.limits.problems)];
  return h(
    "div.fields",
    null,
    menu("Topic", options("Hands and tosses", facts.topics), printing.topic, (topic) =>
      state.set(printing, { topic }),
    ),
    menu("Level", options("Easy to hard", facts.levels), printing.level, (level) =>
      state.set(printing, { level }),
    ),
    menu("Problems", options("The usual", sizes), printing.problems, (problems) =>
      state.set(printing, { problems }),
    ),
    toggle("Large print", printing.large_print, (large_print) =>
      state.set(printing, { large_print }),
    ),
  );
}
