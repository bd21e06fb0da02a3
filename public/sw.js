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

  /** The first bytes of a reply, which is left unread. @param {Response} response */
  async function startOf(response) {
    const reader = response.clone().body?.getReader();
    const chunk = await reader?.read();
    reader?.cancel();
    return new TextDecoder().decode(chunk?.value?.subarray(0, 256));
  }

  /** A host can answer 200 with a page of its own, such as a login form. @param {string} file @param {Response} response */
  async function isGenuine(file, response) {
    if (!response.ok) return false;
    if (file === "./" || file.endsWith(".html")) return (await response.clone().text()).includes('id="end" data-assets=');
    // Read as UTF-8, a file in UTF-16 starts with two bad bytes and has zeros between its letters.
    if (file === "deployment.json") return /^[\s\ufffd]*{[^]*"chainId"/.test((await response.clone().text()).replaceAll("\0", ""));
    const start = await startOf(response);
    if (file.endsWith(".wasm.gz")) return start.startsWith("\x1f") || start.startsWith("\0asm");
    return !file.endsWith(".js") || start.startsWith('"use strict"');
  }

  /** @param {string} file */
  async function fetchForCache(file) {
    const response = await fetch(file, { cache: "no-cache" });
    const [genuine, body] = [await isGenuine(file, response), await response.blob()];
    const otherRelease = file === "./" && !(await body.text()).includes(release.assets);
    if (!genuine || otherRelease) throw new Error(`${file} is not part of release ${release.id}`);
    if (file.endsWith(".wasm.gz")) return inflate(body);
    return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  }

  /** Keeps the program ready to run, unless the host has done so, which spares each later visit that work. @param {Blob} program */
  async function inflate(program) {
    const gzipped = (await program.slice(0, 1).text()) === "\x1f";
    if (gzipped) program = await new Response(program.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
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

  /** @param {Response} response */
  async function keepDeployment(response) {
    await (await caches.open(cacheName)).put("deployment.json", response);
  }

  /** @param {string} file @param {{request: Request, waitUntil: (work: Promise<unknown>) => void}} event */
  async function respond(file, event) {
    const { request } = event;
    const kept = await caches.match(file, { cacheName });
    if (!kept) return fetch(request);
    const mayBeOld = file !== "deployment.json" || request.url.endsWith("?guess"); // see ahead.js
    if (mayBeOld && !sharedOrigin) return kept;
    // The operator edits deployment.json between releases, so the network's copy comes first.
    const fresh = fetch(request).then(async (response) => {
      if (response.type === "opaqueredirect") return response; // as a gateway sends visitors to its subdomain
      if (!(await isGenuine(file, response))) return kept;
      if (file === "deployment.json") await keepDeployment(response.clone()).catch(() => {}); // storage may be full
      return response;
    });
    event.waitUntil(fresh.catch(() => {})); // a late answer still serves the next visit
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
    if (release.files.includes(file)) event.respondWith(respond(file, event));
  });
})();
