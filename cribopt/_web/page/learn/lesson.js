// One step of a lesson: what is new, and a table on which to try it.

import { link } from "../core/address.js";
import { h, upTo } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { blocks, problem, words } from "../parts/blocks.js";
import { board } from "../parts/board.js";
import { card, hand, labelled } from "../parts/cards.js";
import { button, claimPad, waiting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { pileOf } from "../parts/sequence.js";
import * as state from "./state.js";

/** @typedef {(typeof facts.lessons)[number]} Lesson */

/** A lesson's title and words, with the new ones in bold. @param {Lesson} lesson @param {string} teaching */
export function teachingPanel(lesson, teaching) {
  const dots = upTo(lesson.steps).map((at) => h("i", { class: at <= state.number() && "on" }));
  const text = teaching.split("**").map((part, at) => (at % 2 ? h("b", null, part) : part));
  const place = { role: "img", "aria-label": `Step ${state.number() + 1} of ${lesson.steps}` };
  return h(
    "section.panel.teaching",
    null,
    h(
      "header",
      null,
      h("h2", null, `${facts.lessons.indexOf(lesson) + 1}. ${lesson.title}`),
      lesson.steps > 0 && h("span.steps", place, dots),
    ),
    h("p", { "aria-live": "polite" }, text),
  );
}

export const allLessons = () => h("a.button", { href: link("learn") }, "All lessons");

/** @param {Lesson} lesson */
export function lessonView(lesson) {
  const { answer: step, error, isBusy } = state.step;
  const isOver = Boolean(step?.verdict?.is_last);
  return h(
    "div.whole.narrow",
    null,
    teachingPanel(lesson, step?.teaching ?? ""),
    problem(error),
    step ? h("div.felt", null, table(step, isOver)) : isBusy && waiting("Dealing…"),
    h("div.reply", { "aria-live": "polite" }, step && (hint(step) || verdict(step))),
    step?.kind === "number" && !isOver && claimPad(state.give),
    h("div.actions", null, allLessons()),
  );
}

/** @param {state.Step} step @param {boolean} isOver */
function table(step, isOver) {
  const isReady = !isOver && state.now.picked.length === step.size;
  const toss = button("Toss", isReady && (() => state.toss(step)), { class: !isOver && "primary" });
  // The answer's own count stays up, though a new one would follow it.
  const answered = isOver ? step.play?.counts.at(-1)?.at(-1) : undefined;
  return [
    step.board && boardOf(step.board),
    step.play && pileOf(step.play, (move) => move.name === "You", answered),
    h("p.said", null, words(step.setting), h("b", null, ` ${step.task}`)),
    step.cards && (step.kind === "number" ? toCount(step) : toChooseFrom(step, isOver)),
    h(
      "div.actions",
      null,
      button("Hint", !isOver && state.showHint),
      step.kind === "toss" && toss,
      button("Next", isOver && state.next, { class: isOver && "primary", "data-next": isOver }),
    ),
  ];
}

/** @param {NonNullable<state.Step["board"]>} standing */
function boardOf(standing) {
  const { sides, scores, target } = standing;
  const names = sides.map((name, side) =>
    h("span.name", { class: `side-${side}` }, name, h("b", null, scores[side])),
  );
  return [h("p.standing", null, names), board(standing, sides, target)];
}

/** @param {state.Step} step */
function toCount({ cards = [], starter }) {
  const faces = cards.map((name) => name && card(name));
  if (!starter) return h("div.hand", null, faces);
  return h(
    "div.split",
    null,
    labelled(h("div.hand", null, faces), "\u00a0"),
    labelled(h("div.hand", null, card(starter)), "Starter"),
  );
}

/** @param {state.Step} step @param {boolean} isOver */
const toChooseFrom = (step, isOver) =>
  hand(step.cards ?? [], {
    legal: isOver ? [] : (step.legal ?? []),
    picked: step.kind === "toss" ? state.now.picked : undefined,
    marked: step.best,
    choose: (at) => state.choose(step, at),
  });

/** @param {state.Step} step */
const hint = (step) =>
  state.now.showsHint && h("section.panel", null, h("p", null, words(step.hint)));

/** @param {state.Step} step */
function verdict({ verdict }) {
  const mark = verdict?.is_right ? "right" : "wrong";
  return verdict && h("section.panel.verdict", { class: mark }, icon(mark), blocks(verdict.blocks));
}
