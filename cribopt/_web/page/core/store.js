// What the browser keeps. What it fails to keep stays in the tab, even over a reload, and a banner
// says so.

import { isReloading, transact } from "./connection.js";
import { notify } from "./notices.js";

/** @typedef {"records" | "grades" | "settings"} Shelf */
/** @typedef {{shelf: Shelf, key: string, old?: unknown, value?: unknown}} Carried */

const CARRIED = "cribopt unsaved";
const ONLY_HERE = "New games last only while this tab is open, so export them from Progress.";
/** @type {Record<string, string>} */
const FAULTS = {
  QuotaExceededError: "This browser's storage is full.",
  VersionError: "Your games were stored by a newer cribopt, and are left as they are.",
  UnknownError: "Your stored games cannot be reached. A reload may bring them back.",
};

/** @returns {Record<Shelf, Map<string, any>>} */
const shelves = () => ({ records: new Map(), grades: new Map(), settings: new Map() });
/** What could not be written. `undefined` is a removal. */
const unsaved = shelves();
/** What the store last held, to go on from if it fails. */
const seen = shelves();
const otherTabs = new BroadcastChannel("cribopt");

/** Whether the latest `readAll` reached the store. If not, it gave only what this tab has seen. */
export let wasWhole = true;

/** Whether the work was done. @param {Parameters<typeof transact>} job */
async function attempt(...job) {
  try {
    await transact(...job);
    return true;
  } catch (error) {
    const why = FAULTS[/** @type {Error} */ (error)?.name] ?? "This browser blocks storage.";
    if (!isReloading) notify("store", `${why} ${ONLY_HERE}`);
    return false;
  }
}

/** @param {Shelf} shelf @param {string[]} keys */
const latest = (shelf, keys) =>
  keys.map((key) => (unsaved[shelf].has(key) ? unsaved : seen)[shelf].get(key));

/** @param {Shelf} shelf @param {string[]} keys @param {IDBRequest[]} requests */
function see(shelf, keys, requests) {
  for (const [at, key] of keys.entries()) seen[shelf].set(key, requests[at]?.result);
}

/** @param {Shelf} shelf @param {string[]} keys @returns {Promise<any[]>} */
export async function readMany(shelf, keys) {
  /** @type {IDBRequest[]} */
  let requests = [];
  const isRead = await attempt(shelf, "readonly", (store) => {
    requests = keys.map((key) => store.get(key));
  });
  if (isRead) see(shelf, keys, requests);
  return latest(shelf, keys);
}

/** @param {Shelf} shelf @param {string} key */
export const read = async (shelf, key) => (await readMany(shelf, [key]))[0];

/** @param {Shelf} shelf */
export async function readAll(shelf) {
  /** @type {IDBRequest<any[]>[]} */
  let requests = [];
  wasWhole = await attempt(shelf, "readonly", (store) => {
    requests = [store.getAllKeys(), store.getAll()];
  });
  if (wasWhole) {
    const [keys = [], values = []] = requests.map((request) => request.result);
    seen[shelf] = new Map(keys.map((key, at) => [key, values[at]]));
  }
  return [...new Map([...seen[shelf], ...unsaved[shelf]]).values()].filter(Boolean);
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
  /** @type {T[] | undefined} */
  let values;
  const isSaved = await attempt(shelf, "readwrite", (store, fail) => {
    const requests = keys.map((key) => store.get(key));
    requests.at(-1)?.addEventListener("success", () => {
      try {
        see(shelf, keys, requests);
        // A write that seemed to fail may have been made, so a second try must not build on it.
        values ??= change(latest(shelf, keys));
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
  values ??= change(latest(shelf, keys));
  for (const [at, key] of keys.entries()) {
    (isSaved ? seen : unsaved)[shelf].set(key, values[at]);
    if (!isSaved) continue;
    const wasUnsaved = unsaved[shelf].delete(key);
    if (wasUnsaved && !unsaved.records.size && !unsaved.settings.size) notify("store", "");
    otherTabs.postMessage({ shelf, key });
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

/** Leave what is unsaved for the tab's next page, and take what the last one left. @param {Carried[]} left @returns {Carried[]} */
function exchange(left) {
  try {
    const found = sessionStorage.getItem(CARRIED) ?? "[]";
    sessionStorage.setItem(CARRIED, JSON.stringify(left));
    return JSON.parse(found);
  } catch {
    return []; // This storage may be blocked or full too.
  }
}

addEventListener("beforeunload", (event) => {
  if (unsaved.records.size && !isReloading) event.preventDefault();
});

addEventListener("pagehide", () => {
  // Grades can be worked out again.
  const carried = /** @type {const} */ (["records", "settings"]).flatMap((shelf) =>
    [...unsaved[shelf]].map(([key, value]) => ({ shelf, key, old: seen[shelf].get(key), value })),
  );
  exchange(carried);
});

// A carried change replaces only the value that it was made from.
for (const { shelf, key, old, value } of exchange([])) {
  seen[shelf].set(key, old);
  await update(shelf, key, (now) => (JSON.stringify(now) === JSON.stringify(old) ? value : now));
}
