import { change, link, param } from "../core/address.js";
import { capital, h, upTo } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { offerDaily } from "../daily/offer.js";
import { offerLessons } from "../learn/offer.js";
import { blocks, problem, words } from "../parts/blocks.js";
import { card, hand, labelled } from "../parts/cards.js";
import { button, choice, claimPad, gradingBar, waiting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { moveList, pileOf } from "../parts/sequence.js";
import { lossesPanel } from "./losses.js";
import * as state from "./state.js";

export { leave, open } from "./state.js";
export const title = "Train";

/** @type {Record<string, [string, Parameters<typeof icon>[0], string]>} */
const KINDS = {
  discard: ["Tosses", "toss", "Find the best toss."],
  count: ["Counting", "count", "The hands that people miscount."],
  peg: ["Pegging", "peg", "Play out a deal, card by card."],
  endgame: ["Endgames", "board", "The score changes the right choice."],
  mixed: ["A bit of each", "train", "Toss, count and peg in turn."],
  mistakes: ["Your mistakes", "undo", "Your costliest errors, in disguise."],
  motifs: ["One idea", "play", "Runs, traps, the go, the crib: pick one to practise."],
};

export function view() {
  if (!param("kind")) return lobby();
  if (param("kind") === state.MOTIFS) return motifList();
  if (state.number() >= state.size()) return ending();
  const { drill, now } = state;
  const { task, sent, verdict } = state.shown();
  return [
    h(
      "div.inputs",
      null,
      h(
        "div.felt",
        null,
        tally(),
        task ? asked(task, Boolean(sent), verdict) : drill.isBusy && waiting("Dealing…"),
      ),
      task?.kind === "claim" && !sent && !verdict && claimPad(state.give),
    ),
    h(
      "div.results",
      null,
      problem(drill.error),
      !verdict && task && drill.answer?.tip && h("p.note", null, words(drill.answer.tip)),
      sent && waiting(task?.kind === "claim" ? `You counted ${sent}. Checking…` : "Grading…"),
      h(
        "div",
        { "aria-live": "polite" },
        verdict &&
          h(
            "section.panel.verdict",
            { class: verdict.is_right ? "right" : "wrong" },
            icon(verdict.is_right ? "right" : "wrong"),
            blocks(verdict.blocks),
          ),
        now.showsHint &&
          !sent &&
          !verdict &&
          h("section.panel", null, h("p", null, words(task?.hint ?? ""))),
      ),
      task?.play?.played &&
        h("section.panel", null, h("h2", null, "The play so far"), moveList(task.play)),
      h(
        "div.actions",
        null,
        h("a.button", { href: link("train", { level: param("level") }) }, "All drills"),
      ),
    ),
  ];
}

function lobby() {
  /** @type {[string, string][]} */
  const levels = facts.levels.map((level) => [level, capital(level)]);
  const kinds = Object.entries(KINDS).map(([kind, [name, picture, about]]) =>
    h(
      "button.kind",
      { type: "button", onclick: () => state.start(kind) },
      icon(picture),
      h("b", null, name),
      h("span.note", null, about),
    ),
  );
  // Medium is the default, which for mistakes means all of them.
  const choose = (/** @type {string} */ level) =>
    change({ level: level === "medium" ? null : level }, true);
  return h(
    "div.whole.narrow",
    null,
    offerDaily(),
    offerLessons("train"),
    h("h2", null, `${facts.drills_in_a_run} drills at a time`),
    choice("Level", levels, param("level") || "medium", choose),
    problem(state.now.error),
    state.grading.isRunning ? gradingBar(state.grading) : h("div.kinds", null, kinds),
  );
}

function motifList() {
  const { answer, error } = state.motifs;
  const panels = Object.entries(answer?.motifs ?? {}).map(([title, motifs]) => {
    const items = motifs.map(({ name, tip }) => {
      const lines = h("span.lines", null, tip);
      return h("li", null, h("a.item", { href: state.addressOf(name) }, lines, icon("next")));
    });
    return h("section.panel", null, h("h3", null, title), h("ul.items", null, items));
  });
  const heading = h("h2", null, "Pick one idea to practise");
  return h("div.whole.narrow", null, heading, answer ? panels : problem(error) || waiting());
}

function tally() {
  const dots = upTo(state.size()).map((at) => {
    const marks = state.now.run?.tries[at]?.marks;
    return h("i", {
      class: marks ? (marks.every(Boolean) ? "right" : "wrong") : at === state.number() && "here",
    });
  });
  const other = state.drill.answer?.tip ? "One idea" : "Drills";
  const name = Object.hasOwn(KINDS, param("kind")) ? KINDS[param("kind")]?.[0] : other;
  const place = state.number() < state.size() ? `: ${state.number() + 1} of ${state.size()}` : "";
  return h(
    "header.tally",
    null,
    h("h2", null, `${name}${place}`),
    h("span.dots", { "aria-hidden": true }, dots),
  );
}

/** @param {state.Task} task @param {boolean} isSent @param {state.Verdict} [verdict] */
function asked(task, isSent, verdict) {
  const isOpen = !isSent && !verdict;
  const chosen = task.cards.flatMap((name, place) =>
    verdict?.chosen.includes(name) ? [place] : [],
  );
  const picked = verdict ? chosen : task.kind === "toss" || isSent ? state.now.picked : undefined;
  const cards = task.starter
    ? h(
        "div.split",
        null,
        labelled(
          h(
            "div.hand",
            null,
            task.cards.map((name) => card(name)),
          ),
          "\u00a0",
        ),
        labelled(h("div.hand", null, card(task.starter)), "Starter"),
      )
    : hand(task.cards, {
        legal: isOpen ? (task.legal ?? []) : [],
        picked,
        marked: verdict?.best,
        choose: (place) => state.choose(task, place),
      });
  const isReady = isOpen && state.now.picked.length === task.size;
  return [
    h("p.said", { role: "status" }, words(task.setting ?? ""), h("b", null, ` ${task.task}.`)),
    task.play && pileOf(task.play, (move) => move.name === "You"),
    cards,
    h(
      "div.actions",
      null,
      button("Hint", isOpen && state.showHint),
      task.kind === "toss" &&
        button("Toss", isReady && (() => state.toss(task)), { class: isOpen && "primary" }),
      button("Next", verdict && state.next, {
        class: verdict && "primary",
        "data-next": Boolean(verdict),
      }),
    ),
  ];
}

function ending() {
  const tries = state.now.run?.tries.filter(Boolean) ?? [];
  const right = tries.filter(({ marks }) => marks.every(Boolean)).length;
  return h(
    "div.whole.narrow",
    null,
    h(
      "div.felt",
      null,
      tally(),
      h("p.result", null, h("b", null, right), ` of ${tries.length} right`),
    ),
    problem(state.now.error),
    h(
      "div.actions",
      null,
      button("Another run", () => state.start(param("kind")), {
        class: "primary",
        "data-next": true,
      }),
      h("a.button", { href: link("train", { level: param("level") }) }, "All drills"),
    ),
    lossesPanel(tries.flatMap(({ losses = [] }) => losses)),
  );
}
