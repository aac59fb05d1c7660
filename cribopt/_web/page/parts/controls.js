import { change, numberAt, param, score, table } from "../core/address.js";
import { counted, h, upTo } from "../core/dom.js";
import { reveal } from "../core/drawing.js";
import { facts } from "../core/facts.js";
import { withWayBack } from "../core/losses.js";
import { icon } from "./icons.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * A button that is off keeps the focus, and does nothing.
 * @param {Child} label
 * @param {(() => unknown) | false | null | undefined} action
 * @param {import("../core/dom.js").Attributes} [more]
 */
export function button(label, action, more = {}) {
  const onclick = action ? () => void action() : null;
  return h("button.button", { type: "button", "aria-disabled": !action, onclick, ...more }, label);
}

/** A link to the next thing to do. @param {string} label @param {string} href @param {(event: Event) => void} [onclick] */
export const onward = (label, href, onclick) =>
  h("a.onward", { href, onclick }, label, icon("next"));

/**
 * One of a few choices.
 * @template T
 * @param {string} name
 * @param {[T, Child][]} options
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function choice(name, options, chosen, choose) {
  const each = options.map(([value, label]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
      h("span", null, label),
    ),
  );
  return h("div.choice", { role: "radiogroup", "aria-label": name }, each);
}

/** @param {Child} label @param {boolean} isOn @param {(isOn: boolean) => void} set */
export const toggle = (label, isOn, set) =>
  h(
    "label.toggle",
    null,
    h("span", null, label),
    h("input", { type: "checkbox", role: "switch", checked: isOn, onchange: () => set(!isOn) }),
  );

/** @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => void} choose */
export function menu(label, options, chosen, choose) {
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  const each = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("label.field", null, h("span", null, label), h("select", { onchange }, each));
}

/** @param {Child} label @param {string} value @param {(digits: string) => void} set */
export function digits(label, value, set, maxlength = 3) {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  const attributes = { inputmode: "numeric", autocomplete: "off", placeholder: "–", maxlength };
  return h(
    "label.field",
    null,
    h("span", null, label),
    h("input", { ...attributes, value, oninput }),
  );
}

/** The seat in the address, or what stands for none. @param {number | null} otherwise */
export function seatChoice(otherwise, forgets = {}) {
  const { players } = table();
  const others = [
    ["First", "leads"],
    ["Second", "to play"],
    ["Third", "to play"],
  ];
  const names = players === 2 ? [["Pone", "their crib"]] : others.slice(0, players - 1);
  /** @type {[number | null, Child][]} */
  const seats = [...names, ["Dealer", "your crib"]].map(([name, meaning], seat) => [
    seat,
    h("span.glossed", null, name, h("small", null, ` ${meaning}`)),
  ]);
  const [every, what] = players === 2 ? ["Both", " seats"] : ["Any", " seat"];
  if (otherwise === null)
    seats.unshift([null, h("span.glossed", null, every, h("small", null, what))]);
  const choose = (/** @type {number | null} */ seat) =>
    withWayBack(() => change({ seat, ...forgets }));
  return choice("Your seat", seats, numberAt("seat") ?? otherwise, choose);
}

/** The score in the address. */
export function scoreFields(otherwise = "") {
  const { sides } = table();
  const scores = (param("score") || otherwise).split("-");
  const fields = sides.map((side, at) =>
    digits([side, h("span.unseen", null, " score")], scores[at] ?? "", (text) => {
      const typed = /^[0-9]*$/.test(text) ? text : scores[at];
      const all = sides.map((_, other) => (other === at ? typed : (scores[other] ?? "")));
      change({ score: all.some(Boolean) ? all.join("-") : null }, true);
    }),
  );
  return h("div.scores", { role: "group", "aria-label": "Score" }, fields);
}

export const halfAScore = () =>
  param("score") && !score() && h("p.note", null, "The score counts once every side has one.");

/** A pad of points. @param {number} least @param {number} most @param {(points: number) => void} take */
const pointKeys = (least, most, take) =>
  upTo(most - least + 1).map((at) => button(least + at, () => take(least + at), { class: "key" }));

/** Any count, in one tap. @param {(points: number) => void} take */
export function claimPad(take) {
  const keys = pointKeys(0, facts.best_hand, take);
  keys[0]?.setAttribute("data-next", "");
  const group = { role: "group", "aria-label": "Your count", "aria-live": "off" };
  return h("div.keys.claims", group, keys);
}

/** @param {import("../core/grading.js").Grading} grading */
export function gradingBar(grading) {
  const { done, total } = grading;
  return h(
    "section.panel.grading",
    null,
    h(
      "label",
      null,
      `Grading deal ${Math.min(done + 1, total)} of ${total}`,
      h("progress", { max: total, value: done }),
    ),
    button("Stop", () => grading.stop()),
  );
}

/** What a stopped grading left. @param {number} deals @param {() => unknown} action */
export const gradeTheRest = (deals, action) =>
  deals > 0 && button(`Grade the other ${counted(deals, "deal")}`, action);

/** Clear parts of the address. New cards are entered at the top of the page. @param {string[]} names */
export function newHand(names, label = "New hand", more = {}) {
  const clear = () => change(Object.fromEntries(names.map((name) => [name, null])));
  const startAfresh = () => {
    withWayBack(clear);
    if (names.includes("cards")) reveal(".bar", "start");
  };
  return button(label, startAfresh, more);
}

/** For a screen with no cards yet. @param {unknown[]} cards @param {() => unknown} action */
export const offerExample = (cards, action) =>
  !cards.length && button("Show me an example", action, { class: "primary" });

export const waiting = (text = "Working it out…") => h("p.waiting", null, text);
