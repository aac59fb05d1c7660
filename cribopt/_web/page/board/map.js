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
const INK = "#111";
const PIXELS = 8; // To a hole, which leaves room for the zones' patterns.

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

/** @param {HTMLCanvasElement} canvas @param {state.WinMap} odds */
function paint(canvas, { map, zones }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // One unit is a hole, and scores run up from the bottom left.
  pen.setTransform(PIXELS, 0, 0, -PIXELS, 0, canvas.height);
  pen.lineWidth = 0.25;
  for (const [x, column] of map.entries()) {
    for (const [y, chance] of column.entries()) {
      pen.fillStyle = TENTHS[Math.min(Math.floor(chance / 10), 9)] ?? "";
      pen.fillRect(x, y, 1, 1);
    }
  }
  pen.strokeStyle = pen.fillStyle = INK;
  const [lines, dots] = [new Path2D(), new Path2D()];
  /** @param {number} x @param {number} y @param {number} across @param {number} up */
  const line = (x, y, across, up) => {
    lines.moveTo(x, y);
    lines.lineTo(x + across, y + up);
  };
  for (const [x, column] of zones.entries()) {
    for (const [y, zone] of [...column].entries()) {
      if (zone === "p" && (x + y) % 3 === 0) line(x, y + 1, 1, -1);
      if (zone === "d" && x % 2 === 0 && y % 2 === 0) dots.rect(x + 0.2, y + 0.2, 0.6, 0.6);
      if (zone !== (zones[x + 1]?.[y] ?? zone)) line(x + 1, y, 0, 1);
      if (zone !== (column[y + 1] ?? zone)) line(x, y + 1, 1, 0);
    }
  }
  pen.stroke(lines);
  pen.fill(dots);
}

/** @param {state.Mapped} odds */
function figure(odds) {
  const [size, [mine = 0, theirs = 0]] = [odds.map.length, odds.score];
  // The holes are the dealer's. Of three, that may be the side that is not on the map.
  const way = ["yours", "theirs"][odds.dealer];
  const holes = (way ? odds.holes : []).map((hole) =>
    h("span.hole", { class: way, vars: { at: (hole + 0.5) / size } }, h("b", null, hole)),
  );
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
        width: size * PIXELS,
        height: size * PIXELS,
        paint: (/** @type {HTMLCanvasElement} */ canvas) => paint(canvas, odds),
        onclick,
        role: "img",
        "aria-label": "Your chance at every score. Type a score to read one.",
      }),
      holes,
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
      h(
        "span.zones",
        null,
        h("span", null, h("i.press"), "Press"),
        h("span", null, h("i.defend"), "Defend"),
        holes.length > 0 && h("span", null, h("i.dashes"), "Holes to deal from"),
      ),
      "Your chance before the deal. Tap any score.",
    ),
  );
}
