// The engine, where cribopt serve runs it.

import { notify } from "./notices.js";

const LOOK_AGAIN = 700;
const GONE =
  "The server is not answering. Your cards and games are safe. Start cribopt serve again, and " +
  "the page will carry on.";
const WARMING = "The engine is warming up, so the first answers may be slow.";

let [isWatching, isGone] = [false, false];
let carryOn = () => {};

/** @param {() => void} onReturn */
export function connect(onReturn) {
  carryOn = onReturn;
  watch();
}

/**
 * The answer, or null if there is none.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
export async function send(route, body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await (await fetch(`api/${route}`, { method: "POST", headers, body, signal })).json();
  } catch {
    isGone ||= !signal?.aborted;
    if (isGone) watch();
    return null;
  }
}

async function watch() {
  if (isWatching) return;
  isWatching = true;
  for (;;) {
    const status = await fetch("status")
      .then((response) => response.json())
      .catch(() => null);
    notify("engine", status ? (status.is_warm ? "" : WARMING) : GONE, { isFault: !status });
    if (status && isGone) setTimeout(carryOn, LOOK_AGAIN);
    isGone = !status;
    if (status?.is_warm) break;
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN));
  }
  isWatching = false;
}
