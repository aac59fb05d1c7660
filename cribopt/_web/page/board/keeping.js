// Keeping score for a game with real cards. Every control has one place, and is off when it is of
// no use.

import { link, setting, table } from "../core/address.js";
import { counted, h, upTo } from "../core/dom.js";
import { redraw } from "../core/drawing.js";
import { facts } from "../core/facts.js";
import { problem } from "../parts/blocks.js";
import { board } from "../parts/board.js";
import { button, choice, onward } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { handsOf } from "./hands.js";
import { oddsPanel } from "./odds.js";
import * as state from "./state.js";

const FEW = 13;
// Here the full board would push the keys off the screen.
const shortScreen = matchMedia("(max-height: 660px)");
shortScreen.addEventListener("change", redraw);

export function keepScore() {
  const { keeping, outlook, standing } = state;
  const [now, { sides }, { game }] = [standing.answer, table(), keeping];
  const [isOver, hasMoves] = [Boolean(state.ending()), Boolean(game?.moves.length)];
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        board(now ?? { pegs: [], scores: [] }, sides, setting().target, shortScreen.matches),
        tiles(now),
        h("p.said", { role: "status" }, news(now)),
      ),
      pad(isOver),
    ),
    h(
      "div.results",
      null,
      h(
        "div.actions",
        null,
        button([icon("undo"), "Undo"], (hasMoves || keeping.hasBefore) && state.undo),
        button("Next deal", !isOver && state.isUnderWay(game) && state.nextDeal),
        button("New game", hasMoves && state.leaveFor, { class: isOver && "primary" }),
      ),
      problem(standing.error || outlook.error),
      now && !hasMoves && firstDeal(now),
      !isOver &&
        outlook.answer?.odds &&
        h("div", { "aria-busy": standing.isBusy || outlook.isBusy }, odds(outlook.answer.odds)),
      game && hasMoves && kept(game, isOver),
      keeping.left.length > 0 && gamesLeft(keeping.left),
    ),
  ];
}

/** @param {state.Standing | null} now */
function tiles(now) {
  const [{ keeping }, { sides, players }] = [state, table()];
  const dealer = now?.dealer ?? Number.NaN;
  const partner = dealer ? `${now?.players[dealer]} deals` : "You deal";
  const badge = h("span.badge", null, players > sides.length ? partner : "deal");
  /** @type {[number, import("../core/dom.js").Child][]} */
  const each = sides.map((name, side) => [
    side,
    [
      h("span.name", { class: `side-${side}` }, name, dealer % sides.length === side && badge),
      h("b", null, now?.scores[side] ?? "–"),
    ],
  ]);
  const choose = (/** @type {number} */ side) => state.set(keeping, { side });
  return h("div.tiles", null, choice("Who scores", each, keeping.side, choose));
}

/** It fits on one line, or the keys would move. @param {state.Standing | null} now */
function news(now) {
  const [{ sides }, { game, hasBefore }, ending] = [table(), state.keeping, state.ending()];
  if (ending) {
    const skunk = ["", " A skunk!", " A double skunk!"][ending.skunk ?? 0];
    return `Game to ${sides[ending.winner ?? 0]?.toLowerCase()}.${skunk}`;
  }
  if (hasBefore && !game?.moves.length) return "Undo brings back the last game.";
  if (!state.isUnderWay(game)) return "Choose a side, and tap its points.";
  const [side = 0, points = 0] = game?.moves.at(-1)?.split("+").map(Number) ?? [];
  const said = `${counted(points, "point")} to ${sides[side]?.toLowerCase()}`;
  if (state.standing.isStale) return `Noted: ${said}.`;
  return now && !state.standing.isBusy ? `${said}: ${now.scores.join("–")}.` : `${said}.`;
}

/** @param {boolean} isOver */
function pad(isOver) {
  const { keeping } = state;
  const keys = upTo(facts.best_hand).map((at) =>
    button(at + 1, !isOver && (() => state.peg(at + 1)), { class: "key" }),
  );
  const more = () => state.set(keeping, { showsMore: !keeping.showsMore });
  return h(
    "div.keys",
    { role: "group", "aria-label": `Points for ${table().sides[keeping.side]}` },
    keys.slice(0, FEW),
    button("More", more, { class: "key small", "aria-expanded": keeping.showsMore }),
    keeping.showsMore && keys.slice(FEW),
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

/** @param {state.Standing} now */
function firstDeal({ players }) {
  const first = state.keeping.game?.dealer ?? 0;
  const chooser = choice("First deal", [...players.entries()], first, state.dealFirst);
  return h("section.panel", null, h("header", null, h("h2", null, "First deal"), chooser));
}

/** @param {state.Odds} odds */
function odds(odds) {
  if (!odds.score) return oddsPanel(odds, "Odds in mid-deal");
  const position = { score: odds.score.join("-"), seat: odds.seat };
  return oddsPanel(odds, "Odds before the deal", [
    onward("Advise my toss at this score", link("toss", position)),
    onward("See it on the win map", link("board/map", position)),
  ]);
}

/** @param {state.Kept[]} games */
function gamesLeft(games) {
  const each = games.map(({ id, created, moves }) => {
    const began = new Date(created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const deal = moves.filter((move) => move === "deal").length + 1;
    return h(
      "li",
      null,
      button(`${began}, in deal ${deal}`, () => state.leaveFor(id)),
    );
  });
  return h("section.panel", null, h("h2", null, "Carry on a game"), h("ul.left", null, each));
}
