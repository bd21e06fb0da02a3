// Shows the prerendered page for the route, downloads and starts the Go program, and says so if either fails.
"use strict";

(() => {
  const { throneAhead, throneEarly, throneGestures, throneNotice, throneProgram, throneStencil } = /** @type {any} */ (globalThis);
  /** Replaced at build time, by page. Each is JSON, so that only the one in use is parsed. @type {Record<string, string>} */
  const stencils = /** @type {any} */ (globalThis).THRONE_STENCILS;
  /** Starting the program blocks the page, so it waits for the early figures, but no longer than this. In milliseconds. */
  const courtesy = 800;

  /** @param {string} id @returns {any} */
  const element = (id) => document.getElementById(id);
  const embedded = element("program");

  const routeTemplate = () => element("route-" + (/^#\/?([a-z]+)/i.exec(location.hash)?.[1].toLowerCase() ?? ""));

  /** The file and size of the program that has the route's page. @returns {{program: string, bytes: string}} */
  const programOfRoute = () => (routeTemplate() ?? element("app")).dataset;
  const { program, bytes } = programOfRoute();

  const home = [...element("app").childNodes].map((node) => node.cloneNode(true));
  const banners = !embedded && throneAhead.sharedOrigin ? ["gateway"] : [];
  const settings = embedded ? Promise.resolve({ standalone: "true", deployment: "", site: embedded.dataset.site ?? "" }) : readDeployment();
  let running = false;

  function showBanners() {
    document.querySelector(".banners")?.replaceChildren(...banners.map((name) => element("banner-" + name).content.cloneNode(true)));
  }

  /** Shows the route's loading state, and resolves once its figures have taken that state's place, if they can. */
  async function showRoute() {
    const template = routeTemplate();
    if (template) element("app").replaceChildren(template.content.cloneNode(true));
    showBanners();
    await showFigures().catch(() => {}); // the program names whatever is wrong
  }

  async function showFigures() {
    const asked = throneAhead.send((await settings).deployment);
    if (!asked) return;
    const [route, stencil] = [location.hash, JSON.parse(stencils[asked.page])];
    const { result } = await (await asked.reply).clone().json();
    if (location.hash === route) await throneEarly.show((/** @type {number} */ elapsed) => throneStencil.fill(stencil, result, asked.chainId, elapsed));
  }

  /** @param {Event} event */
  function followRoute(event) {
    throneEarly.stop();
    throneGestures.forget();
    if (programOfRoute().program !== program) {
      // The address, the wallet's session and pending transactions all outlast a reload.
      event.stopImmediatePropagation();
      scrollTo(0, 0);
      location.reload();
    } else if (!running) {
      element("app").replaceChildren(...home.map((node) => node.cloneNode(true)));
      scrollTo(0, 0);
      showRoute();
    }
  }

  /** @returns {Promise<Response>} */
  function download() {
    if (embedded) return throneProgram.unpack(embedded.content.textContent);
    return throneProgram.download(program, (/** @type {number} */ received) => throneNotice.progress(received / Number(bytes)));
  }

  /** Unlike a response's text(), this reads the UTF-16 that PowerShell saves. @param {Blob} file @returns {Promise<string>} */
  function textOf(file) {
    return new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
      reader.readAsText(file, "utf-8"); // unless a byte order mark says otherwise
    });
  }

  /** @returns {Promise<{deployment: string, failure: string}>} */
  async function readDeployment() {
    try {
      const response = await fetch("deployment.json", { cache: "no-cache", signal: AbortSignal.timeout(15_000) });
      if (!response.ok) return { deployment: "", failure: `the host answered ${response.status}` };
      const deployment = await textOf(await response.blob());
      if (/"chainId"\s*:\s*31337\b/.test(deployment)) banners.push("demo");
      showBanners();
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

  /** @param {Promise<void>} figures */
  async function start(figures) {
    if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
      return throneNotice.fail("This browser cannot run Throne: it lacks WebAssembly or gzip streams. Try a current browser.");
    }
    const go = new /** @type {any} */ (globalThis).Go();
    // No collection during start-up and few while typing, but a large pledge list must not multiply the heap.
    go.env = { GOGC: "400", GOMEMLIMIT: "256MiB" };
    const slow = setTimeout(() => throneNotice.show(true), 300);
    let instance;
    try {
      ({ instance } = await WebAssembly.instantiateStreaming(download(), go.importObject));
    } catch (error) {
      const cause = error instanceof Error && error.name === "Error" ? error.message : "it was cut short or damaged";
      return throneNotice.fail(`Throne's program could not be downloaded: ${cause}. Reload, or try another mirror.`);
    } finally {
      clearTimeout(slow);
    }
    Object.assign(globalThis, { throneBoot: { ...(await settings), go } });
    await Promise.race([figures, new Promise((late) => setTimeout(late, courtesy))]);
    running = true;
    const stopped = () => throneNotice.fail("Throne stopped unexpectedly, so the figures here no longer update. Reloading sends nothing.");
    go.run(instance).then(stopped, stopped);
    if (!embedded) keepForOffline().catch(() => {});
  }

  addEventListener("hashchange", followRoute);
  start(showRoute());
})();
