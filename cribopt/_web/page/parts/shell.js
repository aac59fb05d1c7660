// What is around every screen: the bar, the tabs and the banner.

import { fault, here, link, setting, visit } from "../core/address.js";
import { capital, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { withWayBack } from "../core/losses.js";
import { notices } from "../core/notices.js";
import { AS_TEXT } from "./cards.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const TABS = /** @type {const} */ (["toss", "count", "peg", "board", "play", "train", "progress"]);
/** The tab of each screen that has none of its own. @type {Record<string, string>} */
const WITHIN = { review: "progress", learn: "train", daily: "train" };
const WORDS = { "aria-label": "What the words mean", title: "What the words mean" };

/**
 * @param {string | undefined} title
 * @param {import("../core/dom.js").Child} content
 * @param {(screen: string) => string} addressOf
 */
export function shell(title, content, addressOf) {
  const screen = WITHIN[here().screen] ?? here().screen;
  const tabs = TABS.map((name) =>
    h(
      "a",
      {
        href: title ? addressOf(name) : `#/${name}`,
        "aria-current": name === screen ? "page" : null,
      },
      icon(name),
      capital(name),
    ),
  );
  return h(
    "div",
    { id: "app" },
    h(
      "header.bar",
      null,
      h(
        "span.brand",
        null,
        h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" }),
        h("span", null, "cribopt"),
      ),
      h("nav.tabs", { "aria-label": "Screens" }, tabs),
      !fault() && tableChooser(),
      h(
        "a.meanings",
        { href: title ? link("learn/words") : "#/learn/words", ...WORDS },
        icon("ask"),
      ),
    ),
    h(
      "main",
      null,
      h("h1.unseen", { tabindex: -1 }, title ?? "Unknown address"),
      h("div.screen", { key: here().path, class: here().screen }, content),
      // They come last, so that one coming or going moves nothing.
      h("div.notices", { role: "status" }, [...notices.values()].map(notice)),
    ),
  );
}

/** @param {import("../core/notices.js").Manner & {text: string}} notice */
function notice({ text, isFault, done, action }) {
  const bar = done !== undefined && h("progress", { value: done.toFixed(2), "aria-hidden": true });
  const plain = text.replace(/[♣♦♥♠]/g, `$&${AS_TEXT}`);
  return h("p", { class: isFault && "fault" }, plain, bar, action && button(...action));
}

function tableChooser() {
  const { table: chosen, target: goal } = setting();
  /** @param {string} table @param {number} target */
  const option = (table, target) =>
    h(
      "option",
      { value: `${table} ${target}`, selected: table === chosen && target === goal },
      `${capital(table)} to ${target}`,
    );
  const usual = Object.keys(facts.tables).flatMap((table) =>
    facts.usual_targets.map((target) => option(table, target)),
  );
  const others = Object.keys(facts.skunk_lines)
    .map(Number)
    .filter((target) => !facts.usual_targets.includes(target))
    .map((target) => option(chosen, target));
  const options = [usual, h("optgroup", { label: "Other targets" }, others)];
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => {
    const [table, target] = event.target.value.split(" ");
    const { screen, path, params } = here();
    // Cards suit another target, but no score does, and nothing suits another table.
    const kept = table === chosen && ["toss", "count", "peg"].includes(screen) ? params : {};
    const place = screen === "review" ? "progress" : params.game ? screen : path;
    withWayBack(() => visit(link(place, { ...kept, score: null, table, target })));
  };
  return h("select", { "aria-label": "Table and target", onchange }, options);
}

/** @param {string} part */
export function unreadable(part) {
  return h(
    "section.panel",
    null,
    h("h2", null, "This address cannot be read"),
    h("p", null, `Its ${part} is not in a form that cribopt writes.`),
    h("a.button.primary", { href: "#/toss" }, "Start afresh"),
  );
}
