// Sends a page's first read before the program has arrived, shows its figures, and hands the reply over when the program
// asks. It is handed over only for the very same request, so a wrong guess costs a request and nothing else.
"use strict";

(() => {
  const { throneEarly, throneStencil } = /** @type {any} */ (globalThis);
  /**
   * Replaced at build time by what cmd/prerender makes. A stencil is JSON, so that only the one in use is parsed.
   * @typedef {{requests: string[], stencil: string}} Page
   * @type {{directory: Page, ticker: Page, multicall3: string, version: number}}
   */
  const reads = /** @type {any} */ (globalThis).THRONE_FIRST_READS;
  /** The program takes a reply for the present, so an older one is dropped. In milliseconds. */
  const freshFor = 3000;

  /** @type {{url: string, body: string, sentAt: number, reply: Promise<Response>, controller: AbortController} | undefined} */
  let sent;

  /** The last byte of an ABI string's length, and its one word. @param {string} symbol */
  function encodeSymbol(symbol) {
    const bytes = [symbol.length, ...new TextEncoder().encode(symbol.toUpperCase().padEnd(32, "\0"))];
    return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Chat apps escape a "$", and append punctuation and queries of their own. @returns {Page | undefined} */
  function pageOfRoute() {
    if (/^#?\/?$/.test(location.hash)) return reads.directory;
    const symbol = /^#\/t\/(?:\$|%24)?([a-z0-9]{1,16})(?:%20|[^\w%])*(?:\?|$)/i.exec(location.hash)?.[1];
    return symbol ? { ...reads.ticker, requests: reads.ticker.requests.map((r) => r.replaceAll("{symbol}", encodeSymbol(symbol))) } : undefined;
  }

  /** The RPC that the visitor chose, as ui/verify stores it. On a shared origin another site may have put it there. */
  function ownRPC() {
    let stored;
    try {
      stored = /^\/ip[fn]s\//.test(location.pathname) ? null : localStorage.getItem("throne.rpc");
    } catch {
      // Storage is blocked, so there is no choice in it.
    }
    return stored ? String(JSON.parse(stored).value.match(/^https?:.*/)[0]) : undefined; // throws on what only the program can judge
  }

  /** @param {string} deployment */
  async function send(deployment) {
    sent?.controller.abort();
    const file = { multicall3: reads.multicall3, ...JSON.parse(deployment) };
    const [page, route] = [pageOfRoute(), location.hash];
    const blank = /\{(\w+)\}/g;
    const request = page?.requests.find((r) => [...r.matchAll(blank)].every(([, key]) => file[key]));
    if (!page || !request || file.version !== reads.version) return;
    const body = request.replace(blank, (_, key) => file[key].slice(2).toLowerCase());
    const [url, controller] = [ownRPC() ?? file.rpcUrls[0], new AbortController()];
    const headers = { "Content-Type": "application/json" };
    const reply = fetch(url, { method: "POST", body, headers, credentials: "omit", referrerPolicy: "no-referrer", signal: controller.signal });
    sent = { url, body, sentAt: performance.now(), reply, controller };

    const stencil = JSON.parse(page.stencil);
    const { result } = await (await reply).clone().json();
    if (location.hash === route) await throneEarly.show((/** @type {number} */ elapsed) => throneStencil.fill(stencil, result, file.chainId, elapsed));
  }

  Object.assign(globalThis, {
    throneAhead: {
      /**
       * Resolves once the figures are on screen, or there will be none: the program names whatever is wrong.
       * @param {string} deployment The text of deployment.json.
       */
      send: (deployment) => send(deployment).catch(() => {}),

      /** The program's fetch. @param {string} url @param {{body?: string, signal: AbortSignal}} options */
      fetch(url, options) {
        const early = sent;
        sent = undefined;
        if (early?.url === url && early.body === options.body && performance.now() - early.sentAt < freshFor) {
          options.signal.addEventListener("abort", () => early.controller.abort(), { once: true });
          return early.reply;
        }
        early?.controller.abort();
        return fetch(url, options);
      },
    },
  });
})();
