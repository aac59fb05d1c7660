// A browser may clear what it stores, so the page asks it not to, and asks the user for a copy.

import { link, visit } from "./address.js";
import { counted } from "./dom.js";
import { notify } from "./notices.js";
import { allRecords } from "./records.js";
import { read, update } from "./store.js";

const GAMES_BETWEEN_EXPORTS = 5;

let hasAsked = false;

/** Some browsers put this to the user, so it waits until there is something to lose. */
export function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

/** Call it when there is a new game to lose. */
export async function mindHistory() {
  askToKeep();
  const since = (await read("settings", "exported")) ?? 0;
  const games = (await allRecords()).filter(({ result, created }) => result && created > since);
  if (games.length < GAMES_BETWEEN_EXPORTS) return;
  const show = () => {
    notify("export", "");
    visit(link("progress"));
  };
  const text = `${counted(games.length, "game")} are in this browser alone. Export a copy.`;
  notify("export", text, { action: ["Progress", show] });
}

/** @param {number} time When the games in the copy were read. */
export function noteExport(time) {
  notify("export", "");
  update("settings", "exported", () => time);
}
