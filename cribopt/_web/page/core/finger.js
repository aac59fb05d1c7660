// A tap does what was under the finger when it was made. So the control that was tapped keeps its
// place on the screen, and another that arrives under the finger is off for a moment, and looks it.

const CONTROLS = "a[href], button, summary, input[type=radio], input[type=checkbox]";
// In milliseconds: longer than a double tap, and than it takes to see a change and hold back.
const A_MOMENT = 450;
// In pixels: how far a second tap strays from the first.
const REACH = 14;

/**
 * Where the finger last came down, on what, and what the controls within its reach mean.
 * @type {{x: number, y: number, on: Element | null, meanings: string[]} | null}
 */
let finger = null;
/** How far the page was scrolled then. Whoever has scrolled it since has moved their finger. */
let scrolled = 0;
/** The controls that are off for the moment, with what each meant. @type {Map<Element, string>} */
const held = new Map();
let release = () => {};
let timer = 0;

/** What a control says that it does. @param {Element} control */
const meaningOf = (control) =>
  control.getAttribute("aria-label") ?? control.getAttribute("name") ?? control.textContent ?? "";

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {{x: number, y: number}} point */
const controlsNear = ({ x, y }) =>
  [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    return width > 0 && Math.max(left - x, x - right, top - y, y - bottom) <= REACH;
  });

function holdOn() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    held.clear();
    release();
  }, A_MOMENT);
}

/** @param {() => void} redraw It must turn on again the controls that were held. */
export function followFinger(redraw) {
  release = redraw;
  /** @param {PointerEvent} event */
  const onDown = (event) => {
    const point = { x: event.clientX, y: event.clientY };
    finger = { ...point, on: controlOf(event), meanings: controlsNear(point).map(meaningOf) };
    scrolled = scrollY;
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const control = controlOf(event);
    // A click from the keyboard has no `detail`.
    if (!event.detail || !control || !held.has(control)) return;
    event.preventDefault();
    event.stopPropagation();
    holdOn();
  };
  addEventListener("pointerdown", onDown, true);
  addEventListener("click", onClick, true);
}

/**
 * Every change to the page goes through here.
 * @param {() => void} change
 * @param {{scrolls?: boolean}} manner Whether the change is meant to move the page.
 */
export function steadily(change, { scrolls = false } = {}) {
  if (Math.abs(scrollY - scrolled) > 1) finger = null;
  const tapped = scrolls ? null : finger?.on;
  const before = tapped && { meaning: meaningOf(tapped), top: topOf(tapped) };
  change();
  if (before && tapped.isConnected && meaningOf(tapped) === before.meaning) {
    const moved = topOf(tapped) - before.top;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  } else if (finger) finger.on = null;
  if (finger) holdArrivals(finger);
  for (const [control, meaning] of held) {
    if (meaningOf(control) === meaning) control.setAttribute("aria-disabled", "true");
    else held.delete(control);
  }
  scrolled = scrollY;
}

/** A card that is picked rises, but its place is its row's. @param {Element} control */
const topOf = (control) => (control.closest(".hand") ?? control).getBoundingClientRect().top;

/** @param {NonNullable<typeof finger>} at */
function holdArrivals(at) {
  const near = controlsNear(at);
  const arrivals = near.filter((control) => !at.meanings.includes(meaningOf(control)));
  for (const control of arrivals) held.set(control, meaningOf(control));
  if (arrivals.length) holdOn();
  at.meanings = near.map(meaningOf);
}
