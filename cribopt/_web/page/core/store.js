// What the browser keeps, in IndexedDB. Where that fails, the tab keeps it and says so.

import { MIGRATIONS } from "./migrations.js";
import { notify } from "./notices.js";

/** @typedef {"records" | "grades" | "settings"} Shelf */

const ONLY_HERE = "New games last only while this tab is open, so export them from Progress.";
/** @type {Record<string, string>} */
const FAULTS = {
  QuotaExceededError: "This browser's storage is full.",
  VersionError: "Your games were stored by a newer cribopt, and are left as they are.",
};

/** What could not be written. `undefined` is a removal. @type {Record<Shelf, Map<string, any>>} */
const unsaved = { records: new Map(), grades: new Map(), settings: new Map() };
/** The last value seen of each, to go on from if the store fails. @type {Map<string, any>} */
const seen = new Map();
const otherTabs = new BroadcastChannel("cribopt");
/** @type {Promise<IDBDatabase> | null} */
let connection = null;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("cribopt", MIGRATIONS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      const upgrade = /** @type {IDBTransaction} */ (request.transaction);
      for (const step of MIGRATIONS.slice(oldVersion)) step(request.result, upgrade);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // A newer page in another tab must be free to upgrade.
      database.onversionchange = database.onclose = () => {
        database.close();
        connection = null;
      };
      resolve(database);
    };
  });
  return connection;
}

/**
 * Whether the work was done, all of it.
 * @param {Shelf} shelf
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, fail: (error: unknown) => void) => void} work
 */
async function transact(shelf, mode, work) {
  try {
    const transaction = (await connect()).transaction(shelf, mode);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore(shelf), reject);
    });
    return true;
  } catch (error) {
    const why = FAULTS[/** @type {Error} */ (error)?.name] ?? "This browser blocks storage.";
    notify("store", `${why} ${ONLY_HERE}`);
    return false;
  }
}

/** @param {Shelf} shelf @param {string[]} keys @returns {Promise<any[]>} */
export async function readMany(shelf, keys) {
  /** @type {IDBRequest[]} */
  let requests = [];
  const isRead = await transact(shelf, "readonly", (store) => {
    requests = keys.map((key) => store.get(key));
  });
  return keys.map((key, at) => {
    if (isRead) seen.set(`${shelf} ${key}`, requests[at]?.result);
    return unsaved[shelf].has(key) ? unsaved[shelf].get(key) : seen.get(`${shelf} ${key}`);
  });
}

/** @param {Shelf} shelf @param {string} key */
export const read = async (shelf, key) => (await readMany(shelf, [key]))[0];

/** @param {Shelf} shelf */
export async function readAll(shelf) {
  const keys = new Set(unsaved[shelf].keys());
  await transact(shelf, "readonly", (store) => {
    const request = store.getAllKeys();
    request.onsuccess = () => {
      for (const key of request.result) keys.add(String(key));
    };
  });
  return (await readMany(shelf, [...keys])).filter(Boolean);
}

/**
 * Read, change and write in one transaction, so that no other tab comes in between. A change to
 * `undefined` removes the value.
 * @template T
 * @param {Shelf} shelf
 * @param {string[]} keys
 * @param {(olds: any[]) => T[]} change
 * @returns {Promise<T[]>}
 */
export async function updateMany(shelf, keys, change) {
  const held = unsaved[shelf];
  /** @param {any[]} stored */
  const changed = (stored) =>
    change(keys.map((key, at) => (held.has(key) ? held.get(key) : stored[at])));
  /** @type {T[] | undefined} */
  let values;
  const isSaved = await transact(shelf, "readwrite", (store, fail) => {
    const requests = keys.map((key) => store.get(key));
    requests.at(-1)?.addEventListener("success", () => {
      try {
        values = changed(requests.map((request) => request.result));
        for (const [at, key] of keys.entries()) {
          if (values[at] === undefined) store.delete(key);
          else store.put(values[at], key);
        }
      } catch (error) {
        fail(error);
        store.transaction.abort();
      }
    });
  });
  values ??= changed(keys.map((key) => seen.get(`${shelf} ${key}`)));
  for (const [at, key] of keys.entries()) {
    seen.set(`${shelf} ${key}`, values[at]);
    if (!isSaved) held.set(key, values[at]);
    else if (held.delete(key) && !unsaved.records.size && !unsaved.settings.size)
      notify("store", "");
    if (isSaved) otherTabs.postMessage({ shelf, key });
  }
  return values;
}

/** @template T @param {Shelf} shelf @param {string} key @param {(old: any) => T} change */
export const update = async (shelf, key, change) =>
  /** @type {T} */ ((await updateMany(shelf, [key], ([old]) => [change(old)]))[0]);

/** @param {(change: {shelf: Shelf, key: string}) => void} listener */
export function whenAnotherTabWrites(listener) {
  otherTabs.addEventListener("message", ({ data }) => listener(data));
}

addEventListener("beforeunload", (event) => {
  if (unsaved.records.size) event.preventDefault();
});
