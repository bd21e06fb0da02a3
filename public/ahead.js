// Sends a page's first read while the program is still starting, and hands the reply over when the program asks.
// It is handed over only for the very same request, so a wrong guess costs a request and nothing else.
"use strict";

(() => {
  /** Replaced at build time by the requests of cmd/prerender. @type {{directory: string, ticker: string, multicall3: string}} */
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

  function readOfRoute() {
    if (/^#?\/?$/.test(location.hash)) return reads.directory;
    const symbol = /^#\/t\/\$?([a-z0-9]{1,16})$/i.exec(location.hash)?.[1];
    return symbol && reads.ticker.replace("{symbol}", encodeSymbol(symbol));
  }

  /** @param {string} deployment */
  function send(deployment) {
    const { rpcUrls, lens, multicall3 = reads.multicall3 } = JSON.parse(deployment);
    const read = readOfRoute();
    if (!read || !lens || localStorage.getItem("throne.rpc")) return; // a visitor who chose an RPC is not seen by the site's
    const digits = (/** @type {string} */ address) => address.slice(2).toLowerCase();
    const body = read.replaceAll("{lens}", digits(lens)).replaceAll("{multicall3}", digits(multicall3));
    const [url] = rpcUrls;
    const controller = new AbortController();
    const reply = fetch(url, {
      method: "POST",
      body,
      headers: { "Content-Type": "application/json" },
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: controller.signal,
    });
    reply.catch(() => {}); // the program reports it
    sent = { url, body, sentAt: performance.now(), reply, controller };
  }

  Object.assign(globalThis, {
    throneAhead: {
      /** @param {string} deployment The text of deployment.json. */
      send(deployment) {
        try {
          send(deployment);
        } catch {
          // The program names what is wrong with the file, and copes with blocked storage.
        }
      },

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
