// WalletConnect as an EIP-1193 provider. Its client, from public/walletconnect, is downloaded by the first request.
(() => {
  "use strict";

  /**
   * @typedef {(payload: unknown) => void} Handler
   * @typedef {(method: string, params: any) => Promise<unknown>} Client
   */

  const page = /** @type {any} */ (globalThis);
  /** @type {Map<Handler, string>} */
  const listeners = new Map();
  let settings = {};
  /** @type {Promise<Client> | undefined} */
  let client;

  /** @param {string} event @param {unknown} payload */
  const emit = (event, payload) => listeners.forEach((wanted, handler) => wanted === event && handler(payload));

  /** @returns {Promise<Client>} */
  async function load() {
    try {
      await new Promise((onload, onerror) => {
        document.head.append(Object.assign(document.createElement("script"), { src: page.THRONE_WALLETCONNECT, onload, onerror }));
      });
      return await page.throneWalletConnectClient.start(settings, emit);
    } catch {
      client = undefined; // so that the next request tries again
      throw new Error("WalletConnect is unreachable");
    }
  }

  page.throneWalletConnect = {
    /** @param {string} projectId @param {string} relayUrl @param {number} chainId */
    configure(projectId, relayUrl, chainId) {
      settings = { projectId, relayUrl, chainId };
    },
    /** @param {{method: string, params: unknown}} request */
    request: async ({ method, params }) => (await (client ??= load()))(method, params),
    /** @param {string} event @param {Handler} handler */
    on: (event, handler) => listeners.set(handler, event),
    /** @param {string} _ @param {Handler} handler */
    removeListener: (_, handler) => listeners.delete(handler),
  };
})();
