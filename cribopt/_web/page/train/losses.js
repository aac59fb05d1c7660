// What a run of drills cost, by the kind of error.

import { h } from "../core/dom.js";
import { blocks } from "../parts/blocks.js";

/** @typedef {import("./state.js").Loss} Loss */

/** Drills with a score are graded in chances, which do not add to points. @param {Loss[]} losses */
function costOf(losses) {
  const [points, chance] = [total(losses, "points"), total(losses, "chance")];
  return {
    points: points ? points.toFixed(2) : "",
    chance: chance ? `${(100 * chance).toFixed(1)}%` : "",
  };
}

/** @param {Loss[]} losses @param {"points" | "chance"} unit */
const total = (losses, unit) => losses.reduce((sum, loss) => sum + loss[unit], 0);

/** @param {Loss[]} losses */
export function lossesPanel(losses) {
  if (!losses.length) return null;
  const { points, chance } = costOf(losses);
  const lost = [points && `${points} points`, chance && `${chance} in winning chance`];
  const rows = [...new Set(losses.map(({ kind }) => kind))]
    .map((kind) => ({ kind, some: losses.filter((loss) => loss.kind === kind) }))
    .sort(
      (one, other) =>
        total(other.some, "chance") - total(one.some, "chance") ||
        total(other.some, "points") - total(one.some, "points"),
    )
    .map(({ kind, some }) => [
      kind,
      String(some.length),
      Object.values(costOf(some)).filter(Boolean).join(" and "),
    ]);
  return h(
    "section.panel.losses",
    null,
    h("h2", null, `You lost ${lost.filter(Boolean).join(", and ")}`),
    blocks([{ kind: "table", header: ["Kind", "Times", "Lost"], rows, labels: 1 }]),
  );
}
