import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";

/** @typedef {import("../review/state.js").Rating} Rating */

const [WIDTH, EDGE] = [340, 22];

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** You and the built-in players, on one line from nothing to par. @param {Rating} rating */
export function ratingScale({ win_rate: rate, shown, interval, par, landmarks }) {
  const x = (/** @type {number} */ share) => EDGE + ((WIDTH - 2 * EDGE) * share) / par;
  const players = [{ player: "expert", win_rate: par }, ...landmarks];
  // Neighbours take turns at two depths, so that their names stay apart.
  const marks = players.map(({ player, win_rate: share }, at) => [
    h("path.axis", { d: `M${x(share)} 44v${at % 2 ? 24 : 10}` }),
    h("text", { x: x(share), y: at % 2 ? 79 : 65 }, player),
  ]);
  const label = `The built-in players rate: ${players.map((each) => `${each.player} ${percent(each.win_rate)}`).join(", ")}`;
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} 84`, role: "img", "aria-label": label },
    h("rect.rail", { x: EDGE, y: 32, width: WIDTH - 2 * EDGE, height: 10, rx: 5 }),
    h("rect.band", {
      x: x(interval[0]),
      y: 32,
      width: x(interval[1]) - x(interval[0]),
      height: 10,
      rx: 5,
    }),
    marks,
    h("circle.dot", { cx: x(rate), cy: 37, r: 7 }),
    h("text.strong", { x: x(rate), y: 21 }, shown),
  );
}

/** @param {import("../review/state.js").Review["trends"]["week"]} all */
export function trend(all) {
  const [groups, top, height, left] = [all.slice(-26), 12, 130, 36];
  const par = Math.max(...groups.map((group) => group.par));
  const floor =
    Math.floor(10 * Math.min(...groups.map((group) => group.interval[0]), par - 0.1)) / 10;
  const x = (/** @type {number} */ at) => left + ((at + 0.5) * (WIDTH - left)) / groups.length;
  const y = (/** @type {number} */ share) => top + (height * (par - share)) / (par - floor);
  const ticks = [0, 0.1, 0.2, 0.3, 0.4, 0.5].filter(
    (share) => share > floor - 0.01 && share < par + 0.01,
  );
  const every = Math.ceil(groups.length / 4);
  const form = /** @type {const} */ ({ timeZone: "UTC", month: "short" });
  /** A week is named by its Monday. @param {string} name */
  const dated = (name) =>
    new Date(name).toLocaleDateString(
      "en-GB",
      name.length > 7 ? { ...form, day: "numeric" } : { ...form, year: "numeric" },
    );
  const label = groups.map((group) => `${dated(group.name)}: ${group.shown}`).join(", ");
  return h(
    "figure",
    null,
    h(
      "svg.chart",
      { viewBox: `0 0 ${WIDTH} ${top + height + 22}`, role: "img", "aria-label": label },
      ticks.map((share) => [
        h("path.axis", { d: `M${left} ${y(share)}H${WIDTH}` }),
        h("text", { x: 16, y: y(share) + 4 }, percent(share)),
      ]),
      groups.map(({ interval: [low, high] }, at) =>
        h("rect.band", { x: x(at) - 3, y: y(high), width: 6, height: y(low) - y(high), rx: 3 }),
      ),
      h("polyline", {
        points: groups.map((group, at) => `${x(at)},${y(group.win_rate)}`).join(" "),
      }),
      groups.map((group, at) => [
        h("circle.dot", { cx: x(at), cy: y(group.win_rate), r: 4.5 }),
        at % every === Math.floor(every / 2) &&
          h("text", { x: x(at), y: top + height + 17 }, dated(group.name)),
      ]),
    ),
    h(
      "figcaption",
      null,
      `The share of games that you would win against expert, with its 95% interval. A week or month needs ${facts.fewest_rated} deals to show.`,
    ),
  );
}

/** @param {import("../review/state.js").Game} game */
export function sparkline({ chances, result }) {
  const points = chances.map(
    (chance, at) => `${2 + (76 * at) / Math.max(chances.length - 1, 1)},${30 - 28 * chance}`,
  );
  return h(
    "svg.chart.spark",
    { viewBox: "0 0 80 32", class: result === 0 && "lost", "aria-hidden": true },
    h("path.axis", { d: "M0 16H80" }),
    h("polyline", { points: points.join(" ") }),
  );
}
