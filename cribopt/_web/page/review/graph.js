// The chance of winning through a game, with its errors marked.

import { h } from "../core/dom.js";
import { addressOf } from "../parts/errors.js";

/** @type {Record<string, string>} */
const MARKS = { blunder: "??", mistake: "?", inaccuracy: "?!" };

/** @param {import("./state.js").Game} game @param {import("./state.js").Mistake[]} errors */
export function graph({ chances, lines }, errors) {
  const steps = Math.max(lines.length, 1);
  const points = chances.map((chance, at) => `${(100 * at) / steps},${100 - 100 * chance}`);
  const area = `0,50 ${points.join(" ")} ${(100 * (chances.length - 1)) / steps},50`;
  /** One half of the plot, which clips the area to it. @param {string} look @param {number} top */
  const half = (look, top) =>
    h(
      "svg",
      { class: look, y: top, width: 100, height: 50, viewBox: `0 ${top} 100 50` },
      h("polygon", { points: area }),
    );
  // A deal gets one mark, for its worst error, halfway along its line.
  const marks = lines.map((line, at) => {
    const worst = Object.keys(MARKS).flatMap((severity) =>
      errors.filter((error) => error.line === line && error.severity === severity),
    )[0];
    const [before = 0, after] = chances.slice(at);
    const x = after === undefined ? at : at + 0.5;
    const vars = { x: x / steps, y: (before + (after ?? before)) / 2 };
    if (!worst) return null;
    const label = worst.position && `Open the ${worst.severity} in deal ${at + 1}`;
    return h(
      "a.mark",
      { href: addressOf(worst), vars, "aria-label": label },
      h("span", { class: worst.severity }, MARKS[worst.severity]),
    );
  });
  const said = `Your chance before each deal: ${chances.map((chance) => `${Math.round(100 * chance)}%`).join(", ")}`;
  return h(
    "figure.graph",
    null,
    h(
      "div.ticks.down",
      { "aria-hidden": true },
      ["0", "50", "100"].map((tick) => h("span", null, tick)),
    ),
    h(
      "div.plot",
      null,
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": said },
        half("ahead", 0),
        half("behind", 50),
        h("path.even", {
          d: `M0 50H100${lines.map((_, at) => `M${(100 * at) / steps} 0V100`).join("")}`,
        }),
        h("polyline", { points: points.join(" ") }),
      ),
      marks,
    ),
    h(
      "div.deals",
      { "aria-hidden": true },
      lines.map((_, at) => h("span", null, at + 1)),
    ),
    h(
      "figcaption",
      null,
      `Your chance (%), deal by deal.${errors.length ? " A mark is the deal’s worst error: tap it to open that position." : ""}`,
    ),
  );
}
