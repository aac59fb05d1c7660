import { link } from "../core/address.js";
import { counted, h } from "../core/dom.js";
import { redraw } from "../core/drawing.js";
import { today } from "../core/records.js";
import { whenAnotherTabWrites } from "../core/store.js";
import { icon } from "../parts/icons.js";
import { kept, load, streak } from "./streak.js";

const refresh = () => load().then(redraw);
refresh();
whenAnotherTabWrites(({ key }) => key === "daily" && refresh());
// A phone keeps the page open from one day to the next.
document.addEventListener("visibilitychange", redraw);

/** The way in, from the Train screen. */
export function offerDaily() {
  const days = streak(today());
  const about = kept.answers[today()] ? "Done for today." : "One hard toss, the same for everyone.";
  return h(
    "a.daily-offer",
    { href: link("daily") },
    h(
      "span",
      null,
      h("b", null, "The daily hand"),
      h("small", null, about, days > 0 && ` Streak: ${counted(days, "day")}.`),
    ),
    icon("next"),
  );
}
