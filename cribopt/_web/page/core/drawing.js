// State asks for a redraw here, and so needs to know nothing of views.

import { steadily } from "./finger.js";

let draw = () => {};
let isDue = false;

/** @param {() => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** Scroll to something once it has been drawn. @param {string} selector @param {ScrollLogicalPosition} block */
export function reveal(selector, block) {
  const scroll = () => document.querySelector(selector)?.scrollIntoView({ block });
  setTimeout(() => steadily(scroll, { scrolls: true }));
}
