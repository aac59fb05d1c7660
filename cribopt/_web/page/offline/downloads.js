// The engine's files: from the cache if they are there, and otherwise checked and put in it.

import { facts } from "../core/facts.js";
import { notify } from "../core/notices.js";

export const ROOT = new URL("../../", import.meta.url);

// A download that brings nothing for so many milliseconds is given up.
const PATIENCE = 20_000;
const STEPS = 40; // Of the progress bar.

/** @type {Map<string, Promise<ArrayBuffer>>} */
const underWay = new Map();
/** Bytes so far, and in all, of each download that is under way. @type {Map<string, number[]>} */
const arriving = new Map();
let stepShown = STEPS;

/** @param {string} name */
const partOf = (name) => /** @type {import("../core/facts.js").Part} */ (facts.parts?.[name]);

/** @param {string} name */
export const addressOf = (name) => new URL(partOf(name).path, ROOT).href;

/** There is none on plain HTTP, or where storage is blocked. */
const openCache = async () =>
  globalThis.caches?.open(`cribopt engine ${ROOT}`).catch(() => undefined);

/** @param {string} name */
export const isKept = async (name) => Boolean(await (await openCache())?.match(addressOf(name)));

/** Those who want the same file share one download. @param {string} name */
export function fetchPart(name) {
  const content = underWay.get(name) ?? obtain(name).finally(() => underWay.delete(name));
  underWay.set(name, content);
  return content;
}

/** @param {string} name @returns {Promise<ArrayBuffer>} */
async function obtain(name) {
  const cache = await openCache();
  const kept = await cache?.match(addressOf(name));
  if (kept) return kept.arrayBuffer();
  // If the browser's own copy is damaged, the host is asked afresh.
  const content = await download(name, "default").catch((error) =>
    error.name === "AbortError" ? Promise.reject(error) : download(name, "reload"),
  );
  // With a full store it still works for this visit.
  await cache?.put(addressOf(name), new Response(content)).catch(() => {});
  return content;
}

/** @param {string} name @param {RequestCache} cache */
async function download(name, cache) {
  const { size, integrity } = partOf(name);
  const stall = new AbortController();
  const wait = () => setTimeout(() => stall.abort(), PATIENCE);
  let [arrived, timer] = [0, wait()];
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      [arrived, timer] = [arrived + chunk.length, wait()];
      report(name, arrived, size);
      stream.enqueue(chunk);
    },
  });
  try {
    report(name, 0, size);
    const response = await fetch(addressOf(name), { cache, signal: stall.signal });
    const content = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    const digest = await crypto.subtle?.digest("SHA-256", content);
    const hash = digest
      ? `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`
      : integrity;
    if (content.byteLength !== size || hash !== integrity) throw new Error(`${name} is damaged.`);
    return content;
  } finally {
    clearTimeout(timer);
    report(name, size, size);
  }
}

/** @param {string} name @param {number} arrived @param {number} size */
function report(name, arrived, size) {
  arriving.set(name, [arrived, size]);
  const sum = (/** @type {number} */ at) =>
    [...arriving.values()].reduce((total, each) => total + (each[at] ?? 0), 0);
  const [done, total] = [sum(0), sum(1)];
  if (done >= total) arriving.clear();
  // Each notice redraws the page, and a download has thousands of chunks.
  const step = Math.floor((STEPS * done) / total);
  if (step === stepShown) return;
  stepShown = step;
  const text = `Fetching ${(total / 1e6).toFixed(0)} MB, just once.`;
  notify("download", done < total ? text : "", { done: step / STEPS });
}
