// Step n takes a store from format n to n + 1. Add steps, and never change one that was released.

/** @type {((database: IDBDatabase, upgrade: IDBTransaction) => void)[]} */
export const MIGRATIONS = [
  (database) => {
    for (const shelf of ["records", "grades", "settings"]) database.createObjectStore(shelf);
  },
  // Only Python can bring games and imports up to date, so they are marked for `history.js`.
  (_, upgrade) => {
    const [records, settings] = [upgrade.objectStore("records"), upgrade.objectStore("settings")];
    changeEach(records, (record) =>
      record.kind === "drills" ? labelledDrills(record) : { ...record, isStale: true },
    );
    let boards = 0;
    changeEach(settings, (value, key) => {
      const [name, table, target] = key.split(" ");
      if (name !== "board") return value;
      const [before, id] = [value.before, value].map((game) => {
        if (!game) return null;
        const [id, created] = [`board-${++boards}`, Date.now()];
        const terms = { table, target: Number(target), seed: created + boards };
        const { dealer, moves } = game;
        const about = { id, kind: "board", created, title: "On the board", terms };
        records.put({ ...about, dealer, moves, hands: [], rows: [], isStale: true }, id);
        return id;
      });
      return { id, before };
    });
  },
];

/** @param {IDBObjectStore} store @param {(value: any, key: string) => unknown} change */
function changeEach(store, change) {
  const request = store.openCursor();
  request.onsuccess = () => {
    const cursor = request.result;
    cursor?.update(change(cursor.value, String(cursor.key)));
    cursor?.continue();
  };
}

/** @param {any} run */
function labelledDrills(run) {
  const labelled = (/** @type {object} */ row) => row && { ...row, game: "drill" };
  const tries = run.tries.map(
    (/** @type {any} */ each) => each && { ...each, row: labelled(each.row) },
  );
  return { ...run, tries, rows: run.rows.map(labelled) };
}
