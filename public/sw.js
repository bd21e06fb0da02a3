// Keeps one release of the site for offline use. A release is installed whole or not at all.
"use strict";

(() => {
  const worker = /** @type {any} */ (globalThis);
  /** Replaced at build time. @type {{id: string, assets: string, files: string[]}} */
  const release = worker.THRONE_RELEASE;

  /** @type {string} */
  const scope = worker.registration.scope;
  // Sites on a path gateway share one origin, so only caches under this prefix are ours to delete.
  const prefix = `throne ${scope} `;
  const cacheName = prefix + release.id;
  // Those sites can also write to our cache, so there it is only a fallback.
  const sharedOrigin = /^\/ip[fn]s\//.test(new URL(scope).pathname);
  const networkPatience = sharedOrigin ? 12_000 : 4000;

  /** @param {string} file */
  async function fetchForCache(file) {
    const response = await fetch(file, { cache: "no-cache" });
    const body = await response.blob();
    const start = await body.slice(0, 1).text();
    const belongs = file === "./" ? (await body.text()).includes(release.assets) : !file.startsWith("app.") || start !== "<";
    if (!response.ok || !belongs) throw new Error(`${file} is not part of release ${release.id}`);
    if (file.endsWith(".wasm.gz")) return inflate(body, start);
    return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  }

  /**
   * Keeps the program ready to run, which spares each later visit that work.
   * @param {Blob} program
   * @param {string} start Its first byte: the host may have inflated it already.
   */
  async function inflate(program, start) {
    if (start === "\x1f") program = await new Response(program.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    return new Response(program, { headers: { "Content-Type": "application/wasm", "Throne-Inflated": "yes" } });
  }

  async function install() {
    const responses = await Promise.all(release.files.map(fetchForCache));
    const cache = await caches.open(cacheName);
    await Promise.all(release.files.map((file, i) => cache.put(file, responses[i])));
    await worker.skipWaiting();
  }

  async function activate() {
    const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
    await Promise.all(outdated.map((name) => caches.delete(name)));
    await worker.clients.claim();
  }

  /** @param {string} file @param {Request} request */
  async function respond(file, request) {
    const kept = await caches.match(file, { cacheName });
    if (!kept) return fetch(request);
    if (file !== "deployment.json" && !sharedOrigin) return kept;
    // The operator edits deployment.json between releases, so the network's copy comes first.
    const fresh = fetch(request).then(async (response) => {
      if (response.status >= 500) return kept;
      if (response.ok && file === "deployment.json") await (await caches.open(cacheName)).put(file, response.clone());
      return response;
    });
    const late = new Promise((resolve) => setTimeout(resolve, networkPatience, kept));
    return Promise.race([fresh.catch(() => kept), late]);
  }

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const url = event.request.url.split(/[?#]/)[0];
    if (event.request.method !== "GET" || !url.startsWith(scope)) return;
    const path = url.slice(scope.length);
    const file = path === "" || path === "index.html" ? "./" : path;
    if (release.files.includes(file)) event.respondWith(respond(file, event.request));
  });
})();
