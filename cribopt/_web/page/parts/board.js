// A wooden board. Its track winds down in streets, with a lane for each side.

import { h, upTo } from "../core/dom.js";
import { facts } from "../core/facts.js";

const [WIDTH, GROUP, GROUP_GAP, EDGE] = [400, 5, 0.7, 7];

/**
 * @param {object} standing
 * @param {number[][]} standing.pegs The holes of each side's two pegs.
 * @param {number[]} standing.scores
 * @param {string[]} sides
 * @param {number} target
 * @param {boolean} [isSmall]
 */
export function board({ pegs, scores }, sides, target, isSmall = false) {
  const street = isSmall && target > 100 ? 40 : 30;
  const streets = Math.ceil((target - 1) / street);
  const [lane, between] = isSmall ? [8.5, 8] : [13, 15];
  const pitch = lane * sides.length + between;
  const margin = EDGE + pitch / 2 + (lane * sides.length) / 2;
  const step = (WIDTH - 2 * margin) / (street - 1 + (street / GROUP - 1) * GROUP_GAP);

  /** Lanes change places at each bend. @param {number} row @param {number} side */
  const y = (row, side) =>
    EDGE + (row + 0.5) * pitch + (side - (sides.length - 1) / 2) * lane * (row % 2 ? -1 : 1);

  /** The start and the game hole lie beyond the ends. @param {number} hole @param {number} side */
  const at = (hole, side) => {
    const row = Math.min(Math.max(Math.floor((hole - 1) / street), 0), streets - 1);
    const place = hole - 1 - row * street;
    const along = margin + (place + Math.floor(place / GROUP) * GROUP_GAP) * step;
    return /** @type {const} */ ([row % 2 ? WIDTH - along : along, y(row, side)]);
  };

  /** @param {number} side */
  const track = (side) => {
    const bends = upTo(streets - 1).map((row) => {
      const [x, radius] = [
        row % 2 ? margin : WIDTH - margin,
        (y(row + 1, side) - y(row, side)) / 2,
      ];
      return `H${x}A${radius} ${radius} 0 0 ${1 - (row % 2)} ${x} ${y(row + 1, side)}`;
    });
    const d = `M${at(0, side)}${bends.join("")}H${at(target, side)[0]}`;
    return h("path.lane", { class: `side-${side}`, d, "stroke-width": lane - 1.2 });
  };

  /** A line across the lanes, just past a hole. @param {number} hole */
  const skunkLine = (hole) => {
    const [[x, from], [, to]] = [at(hole, 0), at(hole, sides.length - 1)];
    const isLeftward = Math.floor((hole - 1) / street) % 2 === 1;
    const gap = (hole % GROUP ? 1 : 1 + GROUP_GAP) * step;
    const beyond = x + (isLeftward ? -gap : gap) / 2;
    const reach = Math.abs(to - from) / 2 + lane * 0.75;
    const middle = (from + to) / 2;
    return [
      h("path.skunk", { d: `M${beyond} ${middle - reach}v${2 * reach}` }),
      h("circle.skunk-spot", { cx: beyond, cy: middle - reach, r: lane * 0.42 }),
      h("text.skunk-mark", { x: beyond, y: middle - reach, "font-size": lane * 0.65 }, "S"),
    ];
  };

  const numbers = upTo(isSmall ? 0 : Math.floor((target - 1) / 10)).map((ten) => {
    const [[x, one], [, other]] = [at(10 * ten + 10, 0), at(10 * ten + 10, sides.length - 1)];
    const isAtBend = (10 * ten + 10) % street === 0;
    return (
      !isAtBend && h("text.hole-number", { x, y: Math.min(one, other) - lane * 0.7 }, 10 * ten + 10)
    );
  });
  const holes = sides.flatMap((_, side) => upTo(target + 1).map((hole) => `M${at(hole, side)}h0`));
  const pins = pegs.flatMap((pair, side) =>
    pair.map((hole) => {
      const [x, down] = at(hole, side);
      const look = [`side-${side}`, hole < (scores[side] ?? 0) && "back"];
      return h(
        "g.pin",
        { class: look, vars: { x: `${x}px`, y: `${down}px` } },
        h("circle", { r: lane * 0.52 }),
        h("circle.shine", { r: lane * 0.14, cx: -lane * 0.15, cy: -lane * 0.15 }),
      );
    }),
  );
  const label = `Board: ${sides.map((name, side) => `${name} ${scores[side] ?? "–"}`).join(", ")}`;
  return h(
    "svg.wood",
    { viewBox: `0 0 ${WIDTH} ${streets * pitch + 2 * EDGE}`, role: "img", "aria-label": label },
    sides.map((_, side) => track(side)),
    h("path.holes", { d: holes.join(""), "stroke-width": lane * 0.33 }),
    numbers,
    (facts.skunk_lines[target] ?? []).map(skunkLine),
    pins,
  );
}
