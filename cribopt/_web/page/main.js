import * as board from "./board/view.js";
import { fault, here, link, param, visit } from "./core/address.js";
import { patch } from "./core/dom.js";
import { drawWith, redraw } from "./core/drawing.js";
import { connect } from "./core/engine.js";
import { followFinger, steadily } from "./core/finger.js";
import { moveOn } from "./core/notices.js";
import { read, update, whenAnotherTabWrites } from "./core/store.js";
import * as count from "./count/view.js";
import * as daily from "./daily/view.js";
import { withGuide } from "./learn/guide.js";
import { followTaps, markTerms } from "./learn/terms.js";
import * as learn from "./learn/view.js";
import { typeAnywhere } from "./parts/keypad.js";
import { shell, unreadable } from "./parts/shell.js";
import * as peg from "./peg/view.js";
import * as game from "./play/view.js";
import * as progress from "./progress/view.js";
import * as review from "./review/view.js";
import * as toss from "./toss/view.js";
import * as train from "./train/view.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => unknown} open Bring the state into line with the address.
 * @property {() => import("./core/dom.js").Child} view
 * @property {() => void} [leave]
 * @property {(change: {shelf: string, key: string}) => boolean} [minds] Another tab's change.
 */

const play = withGuide(game);
/** @type {Map<string, Screen>} */
const SCREENS = new Map(
  Object.entries({ toss, count, peg, board, play, review, train, learn, daily, progress }),
);

/** Where each screen was left, at each table. @type {Map<string, string>} */
const left = new Map();
/** @type {Screen | undefined} */
let current;
let tableKept = "";

/** @param {string} name */
const addressOf = (name) => left.get(link(name)) ?? link(name);

function open() {
  const screen = fault() ? undefined : SCREENS.get(here().screen);
  const hasMoved = screen !== current;
  moveOn(hasMoved);
  if (hasMoved) current?.leave?.();
  if (hasMoved && current) {
    steadily(() => scrollTo(0, 0), { scrolls: true });
    setTimeout(() => document.querySelector("h1")?.focus({ preventScroll: true }));
  }
  current = screen;
  document.title = `${screen?.title ?? "Unknown address"} · cribopt`;
  if (screen) {
    left.set(link(here().screen), location.hash || link("toss"));
    keepTable();
    screen.open();
  }
  redraw();
}

function keepTable() {
  const table = { table: param("table"), target: param("target") };
  if (JSON.stringify(table) !== tableKept) update("settings", "table", () => table);
  tableKept = JSON.stringify(table);
}

function draw() {
  const focused = document.activeElement;
  const content = current?.view() ?? unreadable(fault() ?? "screen");
  const fresh = shell(current?.title, content, addressOf);
  steadily(() => patch(document.getElementById("app"), fresh));
  markTerms();
  /** @type {any[]} */
  const canvases = [...document.querySelectorAll("canvas")];
  for (const canvas of canvases) canvas.paint(canvas);
  // A keyboard user must not be sent back to the top when the control that they used goes away.
  if (focused && !focused.isConnected) {
    const next =
      document.getElementById(focused.id) ??
      document.querySelector("[data-next]") ??
      document.querySelector("h1");
    /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
  }
}

if (!location.hash) visit(link("toss", await read("settings", "table")), true);
drawWith(draw);
followFinger(redraw);
followTaps();
addEventListener("hashchange", open);
addEventListener("keydown", typeAnywhere);
whenAnotherTabWrites((change) => {
  if (!current?.minds?.(change)) return;
  // A tab that is out of sight waits, or it would make the computer's moves for the other.
  if (document.hidden) document.addEventListener("visibilitychange", open, { once: true });
  else open();
});
connect(open);
open();
