import { h } from "../core/dom.js";

const PATHS = {
  toss: "M4 7.5 11 5l4.5 12.5-7 2.5zM14.5 4.5 21 6.5l-3 9",
  count: "M5 5v14M9.5 5v14M14 5v14M18.5 5v14M2.5 16l19-8",
  peg: "M12 3a3.2 3.2 0 1 0 .01 0M9.8 9l1.4 10h1.6l1.4-10M5 21h14",
  board:
    "M5 6h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2M7.5 10h.01M12 10h.01M16.5 10h.01M7.5 14h.01M12 14h.01M16.5 14h.01",
  play: "M7 4.5v15L19.5 12z",
  train: "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12h.01",
  progress: "M3 20h18M4 15l5-5 4 3 7-8M15.5 5H20v4.5",
  remove: "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  undo: "M8 5 3.5 9.5 8 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  speak: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  ask: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.2 9.3a2.8 2.8 0 1 1 4.2 2.5c-.9.5-1.4 1-1.4 2M12 17h.01",
  next: "m9 5 7 7-7 7",
  right: "m4.5 12.5 5 5 10-11",
  wrong: "M6 6l12 12M18 6 6 18",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
