// Keeps one release of the site for use offline. The build puts RELEASE above this.

const { scope } = self.registration;
// Each release has a cache for its page. They share one for the engine, which the page also fills.
const [PAGE, ENGINE] = [`cribopt page ${scope} ${RELEASE.name}`, `cribopt engine ${scope}`];
const address = ({ path }) => new URL(path, scope).href;
const TABLE = new RegExp(`-(${RELEASE.optional.join("|")})\\.zip$`);

async function keep(name, files) {
  const cache = await caches.open(name);
  const fetchOne = async (file) => {
    if (await cache.match(address(file))) return;
    // The index has no hash in its path, so a copy that the browser has may be stale.
    const fresh = file.path.includes("/") ? "default" : "reload";
    const response = await fetch(address(file), { integrity: file.integrity, cache: fresh });
    // A host may have redirected it, and a page cannot be opened from such a response.
    await cache.put(address(file), new Response(response.body, response));
  };
  await Promise.all(files.map(fetchOne));
}

// If any file fails to arrive whole, this release is not installed, and the last one goes on.
async function install() {
  const had = (await (await caches.open(ENGINE)).keys()).map(({ url }) => url.match(TABLE)?.[1]);
  const isWanted = ({ path }) => !TABLE.test(path) || had.includes(path.match(TABLE)[1]);
  await keep(PAGE, RELEASE.page);
  await keep(ENGINE, Object.values(RELEASE.parts).filter(isWanted));
}

async function tidy() {
  // A table may have been fetched while this release was waiting.
  await install().catch(() => {});
  for (const name of await caches.keys()) {
    if (name.startsWith(`cribopt page ${scope} `) && name !== PAGE) await caches.delete(name);
  }
  const [engine, current] = [await caches.open(ENGINE), Object.values(RELEASE.parts).map(address)];
  for (const request of await engine.keys()) {
    if (!current.includes(request.url)) await engine.delete(request);
  }
}

async function activate() {
  // A later release that is on its way needs what it has fetched, and will tidy in its turn.
  if (!self.registration.installing) await tidy();
  await self.clients.claim();
}

async function obey({ data, ports }) {
  if (data === "now") return self.skipWaiting();
  ports[0].postMessage(
    await install().then(
      () => true,
      () => false,
    ),
  );
}

async function respond(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  for (const cacheName of [PAGE, ENGINE]) {
    const kept = await caches.match(url, { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
self.addEventListener("message", (event) => event.waitUntil(obey(event)));
