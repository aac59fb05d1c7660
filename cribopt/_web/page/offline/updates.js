// The service worker, which keeps the site for use offline, and its updates.

import { redraw } from "../core/drawing.js";
import { facts } from "../core/facts.js";
import { notify } from "../core/notices.js";
import { fetchPart, isKept, ROOT } from "./downloads.js";

export const offline = {
  isReady: false,
  /** The tables whose data has not been fetched. @type {string[]} */
  lacking: [],
  error: "",
};

function notKept() {
  const again = () => {
    notify("update", "");
    keepForOffline();
  };
  notify("update", "cribopt could not be kept for use offline.", {
    isFault: true,
    action: ["Try again", again],
  });
}

/** Have it fetch anything that was cleared from its caches. @param {ServiceWorker | null} worker */
function isWhole(worker) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage("mend", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** In Firefox, a page that loads before this can fail. @param {ServiceWorker | null} worker */
async function activated(worker) {
  while (worker?.state === "activating")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

export async function keepForOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const registration = await workers
    .register(new URL("service-worker.js", ROOT))
    .catch(() => workers.getRegistration(ROOT).catch(() => undefined));
  if (!registration) return notKept();
  const offer = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    notify("update", "A new version is ready.", {
      action: ["Update", () => waiting.postMessage("now")],
    });
  };
  const follow = () => {
    const { installing } = registration;
    installing?.addEventListener("statechange", () =>
      installing.state !== "redundant" || registration.active ? offer() : notKept(),
    );
  };
  registration.onupdatefound = follow;
  follow();
  offer();
  // A browser looks for an update when a page loads, which from a home screen may be weeks ago.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
  const { active } = await workers.ready;
  // Every tab moves to a new release together. Games are stored at each move, so none is lost.
  workers.oncontrollerchange = async () => {
    await activated(workers.controller);
    if (workers.controller !== active) location.reload();
  };
  await activated(active);
  offline.isReady = await isWhole(active);
  await lookAtTables();
}

export async function lookAtTables() {
  const tables = Object.keys(facts.tables);
  const kept = await Promise.all(tables.map((table) => isKept(`${table}.zip`)));
  offline.lacking = tables.filter((_, at) => !kept[at]);
  redraw();
}

export async function fetchTables() {
  const results = await Promise.allSettled(
    offline.lacking.map((table) => fetchPart(`${table}.zip`)),
  );
  const hasFailed = results.some(({ status }) => status === "rejected");
  offline.error = hasFailed
    ? "They could not all be fetched. Check your connection, and try again."
    : "";
  await lookAtTables();
}
