// The way to Python's one function: on a server, or in this browser.

import { facts } from "./facts.js";

/** Python refused the input, and the message says why. */
export class Refusal extends Error {}

/** Nobody answered, and the banner says so. */
class Unreachable extends Error {}

const link = await (facts.parts ? import("../offline/link.js") : import("./server.js"));

/** Start the engine, or watch it start. Its argument is called when a lost engine is back. */
export const connect = link.connect;

/**
 * @param {string} route
 * @param {Record<string, unknown>} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, args, signal) {
  const answer = await link.send(route, JSON.stringify(args), signal);
  signal?.throwIfAborted();
  if (!answer) throw new Unreachable();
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
