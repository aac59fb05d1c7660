// Each screen is fetched when it is first opened, so that a visit waits only for the one it needs.

import { capital, h } from "./core/dom.js";
import { button, waiting } from "./parts/controls.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => unknown} open Bring the state into line with the address.
 * @property {() => import("./core/dom.js").Child} view
 * @property {() => void} [leave]
 * @property {(change: {shelf: string, key: string}) => boolean} [minds] Another tab's change.
 */

/** @type {Record<string, () => Promise<Screen>>} */
const SOURCES = {
  toss: () => import("./toss/view.js"),
  count: () => import("./count/view.js"),
  peg: () => import("./peg/view.js"),
  board: () => import("./board/view.js"),
  play: () => import("./learn/guided-play.js"),
  review: () => import("./review/view.js"),
  train: () => import("./train/view.js"),
  learn: () => import("./learn/view.js"),
  daily: () => import("./daily/view.js"),
  progress: () => import("./progress/view.js"),
};

/** Each that has been asked for, or what stands in for it. @type {Map<string, Screen>} */
const screens = new Map();

/**
 * The screen of that name, if there is one. Until it has been fetched, another stands in.
 * @param {string} name
 * @param {(screen: Screen, hasArrived: boolean) => void} whenFetched
 */
export function screenNamed(name, whenFetched) {
  const source = Object.hasOwn(SOURCES, name) && SOURCES[name];
  if (source && !screens.has(name)) {
    const title = capital(name);
    screens.set(name, { title, open() {}, view: () => waiting("Loading…") });
    source()
      .catch((error) => console.error(error))
      .then((screen) => {
        const found = screen ?? lost(title);
        screens.set(name, found);
        whenFetched(found, Boolean(screen));
      });
  }
  return screens.get(name);
}

/**
 * A browser never asks twice for a module that failed, so opening this again reloads the page.
 * @param {string} title
 * @returns {Screen}
 */
function lost(title) {
  // With nobody to answer it, a reload would leave only the browser's own page of error.
  const open = () =>
    fetch(import.meta.url, { cache: "no-store" }).then(
      () => location.reload(),
      () => {},
    );
  const view = () =>
    h(
      "section.panel",
      null,
      h("h2", null, "This screen could not be fetched"),
      h("p", null, "Your cards and games are safe."),
      button("Try again", open, { class: "primary" }),
    );
  return { title, open, view };
}
