// Errors from a review. Each opens its position.

import { link } from "../core/address.js";
import { capital, h } from "../core/dom.js";
import { chips } from "./cards.js";
import { icon } from "./icons.js";

/** @typedef {import("../review/state.js").Mistake} Mistake */

/** @param {Mistake} error */
export function addressOf({ position }) {
  const { screen, ...params } = position ?? {};
  return position && link(String(screen), params);
}

/** @param {number | null} count */
const laidOn = (count) => (count === null ? "Laid" : count ? `On ${count},` : "Led");

/** @param {Mistake[]} errors @param {boolean} [isOneGame] */
export function errorList(errors, isOneGame) {
  const each = errors.map((error) => {
    const verb = error.kind === "toss" ? "Tossed" : laidOn(error.count);
    const where = [isOneGame && `deal ${error.line}`, error.role, error.score?.join("–")];
    return h(
      "a.item",
      { href: addressOf(error) },
      h(
        "span.lines",
        null,
        h(
          "span",
          null,
          h("b.severity", { class: error.severity }, capital(error.severity)),
          ` costs ${error.cost}`,
        ),
        h("span", null, `${verb} `, chips(error.chosen), ". Better: ", chips(error.best)),
        error.tip && h("span", null, error.tip),
        h("span.note", null, capital(where.filter(Boolean).join(" · "))),
      ),
      error.position && icon("next"),
    );
  });
  return h(
    "ul.items",
    null,
    each.map((item) => h("li", null, item)),
  );
}
