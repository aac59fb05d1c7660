// The chance of winning from every score.

import { table } from "../core/address.js";
import { h, upTo } from "../core/dom.js";
import { problem } from "../parts/blocks.js";
import { halfAScore, scoreFields, seatChoice } from "../parts/controls.js";
import { oddsPanel } from "./odds.js";
import * as state from "./state.js";

// A colour for each tenth, from lost to won. Orange and teal stay apart for most eyes.
const TENTHS = [
  "#8c3d0d",
  "#b85f1e",
  "#d98e4a",
  "#edbd88",
  "#f7e4c8",
  "#d9ece4",
  "#a3d2c3",
  "#62ad9b",
  "#2c8271",
  "#0f574b",
];

export function winMap() {
  const { answer, error, isBusy } = state.chances;
  return [
    h(
      "div.inputs",
      null,
      h("div.felt", null, h("div.setting", null, seatChoice(0), scoreFields(state.mapScore()))),
      answer && h("section.panel", { "aria-busy": isBusy }, figure(answer)),
    ),
    h(
      "div.results",
      { "aria-live": "polite" },
      problem(error),
      halfAScore(),
      answer && oddsPanel(answer, "Odds"),
    ),
  ];
}

/** @param {state.Mapped} odds */
function figure({ map, score: [mine = 0, theirs = 0] }) {
  const size = map.length;
  /** @param {HTMLCanvasElement} canvas */
  const paint = (canvas) => {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    for (const [x, column] of map.entries()) {
      for (const [y, chance] of column.entries()) {
        pen.fillStyle = TENTHS[Math.min(Math.floor(chance / 10), 9)] ?? "";
        pen.fillRect(x, size - 1 - y, 1, 1);
      }
    }
  };
  /** @param {MouseEvent & {target: Element}} event */
  const onclick = ({ target, clientX, clientY }) => {
    const box = target.getBoundingClientRect();
    const hole = (/** @type {number} */ share) =>
      Math.min(Math.max(Math.floor(share * size), 0), size - 1);
    state.moveTo(hole((clientX - box.left) / box.width), hole((box.bottom - clientY) / box.height));
  };
  const ticks = () => upTo(5).map((at) => h("span", null, Math.round((at * (size - 1)) / 4)));
  const [you, them] = table().sides;
  return h(
    "figure.map",
    null,
    h("span.up", { "aria-hidden": true }, them),
    h("div.ticks.down", { "aria-hidden": true }, ticks()),
    h(
      "div.plot",
      { vars: { x: (mine + 0.5) / size, y: (theirs + 0.5) / size } },
      h("canvas", {
        width: size,
        height: size,
        paint,
        onclick,
        role: "img",
        "aria-label": "Your chance at every score. Type a score to read one.",
      }),
      h("span.spot"),
    ),
    h("div.ticks.across", { "aria-hidden": true }, ticks()),
    h("span.along", { "aria-hidden": true }, you),
    h(
      "figcaption",
      null,
      h(
        "span.scale",
        { "aria-hidden": true },
        "0%",
        TENTHS.map((colour) => h("i", { vars: { colour } })),
        "100%",
      ),
      "Your chance before the deal. Tap any score.",
    ),
  );
}
