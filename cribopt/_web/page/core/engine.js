// The way to Python's one function.

import { notify } from "./notices.js";

const LOOK_AGAIN = 700;
const GONE =
  "The server is not answering. Your cards and games are safe. Start cribopt serve again, and " +
  "the page will carry on.";
const WARMING = "The engine is warming up, so the first answers may be slow.";

/** Python refused the input, and the message says why. */
export class Refusal extends Error {}

/** Nobody answered, and the banner says so. */
export class Unreachable extends Error {}

let [isWatching, isGone] = [false, false];
let carryOn = () => {};

/** Watch the engine warm up. @param {() => void} onReturn Called when a lost server is back. */
export function connect(onReturn) {
  carryOn = onReturn;
  watch();
}

/**
 * @param {string} route
 * @param {Record<string, unknown>} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, args, signal) {
  let answer;
  try {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify(args);
    answer = await (await fetch(`api/${route}`, { method: "POST", headers, body, signal })).json();
  } catch (error) {
    if (signal?.aborted) throw error;
    isGone = true;
    watch();
    throw new Unreachable();
  }
  signal?.throwIfAborted();
  if (typeof answer.error === "string") throw new Refusal(answer.error);
  return answer;
}

/**
 * What to tell the user of a failed `ask`, if the banner does not. Anything else is a fault.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof Unreachable || /** @type {Error} */ (error).name === "AbortError") return "";
  throw error;
}

async function watch() {
  if (isWatching) return;
  isWatching = true;
  for (;;) {
    const status = await fetch("status")
      .then((response) => response.json())
      .catch(() => null);
    notify("engine", status ? (status.is_warm ? "" : WARMING) : GONE, !status);
    if (status && isGone) setTimeout(carryOn, LOOK_AGAIN);
    isGone = !status;
    if (status?.is_warm) break;
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN));
  }
  isWatching = false;
}
