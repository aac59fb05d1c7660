import { here, link } from "../core/address.js";
import { capital, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { countDone, isDone, nextLesson } from "./done.js";
import { startGame } from "./first-game.js";
import { allLessons, lessonView, teachingPanel } from "./lesson.js";
import * as state from "./state.js";
import { justSeen } from "./terms.js";

export { leave, minds, open } from "./state.js";
export const title = "Learn";

export function view() {
  const lesson = state.lesson();
  if (here().part === "words") return glossary();
  if (!lesson) return contents();
  if (lesson.steps) return lessonView(lesson);
  const start = { class: "primary", "data-next": true };
  return h(
    "div.whole.narrow",
    null,
    teachingPanel(lesson, facts.first_game.teaching),
    h(
      "div.actions",
      null,
      allLessons(),
      button("Start the game", () => startGame(lesson.name), start),
    ),
  );
}

function contents() {
  const next = nextLesson();
  const items = facts.lessons.map(({ name, title }, at) =>
    h(
      "li",
      null,
      h(
        "a.item",
        { href: link(`learn/${name}`) },
        h("span.ordinal", { class: isDone(name) && "done" }, isDone(name) ? icon("right") : at + 1),
        h("span.lines", null, title),
        isDone(name) && h("span.note", null, "Done"),
        icon("next"),
      ),
    ),
  );
  const onward = next
    ? { href: link(`learn/${next.name}`), label: countDone() ? "Carry on" : "Start" }
    : { href: link("play"), label: "Play a game" };
  return h(
    "div.whole.narrow",
    null,
    h(
      "section.panel",
      null,
      h("h2", null, "Learn to play"),
      h("p", null, "Short lessons in the usual game for two, and then a game with a guide."),
      h("a.button.primary", { href: onward.href, "data-next": true }, onward.label),
      h("ol.items", null, items),
    ),
    h("a.button", { href: link("learn/words") }, "What the words mean"),
  );
}

function glossary() {
  /** @param {string} heading @param {typeof facts.glossary} some */
  const panel = (heading, some) =>
    some.length > 0 &&
    h(
      "section.panel",
      null,
      h("h2", null, heading),
      h(
        "dl.glossary",
        null,
        some.map(({ name, meaning }) => [h("dt", null, capital(name)), h("dd", null, meaning)]),
      ),
    );
  const rest = facts.glossary.filter((word) => !justSeen.has(word));
  return h(
    "div.whole.narrow",
    null,
    h(
      "div.actions",
      null,
      justSeen.size > 0 && button("Back", () => history.back()),
      h("a.button", { href: link("learn") }, "Learn to play"),
    ),
    panel("On the screen you left", [...justSeen]),
    panel(justSeen.size ? "Other words" : "The game’s words", rest),
  );
}
