// The engine, where this browser runs it.

import { facts } from "../core/facts.js";
import { notify } from "../core/notices.js";
import { addressOf, fetchPart } from "./downloads.js";
import { keepForOffline } from "./updates.js";

const RUNTIME = ["python.bin", "python_stdlib.zip", "pyodide-lock.json"];
// The other tables use one of six-card's files.
const PACKAGES = ["numpy.zip", "cribopt.zip", "six-card.zip"];
const SIMD = "xnnpack.bin";
const NO_DOWNLOAD =
  "Part of cribopt could not be fetched. Check your connection, or take any update.";
const STOPPED = "The engine could not run, perhaps for want of memory. Your games are safe.";
const NO_WEBASSEMBLY =
  "WebAssembly is turned off in this browser, and cribopt cannot work without it. On an iPhone or " +
  "a Mac, turn off Lockdown Mode for this site.";

class NoDownload extends Error {}
class PythonFault extends Error {}

/** @type {Worker | null} */
let worker = null;
/** @type {Set<string>} */
const unpacked = new Set();
/** Python does one thing at a time. A question that is dropped as it waits is never asked. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** After a failed start, each waiting question would otherwise start it all again. */
let awaitsRetry = false;
let carryOn = () => {};

/** @param {() => void} onReturn */
export function connect(onReturn) {
  [carryOn, awaitsRetry] = [onReturn, false];
  inTurn(async () => {});
}

/**
 * The answer, or null if there is none.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
export async function send(route, body, signal) {
  let needed = route === "deals" ? "workbooks.zip" : "";
  for (;;) {
    // This is outside the queue, so that a slow download holds up no other question.
    const lacks = needed && !unpacked.has(needed);
    const content =
      lacks && (await fetched(needed).catch((e) => (signal?.aborted ? null : failed(e))));
    if (lacks && !content) return null;
    const reply = await inTurn(async () => {
      if (signal?.aborted) return null;
      if (content) await add(needed, content);
      return run({ job: "answer", route, body });
    });
    if (!reply?.text) return reply;
    if (!reply.lacks || needed === `${reply.lacks}.zip`) return JSON.parse(reply.text);
    needed = `${reply.lacks}.zip`;
  }
}

/** @param {() => Promise<any>} work */
function inTurn(work) {
  const done = queue
    .then(async () => {
      if (!worker && !awaitsRetry) await start();
      return worker && work();
    })
    .catch(failed);
  queue = done;
  return done;
}

/** @param {unknown} error */
function failed(error) {
  if (!(error instanceof NoDownload)) console.error(error);
  if (error instanceof PythonFault)
    return { error: "cribopt has a fault. The browser's console has the details." };
  if (!(error instanceof NoDownload)) stop();
  const again = () => {
    notify("engine", "");
    connect(carryOn);
    carryOn();
  };
  notify("engine", error instanceof NoDownload ? lacking(error.message) : STOPPED, {
    isFault: true,
    action: ["Try again", again],
  });
  return null;
}

/** @param {string} part */
function lacking(part) {
  const table = part.replace(".zip", "");
  if (!worker || !Object.hasOwn(facts.tables, table)) return NO_DOWNLOAD;
  return `The data for ${table} could not be fetched. It needs the network once. Six-card still works.`;
}

function stop() {
  worker?.terminate();
  worker = null;
  unpacked.clear();
}

/** @param {string} name */
const fetched = (name) =>
  fetchPart(name).catch((cause) => Promise.reject(new NoDownload(name, { cause })));

async function start() {
  if (!globalThis.WebAssembly) return notify("engine", NO_WEBASSEMBLY);
  notify("engine", "The engine is starting. You can enter your cards meanwhile.", {});
  const runtime = Promise.all(RUNTIME.map(async (name) => [name, await fetched(name)]));
  const packages = Promise.all(PACKAGES.map(fetched));
  const simd = fetched(SIMD);
  for (const later of [packages, simd]) later.catch(() => {});
  try {
    const files = Object.fromEntries(await runtime);
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const scripts = { loader: addressOf("pyodide.mjs"), runtime: addressOf("pyodide.asm.mjs") };
    await run({ job: "start", ...scripts, files }, Object.values(files));
    for (const content of await packages) await run({ job: "unpack", content }, [content]);
    for (const name of PACKAGES) unpacked.add(name);
    await run({ job: "useSimd", content: await simd });
    await run({
      job: "answer",
      route: "toss",
      body: '{"cards": "5 5 J 4 6 K", "table": "six-card"}',
    });
  } catch (error) {
    stop();
    awaitsRetry = true;
    throw error instanceof PythonFault ? new Error(error.message) : error;
  }
  notify("engine", "");
  keepForOffline();
}

/** @param {string} name @param {unknown} content */
async function add(name, content) {
  if (unpacked.has(name)) return;
  await run({ job: "unpack", content });
  unpacked.add(name);
  notify("engine", "");
}

/** @param {object} job @param {ArrayBuffer[]} moved What the page gives up, to save a copy. @returns {Promise<any>} */
function run(job, moved = []) {
  const python = /** @type {Worker} */ (worker);
  return new Promise((resolve, reject) => {
    python.onerror = () => reject(new NoDownload("worker.js"));
    python.onmessage = ({ data: { result, fault, kind } }) => {
      // An exception leaves Python sound, and anything else may not.
      const Fault =
        kind === "PythonError" ? PythonFault : kind === "NetworkError" ? NoDownload : Error;
      if (fault) reject(new Fault(fault));
      else resolve(result);
    };
    python.postMessage(job, moved);
  });
}
