// Importing a file. Python says which rows are new, and which take the place of others.

import { numberAt, setting } from "../core/address.js";
import { ask } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { toBase64 } from "../core/files.js";
import { history } from "../core/history.js";
import { freshId } from "../core/records.js";
import { updateMany } from "../core/store.js";

/**
 * @typedef {import("../core/records.js").Kept} Kept
 * @typedef {import("../core/records.js").Row} Row
 *
 * @typedef {object} Merge
 * @property {Record<number, Row[]>} changes What takes the place of a kept row, by its line.
 * @property {Row[]} added
 * @property {string | null} home The import that those join.
 * @property {string[]} said
 * @property {boolean} is_news
 */

/** @param {File} file @returns {Promise<{said: string[], errors: string[]}>} */
export async function importFile(file) {
  /** @type {{rows: Row[], errors: string[], notes: string[]}} */
  const { rows, errors, notes } = await ask("deals", {
    content: await toBase64(file),
    table: setting().table,
    target: numberAt("target"),
  });
  let merged = null;
  while (!merged) merged = await merge(rows, file.name);
  return { said: [...merged.said, ...(merged.is_news || !rows.length ? notes : [])], errors };
}

/** It gives null if another tab has changed an import meanwhile. @param {Row[]} found @param {string} name */
async function merge(found, name) {
  const records = await history();
  const imports = records.filter((record) => record.kind === "import");
  const kept = records
    .flatMap((record) => record.rows.map((row) => ({ record, row })))
    .slice(-facts.limits.kept);
  /** @type {Merge} */
  const merged = await ask("merge", {
    found,
    name,
    rows: kept.map(({ row }) => row),
    sources: kept.map(({ record }) => (record.kind === "import" ? record.id : "")),
    namesakes: imports.filter((record) => record.title === name).map((record) => record.id),
  });
  const changes = new Map(kept.map(({ row }, at) => [row, merged.changes[at + 1]]));
  const home = imports.find((record) => record.id === merged.home);
  const touched = imports.filter(
    (record) => record === home || record.rows.some((row) => changes.get(row)),
  );
  /** @type {Kept} */
  const fresh = { id: freshId(), kind: "import", created: Date.now(), title: name, rows: [] };
  const all = home ? touched : [...touched, fresh];
  const next = all.map((record) => {
    const rows = record.rows.flatMap((row) => changes.get(row) ?? [row]);
    const whole = record === (home ?? fresh) ? [...rows, ...merged.added] : rows;
    return whole.length ? { ...record, rows: whole } : undefined;
  });
  const ids = all.map((record) => record.id);
  const saved = await updateMany("records", ids, (stored) =>
    JSON.stringify(stored.slice(0, touched.length)) === JSON.stringify(touched) ? next : stored,
  );
  return saved === next ? merged : null;
}
