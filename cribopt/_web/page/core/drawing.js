// State asks for a redraw here, and so needs to know nothing of views.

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
  setTimeout(() => document.querySelector(selector)?.scrollIntoView({ block }));
}
