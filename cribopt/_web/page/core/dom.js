// Views build fresh elements, and `patch` copies their differences into the page. That keeps the
// focus, and lets pegs and cards move by CSS. Text only ever becomes a text node.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, any>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const DRAWN = /^(svg|g|path|rect|circle|line|polyline|polygon|text|use)$/;
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onpaste"];

/**
 * An element. The tag may have classes: `p.note`. `vars` sets CSS variables, a `key` that changes
 * makes a new element, and `paint` is called with the element once it is on the page.
 * @param {string} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {Element}
 */
export function h(tag, attributes, ...children) {
  const [name = "div", ...classes] = tag.split(".");
  /** @type {any} */
  const element = DRAWN.test(name)
    ? document.createElementNS(SVG, name)
    : document.createElement(name);
  const { class: more, vars, ...rest } = attributes ?? {};
  const names = [...classes, ...[more].flat()].filter(Boolean);
  if (names.length) element.setAttribute("class", names.join(" "));
  for (const [key, value] of Object.entries(vars ?? {}))
    element.style.setProperty(`--${key}`, value);
  for (const [key, value] of Object.entries(rest)) {
    if (key.startsWith("on") || key === "key" || key === "paint") element[key] = value;
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * What is left out holds its place as an empty text, so that its neighbours keep theirs.
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child instanceof Node) return [child];
    return [child === false || child == null ? "" : String(child)];
  });
}

/** Make an element on the page like a fresh one. @param {any} old @param {any} fresh */
export function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.key !== fresh.key) {
    old.replaceWith(fresh);
  } else if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else {
    const value = fresh.value;
    patchAttributes(old, fresh);
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    for (const [at, child] of freshes.entries()) {
      if (olds[at]) patch(olds[at], child);
      else old.append(child);
    }
    for (const child of olds.slice(freshes.length)) child.remove();
    const isControlled = old.nodeName === "SELECT" || fresh.hasAttribute("value");
    if (isControlled && old.value !== value) old.value = value;
    if (old.nodeName === "INPUT") old.checked = fresh.checked;
  }
}

/** @param {any} old @param {any} fresh */
function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    // Whether a `details` is open is the reader's choice.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of [...HANDLERS, "paint"]) old[name] = fresh[name];
}

/** @param {number} size */
export const upTo = (size) => Array.from({ length: Math.max(size, 0) }, (_, at) => at);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
