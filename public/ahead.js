// Sends a page's first read while the other scripts and the program are on their way, and hands the reply to whoever
// asks for the very same request. So a wrong guess costs a request and nothing else.
"use strict";

(() => {
  /**
   * Replaced at build time by what cmd/prerender makes. The requests are by page.
   * @type {{requests: Record<string, string[]>, multicall3: string, version: number}}
   */
  const reads = /** @type {any} */ (globalThis).THRONE_FIRST_READS;
  /** The program takes a reply for the present, so an older one is dropped. In milliseconds. */
  const freshFor = 3000;
  /** On a path gateway, another site may have written what the browser holds for this one. */
  const sharedOrigin = /^\/ip[fn]s\//.test(location.pathname);

  /** @type {{url: string, body: string, sentAt: number, reply: Promise<Response>, controller: AbortController} | undefined} */
  let sent;
  let guessing = true;

  /** The last byte of an ABI string's length, and its one word. @param {string} symbol */
  function encodeSymbol(symbol) {
    const bytes = [symbol.length, ...new TextEncoder().encode(symbol.toUpperCase().padEnd(32, "\0"))];
    return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Chat apps escape a "$", and append punctuation and queries of their own. */
  function pageOfRoute() {
    if (/^#?\/?$/.test(location.hash)) return { page: "directory", requests: reads.requests.directory };
    const symbol = /^#\/t\/(?:\$|%24)?([a-z0-9]{1,16})(?:%20|[^\w%])*(?:\?|$)/i.exec(location.hash)?.[1];
    return { page: "ticker", requests: symbol ? reads.requests.ticker.map((r) => r.replaceAll("{symbol}", encodeSymbol(symbol))) : [] };
  }

  /** The RPC that the visitor chose, as ui/verify stores it. */
  function ownRPC() {
    let stored;
    try {
      stored = sharedOrigin ? null : localStorage.getItem("throne.rpc");
    } catch {
      // Storage is blocked, so there is no choice in it.
    }
    return stored ? String(JSON.parse(stored).value.match(/^https?:.*/)[0]) : undefined; // throws on what only the program can judge
  }

  /** Gives up the request that was sent, and returns it if it is this one. @param {string} url @param {string} [body] */
  function take(url, body) {
    const early = sent;
    sent = undefined;
    if (early?.url === url && early.body === body && performance.now() - early.sentAt < freshFor) return early;
    early?.controller.abort();
    return undefined;
  }

  /** @param {string} url @param {string} body */
  function post(url, body) {
    const [headers, controller] = [{ "Content-Type": "application/json" }, new AbortController()];
    const reply = fetch(url, { method: "POST", body, headers, credentials: "omit", referrerPolicy: "no-referrer", signal: controller.signal });
    reply.catch(() => {}); // nobody waits for a wrong guess
    return { url, body, sentAt: performance.now(), reply, controller };
  }

  /** Sends the route's first read, if it has one, unless that is on its way. @param {string} deployment The text of deployment.json. */
  function send(deployment) {
    guessing = false;
    const file = { multicall3: reads.multicall3, ...JSON.parse(deployment) };
    const { page, requests } = pageOfRoute();
    const blank = /\{(\w+)\}/g;
    const request = requests.find((r) => [...r.matchAll(blank)].every(([, key]) => file[key]));
    if (!request || file.version !== reads.version) return undefined;
    const [url, body] = [ownRPC() ?? file.rpcUrls[0], request.replace(blank, (_, key) => file[key].slice(2).toLowerCase())];
    sent = take(url, body) ?? post(url, body);
    return { page, chainId: file.chainId, reply: sent.reply };
  }

  /** Goes by the copy that index.html preloads. It comes sooner than the loader's, but from any cache, so it may be out of date. */
  async function guess() {
    const deployment = await (await fetch("deployment.json?guess")).text();
    if (guessing) send(deployment);
  }

  Object.assign(globalThis, {
    throneAhead: {
      sharedOrigin,
      send,

      /** The program's fetch. @param {string} url @param {{body?: string, signal: AbortSignal}} options */
      fetch(url, options) {
        const early = take(url, options.body);
        if (!early) return fetch(url, options);
        options.signal.addEventListener("abort", () => early.controller.abort(), { once: true });
        return early.reply;
      },
    },
  });
  const standalone = document.getElementById("program");
  if (!standalone) guess().catch(() => {}); // the program names whatever is wrong
})();
