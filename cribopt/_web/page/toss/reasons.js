// One toss, opened up.

import { h } from "../core/dom.js";
import { blocks, problem } from "../parts/blocks.js";
import { chips, rankOf } from "../parts/cards.js";
import { onward, waiting } from "../parts/controls.js";
import * as state from "./state.js";

/** @param {state.Role} role @param {state.Toss} row */
export function reasons(role, row) {
  const { answer, error } = state.why;
  if (!answer) return h("div.reasons", null, problem(error) || waiting());
  return h(
    "div.reasons",
    null,
    h("p", null, "Keep ", chips(row.keep)),
    blocks(answer.reasons),
    h(
      "h3",
      null,
      `Your hand with each cut${answer.cuts.some((cut) => cut.win) ? ", and your chance (%)" : ""}`,
    ),
    cuts(answer.cuts),
    h("div.spreads", null, spread("Hand", answer.hand), spread("Crib", answer.crib)),
    h("details", null, h("summary", null, "Side by side"), blocks(answer.details)),
    onward("Peg this keep", state.peggingOf(role, row)),
  );
}

/** @param {state.Why["cuts"]} all */
function cuts(all) {
  const top = Math.max(...all.map((cut) => cut.least), 1);
  const each = all.map(({ rank, left, least, most, win }) => {
    const points = left ? `${least}${most > least ? "+" : ""}` : "–";
    return h(
      "li",
      { vars: { share: left ? least / top : 0 } },
      h("span.rank", null, h("span.unseen", null, "Cut "), rankOf(rank)),
      h("span.column", null, h("b", null, points, h("span.unseen", null, " points"))),
      win && h("span.win", null, h("span.unseen", null, "Chance "), win),
    );
  });
  const hasMore = all.some((cut) => cut.most > cut.least);
  return [
    h("ul.cuts", null, each),
    hasMore && h("p.note", null, "+ where its suit can add a flush or nobs."),
  ];
}

/** @param {string} name @param {state.Spread} spread */
function spread(name, { chances, mean }) {
  const [step, height, top] = [9, 70, Math.max(...chances)];
  const [least, most] = [chances.findIndex(Boolean), chances.findLastIndex(Boolean)];
  const bars = chances.map((chance, points) => {
    const tall = chance && Math.max((height * chance) / top, 1);
    return h("rect", {
      x: points * step + 4,
      y: 12 + height - tall,
      width: step - 1.5,
      height: tall,
      rx: 1.5,
    });
  });
  const ticks = [0, 4, 8, 12, 16, 20, 24, 28].map((points) =>
    h("text", { x: points * step + 7.7, y: height + 25 }, points),
  );
  const likeliest = chances.indexOf(top);
  const peak = h(
    "text",
    { x: Math.max(likeliest * step + 8, 13), y: 9 },
    `${Math.round(100 * top)}%`,
  );
  return h(
    "figure",
    null,
    h("figcaption", null, h("b", null, name), ` ${least} to ${most}, mean ${mean}`),
    h(
      "svg.chart",
      {
        viewBox: `0 0 ${chances.length * step + 8} ${height + 28}`,
        role: "img",
        "aria-label": `Most often ${likeliest}`,
      },
      h("path.axis", { d: `M2 ${height + 12.5}h${chances.length * step + 2}` }),
      bars,
      ticks,
      peak,
    ),
  );
}
