// Keeping score for a game with real cards.

import { link, setting, table } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { problem } from "../parts/blocks.js";
import { board } from "../parts/board.js";
import { button, choice, onward, pointKeys } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { handsOf } from "./hands.js";
import { oddsPanel } from "./odds.js";
import * as state from "./state.js";

const FEW = 13;

export function keepScore() {
  const { keeping } = state;
  const [now, { sides }, moves] = [state.standing.answer, table(), keeping.game?.moves ?? []];
  const isOver = typeof now?.winner === "number";
  /** @type {[number, import("../core/dom.js").Child][]} */
  const tiles = sides.map((name, side) => [
    side,
    [
      h(
        "span.name",
        { class: `side-${side}` },
        name,
        now?.dealer === side && h("span.badge", null, "deal"),
      ),
      h("b", null, now?.scores[side] ?? "–"),
    ],
  ]);
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        now && board(now, sides, setting().target),
        h(
          "div.tiles",
          null,
          choice("Who scores", tiles, keeping.side, (side) => state.set(keeping, { side })),
        ),
        h("p.said", { role: "status" }, news(now)),
      ),
      !isOver && pad(),
    ),
    h(
      "div.results",
      null,
      problem(state.standing.error),
      h(
        "div.actions",
        null,
        button([icon("undo"), "Undo"], (moves.length > 0 || keeping.hasBefore) && state.undo),
        !isOver && button("Next deal", moves.at(-1)?.includes("+") && state.nextDeal),
        button("New game", moves.length > 0 && state.newGame, { class: isOver && "primary" }),
      ),
      !moves.length && firstDeal(),
      now?.odds && odds(now.odds, now.is_under_way),
      keeping.game && moves.length > 0 && kept(keeping.game, isOver),
    ),
  ];
}

/** @param {state.Standing | null} now */
function news(now) {
  const [{ sides }, last] = [table(), state.keeping.game?.moves.at(-1)];
  if (typeof now?.winner === "number") {
    return `Game to ${sides[now.winner]?.toLowerCase()}.${["", " A skunk!", " A double skunk!"][now.skunk ?? 0]}`;
  }
  if (!last?.includes("+")) return "Choose a side, and tap its points.";
  const [side = 0, points = 0] = last.split("+").map(Number);
  const said = `${counted(points, "point")} to ${sides[side]?.toLowerCase()}`;
  if (state.standing.isStale) return `Noted: ${said}. The pegs will catch up.`;
  return now && !state.standing.isBusy ? `${said}: ${now.scores.join("–")}.` : `${said}.`;
}

function pad() {
  const { keeping } = state;
  const more = () => state.set(keeping, { showsMore: !keeping.showsMore });
  return h(
    "div.keys",
    { role: "group", "aria-label": `Points for ${table().sides[keeping.side]}` },
    pointKeys(1, FEW, state.peg),
    button("More", more, { class: "key small", "aria-expanded": keeping.showsMore }),
    keeping.showsMore && pointKeys(FEW + 1, facts.best_hand, state.peg),
  );
}

/** @param {state.Kept} game @param {boolean} isOver */
const kept = (game, isOver) =>
  h(
    "section.panel",
    null,
    h(
      "p",
      null,
      isOver
        ? "The game is saved, and counts towards your record."
        : "The game joins your record when it ends.",
    ),
    onward("Add your hands", handsOf(game)),
    isOver && onward("Review the game", link("review", { game: game.id })),
  );

function firstDeal() {
  /** @type {[number, string][]} */
  const options = table().sides.map((name, side) => [side, name]);
  const chooser = choice("First deal", options, state.keeping.game?.dealer ?? 0, state.dealFirst);
  return h("section.panel", null, h("header", null, h("h2", null, "First deal"), chooser));
}

/** @param {state.Odds} odds @param {boolean} isUnderWay */
function odds(odds, isUnderWay) {
  const position = { score: odds.score.join("-"), seat: odds.seat };
  // The board knows which side deals, but not which of its partners.
  const forToss = table().players > table().sides.length ? { ...position, seat: null } : position;
  return oddsPanel(odds, isUnderWay ? "Odds at the next deal" : "Odds", [
    onward("Advise my toss at this score", link("toss", forToss)),
    onward("See it on the win map", link("board/map", position)),
  ]);
}
