// Which lessons have been finished in this browser.

import { redraw } from "../core/drawing.js";
import { facts } from "../core/facts.js";
import { read, update } from "../core/store.js";

/** @type {string[]} */
let done = [];

export async function recall() {
  done = (await read("settings", "lessons")) ?? [];
  redraw();
}

/** @param {string} name */
export const isDone = (name) => done.includes(name);

/** The first that is not done, if any. */
export const nextLesson = () => facts.lessons.find(({ name }) => !isDone(name));

export const countDone = () => facts.lessons.filter(({ name }) => isDone(name)).length;

/** @param {string} name */
export async function finish(name) {
  if (isDone(name)) return;
  done = [...done, name];
  done = await update("settings", "lessons", (old = []) => [...new Set([...old, name])]);
  redraw();
}

recall();
