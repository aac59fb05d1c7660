import { fault, here, link, param, visit } from "./core/address.js";
import { patch } from "./core/dom.js";
import { drawWith, redraw } from "./core/drawing.js";
import { connect } from "./core/engine.js";
import { followFinger, steadily } from "./core/finger.js";
import { moveOn } from "./core/notices.js";
import { read, update, whenAnotherTabWrites } from "./core/store.js";
import { followTaps, markTerms } from "./learn/terms.js";
import { typeAnywhere } from "./parts/keypad.js";
import { shell, unreadable } from "./parts/shell.js";
import { screenNamed } from "./screens.js";

/** @typedef {import("./screens.js").Screen} Screen */

/** Where each screen was left, at each table. @type {Map<string, string>} */
const left = new Map();
/** @type {Screen | undefined} */
let current;
/** @type {string | undefined} */
let currentName;
let tableKept = "";

/** @param {string} name */
const addressOf = (name) => left.get(link(name)) ?? link(name);

function open() {
  const name = fault() ? "" : here().screen;
  const screen = screenNamed(name, (...fetched) => takeUp(name, ...fetched));
  const hasMoved = name !== currentName;
  moveOn(hasMoved);
  if (hasMoved) current?.leave?.();
  if (hasMoved && current) {
    steadily(() => scrollTo(0, 0), { scrolls: true });
    setTimeout(() => document.querySelector("h1")?.focus({ preventScroll: true }));
  }
  [current, currentName] = [screen, name];
  document.title = `${screen?.title ?? "Unknown address"} · cribopt`;
  if (screen) {
    left.set(link(here().screen), location.hash || link("toss"));
    keepTable();
    screen.open();
  }
  redraw();
}

/** A screen's fetch has ended. @param {string} name @param {Screen} screen @param {boolean} hasArrived */
function takeUp(name, screen, hasArrived) {
  // The engine's link says if the server has gone, and opens the screen again when it is back.
  if (!hasArrived) connect(open);
  if (name !== currentName) return;
  current = screen;
  if (hasArrived) open();
  else redraw();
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
