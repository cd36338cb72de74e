// The service worker. It answers from the cache that downloads.js fills, so that a second visit
// asks the host only whether the page has changed, and a visit with no network works too.

/**
 * @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} Fetch
 * @type {{registration: ServiceWorkerRegistration, clients: {claim(): void}, skipWaiting(): void}}
 */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const cacheName = `regret-arena ${new URL(scope).pathname}`;

self.addEventListener("install", () => worker.skipWaiting());
self.addEventListener("activate", () => worker.clients.claim());
self.addEventListener("fetch", (event) => {
  const asked = /** @type {Fetch} */ (event);
  const { request } = asked;
  const path = request.url.split(/[?#]/)[0];
  if (path === scope || path === `${scope}index.html`) {
    asked.respondWith(fetchAndKeep(request, scope).catch(() => cached(scope, Response.error)));
  } else if (path.startsWith(`${scope}arena-files/`) && !path.endsWith(".bin")) {
    asked.respondWith(cached(path, () => fetchAndKeep(request, path)));
  }
});

/**
 * @param {string} url
 * @param {() => Response | Promise<Response>} otherwise
 */
async function cached(url, otherwise) {
  return (await caches.match(url, { cacheName, ignoreVary: true })) ?? otherwise();
}

/**
 * @param {Request} request
 * @param {string} url
 */
async function fetchAndKeep(request, url) {
  const response = await fetch(request);
  if (response.status === 200) {
    const copy = response.clone();
    caches.open(cacheName).then((cache) => cache.put(url, copy));
  }
  return response;
}
