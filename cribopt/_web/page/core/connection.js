// The way to IndexedDB, and the way back when it is lost.

import { MIGRATIONS } from "./migrations.js";

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
let hasOpened = false;

/** Whether the page is reloading to get its store back. */
export let isReloading = false;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("cribopt", MIGRATIONS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      const upgrade = /** @type {IDBTransaction} */ (request.transaction);
      for (const step of MIGRATIONS.slice(oldVersion)) step(request.result, upgrade);
    };
    request.onerror = () => {
      // iOS may end WebKit's storage process in the background. Only a new page can reach the next.
      isReloading = hasOpened && request.error?.name === "UnknownError";
      if (isReloading) location.reload();
      reject(request.error);
    };
    request.onsuccess = () => {
      const database = request.result;
      hasOpened = true;
      // A newer page in another tab must be free to upgrade.
      database.onversionchange = () => {
        database.close();
        connection = null;
      };
      database.onclose = () => {
        connection = null;
        connect().catch(() => {});
      };
      resolve(database);
    };
  });
  return connection;
}

/** @typedef {(store: IDBObjectStore, fail: (error: unknown) => void) => void} Work */

/**
 * Do all of the work or none. A connection can die unannounced, so it has a second try on a new one.
 * @param {string} shelf
 * @param {IDBTransactionMode} mode
 * @param {Work} work
 */
export async function transact(shelf, mode, work) {
  /** @param {IDBDatabase} database */
  const attempt = (database) =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction(shelf, mode);
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore(shelf), reject);
    });
  const used = connect();
  const database = await used;
  await attempt(database).catch(async () => {
    database.close();
    if (connection === used) connection = null;
    await attempt(await connect());
  });
}
