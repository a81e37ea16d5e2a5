// The service worker: keeps one whole version of the site, for use with no network.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

/**
 * The builder fills this in. Each file's SHA-256 is by its path.
 * @type {{version: string, kept: Record<string, string>, words: Record<string, string>}}
 */
const PLAN = JSON.parse(`__PLAN__`);
const HOME = new URL(worker.registration.scope);
const OURS = `pickpocket ${HOME.pathname} `;
const CACHE = OURS + PLAN.version;
const INDEX = "index.html";

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** Such a file keeps its path from one version to the next. @param {string} path */
const isAtTheTop = (path) => !path.includes("/");

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(OURS));

/** @param {string} path @param {ArrayBuffer} data @param {string} sha256 */
async function isSound(path, data, sha256) {
  // Hosts add things to pages, so the index only has to be of this version.
  if (path === INDEX) return new TextDecoder().decode(data).includes(PLAN.version);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

/** @param {Cache} cache @param {string} path @param {string} sha256 */
async function keep(cache, path, sha256) {
  const old = isAtTheTop(path) ? undefined : await caches.match(path);
  const response = old ?? (await fetch(path, { cache: "no-cache" }));
  const data = await response.arrayBuffer();
  if (!response.ok || !(await isSound(path, data, sha256))) throw new Error(`${path} is not ours`);
  // Made afresh, since a page cannot be opened from a response that was redirected.
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  await cache.put(path, new Response(data, { headers: { "Content-Type": type } }));
}

/** All or nothing, with the new editions of whichever languages were kept before. */
async function install() {
  const held = new Set();
  for (const name of await ourCaches()) {
    for (const request of await (await caches.open(name)).keys()) held.add(nameOf(request.url));
  }
  const words = Object.entries(PLAN.words).filter(([path]) => held.has(nameOf(path)));
  const cache = await caches.open(CACHE);
  const files = Object.entries({ ...PLAN.kept, ...Object.fromEntries(words) });
  await Promise.all(files.map(([path, sha256]) => keep(cache, path, sha256)));
  await worker.skipWaiting();
}

/** The version before stays, for a page that is still loading it. */
async function activate() {
  const others = (await ourCaches()).filter((name) => name !== CACHE);
  for (const name of others.slice(0, -1)) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { pathname } = new URL(request.url);
  const path = pathname.slice(HOME.pathname.length) || INDEX;
  const isOurs = pathname.startsWith(HOME.pathname) && isAtTheTop(path);
  const found = isOurs ? caches.match(path, { cacheName: CACHE }) : caches.match(request.url);
  return (await found.catch(() => undefined)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
