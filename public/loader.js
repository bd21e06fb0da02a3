// Shows the prerendered page for the route, downloads and starts the Go program, and says so if either fails.
"use strict";

(() => {
  /** Replaced at build time by the size of the compressed program. @type {number} */
  const programBytes = /** @type {any} */ (globalThis).THRONE_PROGRAM_BYTES;

  /** @param {string} id @returns {any} */
  const element = (id) => document.getElementById(id);
  const embedded = element("program");

  function showRoute() {
    const template = element("route-" + (/^#\/(\w+)/.exec(location.hash)?.[1] ?? ""));
    if (template) element("app").replaceChildren(template.content.cloneNode(true));
  }

  /** @param {string} name */
  function showBanner(name) {
    document.querySelector(".banners")?.append(element("banner-" + name).content);
  }

  /** @param {string} message */
  function fail(message) {
    element("boot").hidden = false;
    element("boot").classList.add("failed");
    element("boot-message").textContent = message;
    element("boot-progress").hidden = true;
    element("boot-reload").hidden = false;
    element("boot-reload").onclick = () => location.reload();
    // What is left on screen no longer updates, so it must not take clicks.
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    element("app").querySelectorAll("button, input").forEach((/** @type {any} */ control) => (control.disabled = true));
  }

  /** @returns {Promise<Response>} The program, inflated. */
  async function download() {
    if (embedded) {
      const text = atob(embedded.content.textContent);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      return inflate(new Blob([bytes]).stream());
    }
    const response = await fetch(element("app").dataset.program);
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    return response.headers.has("Throne-Inflated") ? response : inflate(response.body); // see sw.js
  }

  /**
   * Goes by the first byte and not by headers: a host may have inflated the file, or sent an error page.
   * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
   */
  async function inflate(stream) {
    const reader = stream.getReader();
    let chunk = await reader.read();
    const gzipped = chunk.value?.[0] === 0x1f;
    if (!gzipped && chunk.value?.[0] !== 0) throw new Error("the host sent something else in its place");
    let received = 0;
    const bytes = new ReadableStream({
      async pull(controller) {
        if (chunk.done) return controller.close();
        controller.enqueue(chunk.value);
        received += chunk.value.length;
        if (gzipped) element("boot-progress").value = received / programBytes;
        chunk = await reader.read();
      },
    });
    const program = gzipped ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
    return new Response(program, { headers: { "Content-Type": "application/wasm" } });
  }

  /** @returns {Promise<{deployment: string, failure: string}>} */
  async function readDeployment() {
    try {
      const response = await fetch("deployment.json", { cache: "no-cache", signal: AbortSignal.timeout(15_000) });
      if (!response.ok) return { deployment: "", failure: `the host answered ${response.status}` };
      const deployment = await response.text();
      if (/"chainId"\s*:\s*31337\b/.test(deployment)) showBanner("demo");
      return { deployment, failure: "" };
    } catch {
      return { deployment: "", failure: "the host did not answer" };
    }
  }

  /** A gateway that is itself a service worker must not be displaced. The site works without ours. */
  async function keepForOffline() {
    const ours = new URL("sw.js", location.href).href;
    const controller = navigator.serviceWorker.controller;
    if (!controller || controller.scriptURL === ours) await navigator.serviceWorker.register("./sw.js");
  }

  async function start() {
    if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
      return fail("This browser cannot run Throne: it lacks WebAssembly or gzip streams. Try a current browser.");
    }
    const settings = embedded ? { standalone: "true", deployment: "" } : readDeployment();
    const go = new /** @type {any} */ (globalThis).Go();
    // No collection during start-up and few while typing, but a large pledge list must not multiply the heap.
    go.env = { GOGC: "400", GOMEMLIMIT: "256MiB" };
    const slow = setTimeout(() => (element("boot").hidden = false), 300);
    let instance;
    try {
      ({ instance } = await WebAssembly.instantiateStreaming(download(), go.importObject));
    } catch (error) {
      const cause = error instanceof Error && error.name === "Error" ? error.message : "it was cut short or damaged";
      return fail(`Throne's program could not be downloaded: ${cause}. Reload, or try another mirror.`);
    } finally {
      clearTimeout(slow);
    }
    const throneBoot = { ...(await settings), go };
    Object.assign(globalThis, { throneBoot });
    /** @type {any} */ (globalThis).throneAhead.send(throneBoot.deployment);
    element("boot").hidden = true;
    const stopped = () => fail("Throne stopped unexpectedly, so the figures here no longer update. Reloading sends nothing.");
    go.run(instance).then(stopped, stopped);
    if (!embedded) keepForOffline().catch(() => {});
  }

  showRoute();
  if (!embedded && /^\/ip[fn]s\//.test(location.pathname)) showBanner("gateway");
  start();
})();
