import { h } from "../core/dom.js";
import { problem } from "../parts/blocks.js";
import { RANKS, rankOf } from "../parts/cards.js";
import * as state from "./state.js";

export function cribTables() {
  const { answer, error } = state.cribs;
  const grids = Object.entries(answer?.grids ?? {}).map(([role, rows]) => grid(role, rows));
  return h(
    "div.whole",
    null,
    problem(error),
    h("div.pair", null, grids),
    h("p.note", null, answer?.note),
  );
}

/** @param {string} role @param {(number | null)[][]} rows */
function grid(role, rows) {
  const means = rows.flat().filter((mean) => mean !== null);
  const [least, most] = [Math.min(...means), Math.max(...means)];
  const heading = role === "dealer" ? "Tossing to your own crib" : "Tossing to their crib";
  const isSquare = rows.length > 1;
  /** @param {number | null} mean */
  const cell = (mean) =>
    h(
      "td",
      { vars: { share: mean === null ? 0 : (mean - least) / (most - least) } },
      mean?.toFixed(1) ?? "–",
    );
  const body = rows.map((row, at) =>
    h("tr", null, isSquare && h("th", { scope: "row" }, rankOf(RANKS[at] ?? "")), row.map(cell)),
  );
  const heads = RANKS.map((rank) => h("th", { scope: "col" }, rankOf(rank)));
  return h(
    "section.panel.cribs",
    { class: role },
    h("h2", null, heading),
    h(
      "table",
      { "aria-label": heading },
      h("thead", null, h("tr", null, isSquare && h("td"), heads)),
      h("tbody", null, body),
    ),
  );
}
