import { here, link } from "../core/address.js";
import { h } from "../core/dom.js";
import { cribTables } from "./cribs.js";
import { hands } from "./hands.js";
import { keepScore } from "./keeping.js";
import { winMap } from "./map.js";
import { sheets } from "./sheets.js";

export { minds, open } from "./state.js";
export const title = "Board";

const KEEPING = { part: "", name: "Score", view: keepScore };
const PARTS = [
  KEEPING,
  { part: "map", name: "Win map", view: winMap },
  { part: "cribs", name: "Cribs", view: cribTables },
  { part: "sheets", name: "Sheets", view: sheets },
];

export function view() {
  const shown = PARTS.find(({ part }) => part === here().part) ?? KEEPING;
  const links = PARTS.map((each) =>
    h(
      "a",
      {
        href: link(each.part ? `board/${each.part}` : "board"),
        "aria-current": each === shown ? "page" : null,
      },
      each.name,
    ),
  );
  const content = here().part === "hands" ? hands() : shown.view();
  return [h("nav.parts", { "aria-label": "Parts of the board screen" }, links), content];
}
