// The service worker that keeps the site for use without a network. The builder fills in the two names in braces.
// A new release is used once all tabs of the old one are closed, so no page mixes the files of two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites on the same host have caches too. */
const PREFIX = `roomwright ${worker.registration.scope} `;
const CACHE = `${PREFIX}{{release}}`;
const FILES = ["./", ..."{{files}}".split(" ")];

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

async function removeOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

worker.addEventListener("activate", (event) => event.waitUntil(removeOldReleases().then(() => worker.clients.claim())));

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect `studio.html` to `studio`, and a browser refuses a redirected answer for a page.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
