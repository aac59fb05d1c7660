// Python's words and tables.

import { h } from "../core/dom.js";
import { AS_TEXT } from "./cards.js";

/**
 * @typedef {{kind: "table", header: string[], rows: string[][], labels: number}} Table
 * @typedef {Table | {kind: "text" | "heading" | "note", text: string}} Block
 */

/** Text, with its cards in their colours. @param {string} text */
export function words(text) {
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, at) => {
    if (at % 2 === 0) return part;
    return h("span.named", { class: /[♦♥]/.test(part) && "red" }, part + AS_TEXT);
  });
}

/** @param {string[]} lines */
export const paragraphs = (lines, tag = "p") => lines.map((line) => h(tag, null, words(line)));

/** @param {Block[]} all */
export function blocks(all) {
  return all.map((block) => {
    if (block.kind === "table") return table(block);
    const tag = { text: "p", heading: "h3", note: "p.note" }[block.kind];
    return paragraphs(block.text.split("\n").filter(Boolean), tag);
  });
}

/** A wide table scrolls by itself, and so must take the focus. @param {Table} table */
function table({ header, rows, labels }) {
  const side = (/** @type {number} */ at) => (at < labels ? "left" : null);
  const heads = header.map((text, at) => h(text ? "th" : "td", { class: side(at) }, words(text)));
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      row.map((text, at) =>
        h("td", { class: [side(at), /^ +\S/.test(text) && "inset"] }, words(text)),
      ),
    ),
  );
  return h(
    "div.scrolls",
    {
      tabindex: 0,
      role: "group",
      "aria-label": `Table of ${header.filter(Boolean).slice(0, 3).join(", ")}`,
    },
    h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, body)),
  );
}

/** @param {string} message */
export const problem = (message) => message && h("p.problem", { role: "alert" }, words(message));
