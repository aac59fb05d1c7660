// Any of the game's words can be tapped for its meaning. They are found in whatever text is on the
// screen, and marked with no change to its elements, so a view needs to know nothing of this.
// A keyboard or a screen reader has the glossary in the top bar, which starts with these words.

import { here } from "../core/address.js";
import { capital } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { mention, notices, notify } from "../core/notices.js";

/** @typedef {(typeof facts.glossary)[number]} Word */

const CONTROLS = "a, button, summary, label, select";
// A word is left alone in these, and anywhere that it is not written out to be read.
const NOT_PROSE = `${CONTROLS}, svg, h1, dt, .unseen`;
// In pixels: how far a finger may miss a word by.
const REACH = 5;
// In milliseconds: a tap so soon after one on a control was meant for that control.
const DOUBLE_TAP = 450;
const TOPIC = "meaning";

const MEANINGS = new Map(facts.glossary.flatMap((word) => word.forms.map((form) => [form, word])));
const longestFirst = [...MEANINGS.keys()].sort((one, other) => other.length - one.length);
const FORMS = new RegExp(`\\b(?:${longestFirst.join("|")})\\b`, "gi");

/** The words on the last screen before the glossary. @type {Set<Word>} */
export let justSeen = new Set();

function* occurrences() {
  const main = document.querySelector("main") ?? document.body;
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: form, index } of (node.nodeValue ?? "").matchAll(FORMS)) {
      const word = /** @type {Word} */ (MEANINGS.get(form.toLowerCase()));
      const isProse = !node.parentElement?.closest(NOT_PROSE);
      yield { word, isProse, node, start: index, end: index + form.length };
    }
  }
}

/** Underline each word where it first comes. An older browser shows no line, but takes the tap. */
export function markTerms() {
  const seen = new Set();
  /** @type {Map<Word, StaticRange>} */
  const firsts = new Map();
  for (const { word, isProse, node, start, end } of occurrences()) {
    seen.add(word);
    const isInHeading = node.parentElement?.closest("h2, h3");
    if (!isProse || isInHeading || firsts.has(word)) continue;
    const ends = { startContainer: node, startOffset: start, endContainer: node, endOffset: end };
    firsts.set(word, new StaticRange(ends));
  }
  const isGlossary = here().path === "learn/words";
  if (!isGlossary) justSeen = seen;
  CSS.highlights?.set("term", new Highlight(...(isGlossary ? [] : firsts.values())));
}

/** @param {MouseEvent} tap */
function wordAt({ clientX: x, clientY: y, target }) {
  const range = document.createRange();
  for (const { word, isProse, node, start, end } of occurrences()) {
    const parent = node.parentElement;
    // Something else may lie over the word.
    if (!isProse || !(target instanceof Node && target.contains(parent))) continue;
    range.setStart(node, start);
    range.setEnd(node, end);
    for (const { left, right, top, bottom } of range.getClientRects())
      if (Math.max(left - x, x - right, top - y, y - bottom) <= REACH) return word;
  }
}

const close = () => notify(TOPIC, "");

/** A meaning stays up until the next tap. */
export function followTaps() {
  let controlTapped = -Infinity;
  // Safari on a phone reports a tap on plain text only to a listener inside the body.
  document.getElementById("app")?.addEventListener("click", (tap) => {
    if (/** @type {Element} */ (tap.target).closest(CONTROLS)) controlTapped = tap.timeStamp;
    const isFree = tap.timeStamp - controlTapped > DOUBLE_TAP && !getSelection()?.toString();
    const word = isFree && wordAt(tap);
    if (word)
      mention(TOPIC, `${capital(word.name)}: ${word.meaning}`, { action: ["Close", close] });
    // Not at once: a redraw would undo the tick that this tap may have put in a box.
    else if (notices.has(TOPIC)) setTimeout(close);
  });
}
