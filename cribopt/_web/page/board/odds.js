import { table } from "../core/address.js";
import { h } from "../core/dom.js";
import { blocks } from "../parts/blocks.js";

/**
 * @param {import("./state.js").Odds} odds
 * @param {string} heading
 * @param {import("../core/dom.js").Child} [more]
 */
export function oddsPanel(odds, heading, more) {
  const names = table().sides.map((name, side) =>
    h("span", null, `${name} `, h("b", null, odds.chances[side])),
  );
  const parts = odds.shares.map((share, side) =>
    h("span", { class: `side-${side}`, vars: { share } }),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, heading),
    h("p.odds-names", null, names),
    h("div.odds-bar", null, parts),
    blocks(odds.lines),
    odds.details &&
      h("details", null, h("summary", null, "Skunks and match points"), blocks(odds.details)),
    more,
    odds.standing && [h("h3", null, "Where you stand"), blocks(odds.standing)],
  );
}
