// The way in to the lessons, from other screens.

import { link } from "../core/address.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../parts/icons.js";
import { countDone, nextLesson } from "./done.js";

/** @param {"toss" | "train"} where */
export const offerLessons = (where) => (where === "toss" ? besideTheExample() : aboveTheDrills());

function besideTheExample() {
  const offer = countDone() ? "Carry on with the lessons" : "New to cribbage? Learn to play";
  return [
    nextLesson() && h("a.button", { href: link("learn") }, offer),
    h("p.note", null, "Pone? Dealer? Crib? Tap any word of the game for its meaning."),
  ];
}

function aboveTheDrills() {
  const about = countDone()
    ? `${countDone()} of ${facts.lessons.length} lessons done.`
    : "Never played? Short lessons, and then a guided game.";
  return h(
    "a.item.lessons",
    { href: link("learn") },
    h("span.lines", null, h("b", null, "Learn to play"), h("span.note", null, about)),
    icon("next"),
  );
}
