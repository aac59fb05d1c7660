// The address holds the screen and its position: #/toss?cards=5H+5S+JD+4C+6H+KS&seat=0

import { facts } from "./facts.js";

/** @typedef {Record<string, string | number | string[] | null | undefined>} Changes */

const USUAL = "six-card";
const CARD = /^[A2-9TJQK][CDHS]?$/;
const TAP = /^(go|[A2-9TJQK][CDHS]?!?)$/;
const NUMBERS = ["seat", "target", "claim", "seed", "n"];

export function here() {
  const [path = "", query = ""] = location.hash.replace(/^#\/?/, "").split("?");
  const [screen, part = ""] = path.split("/");
  /** @type {Record<string, string | undefined>} */
  const params = Object.fromEntries(new URLSearchParams(query));
  return { screen: screen || "toss", part, path: path || "toss", params };
}

/** @param {string} name */
export const param = (name) => here().params[name] ?? "";

/** @param {string} name */
export const numberAt = (name) => (param(name) ? Number(param(name)) : null);

/** @param {string} name */
export const wordsAt = (name) => param(name).split(" ").filter(Boolean);

/** The table and the target, as routes take them. */
export function setting() {
  return { table: param("table") || USUAL, target: numberAt("target") ?? table().target };
}

export function table() {
  return /** @type {import("./facts.js").Table} */ (facts.tables[param("table") || USUAL]);
}

/** The score, once every side has one. */
export function score() {
  return param("score").split("-").includes("") ? null : param("score");
}

/** The part of the address that cannot be read, if any. */
export function fault() {
  if (!Object.hasOwn(facts.tables, param("table") || USUAL)) return "table";
  if (param("target") && !Object.hasOwn(facts.skunk_lines, param("target"))) return "target";
  if ((numberAt("seat") ?? 0) >= table().players) return "seat";
  if (!/^[0-9-]*$/.test(param("score"))) return "score";
  if (!wordsAt("taps").every((word) => TAP.test(word))) return "play";
  const cards = ["cards", "toss", "starter"].find(
    (name) => wordsAt(name).length > 6 || !wordsAt(name).every((word) => CARD.test(word)),
  );
  return cards ?? NUMBERS.find((name) => !/^[0-9]{0,15}$/.test(param(name)));
}

/** An address at this table, unless it names another. @param {string} path @param {Changes} params */
export function link(path, params = {}) {
  /** @type {Changes} */
  const all = { ...params, table: param("table"), target: param("target"), ...params };
  if (facts.tables[String(all.table || USUAL)]?.target === Number(all.target)) all.target = null;
  if (all.table === USUAL) all.table = null;
  const pairs = Object.entries(all).map(([name, value]) => [name, [value].flat().join(" ")]);
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return `#/${path}${query ? `?${query}` : ""}`;
}

/** A step that Back should not stop at `replaces` the one before. @param {string} address */
export function visit(address, replaces = false) {
  try {
    if (address !== location.hash)
      history[replaces ? "replaceState" : "pushState"](null, "", address);
  } catch {
    location.replace(address); // Safari allows only 100 of those in quick succession.
  }
  dispatchEvent(new Event("hashchange"));
}

/** Change part of the position. @param {Changes} changes */
export function change(changes, replaces = false) {
  visit(link(here().path, { ...here().params, ...changes }), replaces);
}
