// Rewrite each style sheet in a JSON object, from standard input, for the oldest browsers that run
// Pyodide. They lack nested rules, for one thing.

import { json } from "node:stream/consumers";
import { browserslistToTargets, transform } from "lightningcss";

const OLDEST = ["safari 16.4", "ios_saf 16.4", "chrome 112", "firefox 112"];

const targets = browserslistToTargets(OLDEST);
const sheets = Object.entries(await json(process.stdin)).map(([filename, text]) => [
  filename,
  String(transform({ filename, code: Buffer.from(text), targets }).code),
]);
console.log(JSON.stringify(Object.fromEntries(sheets)));
