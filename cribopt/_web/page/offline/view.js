import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { problem } from "../parts/blocks.js";
import { button, onward } from "../parts/controls.js";
import { ROOT } from "./downloads.js";
import { fetchTables, offline } from "./updates.js";

export function offlinePanel() {
  const { isReady, lacking, error } = offline;
  const size = lacking.reduce((sum, table) => sum + (facts.parts?.[`${table}.zip`]?.size ?? 0), 0);
  const but = lacking.length ? `, except at ${new Intl.ListFormat("en-GB").format(lacking)}` : "";
  return h(
    "section.panel",
    null,
    h("h2", null, "On this device"),
    h(
      "p",
      null,
      isReady
        ? `cribopt works here with no network${but}. Your browser’s menu can add it to the home screen. Open it from there once while online.`
        : "cribopt is not yet kept for use offline.",
    ),
    isReady &&
      lacking.length > 0 &&
      button(`Fetch other tables (${Math.ceil(size / 1e6)} MB)`, fetchTables),
    problem(error),
    h("p.note", null, `Version ${facts.version}. Its advice is the same as on a computer.`),
    onward("Licences", new URL("notices.txt", ROOT).href),
  );
}
