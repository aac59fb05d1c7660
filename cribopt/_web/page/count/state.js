import { change, numberAt, param, setting, table, wordsAt } from "../core/address.js";
import { redraw } from "../core/drawing.js";
import { ask, messageOf } from "../core/engine.js";
import { Entry } from "../core/entry.js";
import { facts } from "../core/facts.js";
import { withWayBack } from "../core/losses.js";
import { Moves } from "../core/moves.js";
import { Question } from "../core/question.js";

/**
 * @typedef {object} Count
 * @property {number} total
 * @property {string} aloud
 * @property {{words: string, places: number[]}[]} calls
 * @property {{kind: string, cards: string[], points: number, places: number[]}[]} items
 * @property {string[]} rulings
 */

const EXAMPLE = ["5H", "5S", "JD", "4C", "6D"];
const A_CALL = 1100;

/** @type {Question<Count>} */
export const count = new Question();
/** @type {Moves<import("../core/moves.js").Play & {rulings: string[]}>} */
export const play = new Moves("sequence");
/** Why a play that was typed cannot be read. */
export const typed = { error: "" };

export const lit = {
  /** The item, the call or the move whose cards are lit up. @type {any} */
  by: null,
  isSpeaking: false,
};

export const kind = () => (["crib", "play"].includes(param("of")) ? param("of") : "hand");

/** With the starter. */
const size = () => 1 + (kind() === "crib" ? facts.crib_size : table().kept);

export const entry = new Entry({
  cards: () => wordsAt("cards"),
  size,
  put: (cards, isSlight) => change({ cards, claim: null }, isSlight),
  among: ({ keep, starter }) => [...keep, ...starter],
  take: (cards) => change({ cards, claim: null }),
});

let speech = 0;

export function open() {
  entry.error = "";
  leave();
  const at = { table: setting().table };
  if (kind() === "play") play.open(at);
  else if (entry.cards.length < size() - 1) count.clear();
  else
    count.ask("count", {
      ...at,
      cards: entry.cards,
      crib: kind() === "crib",
      claim: numberAt("claim"),
    });
}

export function leave() {
  speech += 1;
  if (lit.isSpeaking) globalThis.speechSynthesis?.cancel();
  [lit.by, lit.isSpeaking, typed.error] = [null, false, ""];
  redraw();
}

/** @param {string} text */
export async function readPlay(text) {
  if (!text.trim()) return;
  try {
    const { played } = await ask("sequence", { table: setting().table, played: text });
    if (kind() === "play") withWayBack(() => change({ played, taps: null }));
  } catch (error) {
    typed.error = messageOf(error);
    redraw();
  }
}

export const showExample = () => change({ cards: EXAMPLE.slice(-size()) });

/** @param {unknown} by */
export function light(by) {
  const wasLit = lit.by === by;
  leave();
  lit.by = wasLit ? null : by;
}

/** Say the count, and light up each call's cards in turn. */
export async function speak() {
  leave();
  const [mine, calls] = [speech, count.answer?.calls ?? []];
  lit.isSpeaking = true;
  for (const call of calls.length ? calls : [{ words: count.answer?.aloud ?? "", places: [] }]) {
    lit.by = call;
    redraw();
    await Promise.all([say(call.words), new Promise((resolve) => setTimeout(resolve, A_CALL))]);
    if (mine !== speech) return;
  }
  leave();
}

/** Only in a voice that is on this device, since others send the words away. @param {string} text */
function say(text) {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find((each) => each.localService && each.lang.startsWith("en"));
  if (!voice) return;
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    speechSynthesis.speak(Object.assign(utterance, { voice, onend: resolve, onerror: resolve }));
  });
}

// Some browsers load their voices only once they have been asked for them.
globalThis.speechSynthesis?.getVoices();
