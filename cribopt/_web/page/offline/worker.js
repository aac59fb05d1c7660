// Python, off the page's thread. Each message is one job, and gets one reply.

import { loadMultiplier } from "./simd.js";

const PACKAGES = "/packages";

/** @type {any} */
let pyodide;

/** @param {ArrayBuffer | undefined} packed */
const unzipped = (packed) =>
  new Response(new Blob([packed ?? ""]).stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });

const JOBS = {
  /** @param {{loader: string, runtime: string, files: Record<string, ArrayBuffer>}} start */
  async start({ loader, runtime, files }) {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(loader),
      import(runtime),
    ]).catch(() => Promise.reject(new DOMException(loader, "NetworkError")));
    // Pyodide fetches these two by itself. The page has them already, checked.
    globalThis.fetch = async (address) =>
      String(address).endsWith(".wasm")
        ? unzipped(files["python.bin"])
        : new Response(files["python_stdlib.zip"]);
    const lockFileContents = new TextDecoder().decode(files["pyodide-lock.json"]);
    const indexURL = new URL(".", loader).href;
    // If its WebAssembly cannot start, Pyodide only warns, and would be waited on for ever.
    const failure = new Promise((_, reject) => {
      const instantiate = WebAssembly.instantiateStreaming;
      WebAssembly.instantiateStreaming = (...given) => {
        const started = instantiate(...given);
        started.catch(reject);
        return started;
      };
    });
    const terms = { indexURL, packageBaseUrl: indexURL, lockFileContents, createPyodideModule };
    const env = { PYTHONOPTIMIZE: "2" }; // As the bytecode was made.
    pyodide = await Promise.race([loadPyodide({ ...terms, env }), failure]);
    files = {}; // Or the stand-in for fetch would hold them for good.
    pyodide.FS.mkdir(PACKAGES);
    pyodide.runPython(`import sys; sys.path.insert(0, "${PACKAGES}")`);
  },

  /** @param {{content: ArrayBuffer}} part */
  unpack({ content }) {
    pyodide.unpackArchive(content, "zip", { extractDir: PACKAGES });
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  },

  /** @param {{content: ArrayBuffer}} library */
  async useSimd({ content }) {
    const multiplier = await loadMultiplier(unzipped(content));
    pyodide.pyimport("cribopt._web.simd").multiply_with(multiplier);
  },

  /** @param {{route: string, body: string}} question */
  answer({ route, body }) {
    const api = pyodide.pyimport("cribopt._web.api");
    const reply = api.answer(route, body);
    try {
      return { text: reply.text, lacks: reply.lacks };
    } finally {
      reply.destroy();
      api.destroy();
    }
  },
};

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ result: await JOBS[/** @type {keyof typeof JOBS} */ (data.job)](data) });
  } catch (error) {
    postMessage({ fault: String(error), kind: /** @type {Error} */ (error)?.name });
  }
});
