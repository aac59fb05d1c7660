// Whatever is entered is in the address, so the address before a change is the way back from it.

import { here, visit } from "./address.js";
import { mention, notify } from "./notices.js";

/** @type {Record<string, string>} */
const ENTERED = { cards: "the cards", played: "the play", taps: "the play", score: "the score" };

/** Make a change, and offer to put back anything that it throws away. @param {() => void} change */
export function withWayBack(change) {
  const [address, before] = [location.hash, here().params];
  change();
  const after = here().params;
  const lost = Object.keys(ENTERED).filter((name) => before[name] && before[name] !== after[name]);
  if (!lost.length) return;
  const what = new Intl.ListFormat("en-GB").format(
    new Set(lost.map((name) => ENTERED[name] ?? "")),
  );
  const putBack = () => {
    notify("loss", "");
    notify("taps", "");
    visit(address);
  };
  // A refusal speaks of a play that has gone.
  notify("taps", "");
  const verb = lost.some((name) => after[name]) ? "Replaced" : "Cleared";
  mention("loss", `${verb} ${what}.`, { action: ["Put back", putBack] });
}
