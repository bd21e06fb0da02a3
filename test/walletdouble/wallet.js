// A stand-in for a browser wallet. It behaves well until a test scripts otherwise.
(() => {
  "use strict";

  /**
   * @typedef {object} Options The fields of walletdouble.Wallet.
   * @property {string} name
   * @property {string} rdns
   * @property {string} icon
   * @property {string} node
   * @property {string[]} accounts
   * @property {number} chainId
   * @property {boolean} legacy
   * @property {boolean} late
   * @typedef {(params: any[], proceed: (params?: any[]) => Promise<unknown>) => unknown} Script
   */

  class WalletDouble {
    /** @type {Map<string, Script[]>} */
    #scripts = new Map();
    /** @type {Map<string, Set<(payload: unknown) => void>>} */
    #listeners = new Map();
    /** @type {(() => void)[]} */
    #held = [];

    /** @param {Options} options */
    constructor(options) {
      this.options = options;
      this.accounts = options.accounts;
      this.chainId = options.chainId;
      this.knownChains = new Set([options.chainId]);
      this.provider = {
        isMetaMask: true, // as many wallets claim
        request: (/** @type {{method: string, params?: any[]}} */ { method, params = [] }) => this.#request(method, params),
        on: (/** @type {string} */ event, /** @type {(payload: unknown) => void} */ listener) =>
          this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener)),
        // Like some real providers, it has no removeListener.
      };
      if (!options.late) this.inject();
    }

    /** Makes the wallet visible to the page. */
    inject() {
      if (this.options.legacy) {
        Reflect.set(window, "ethereum", this.provider);
        return;
      }
      const { name, rdns, icon } = this.options;
      const detail = Object.freeze({ info: { uuid: crypto.randomUUID(), name, rdns, icon }, provider: this.provider });
      const announce = () => window.dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
      window.addEventListener("eip6963:requestProvider", announce);
      announce();
    }

    /**
     * Answers the next request for a method. The script may call proceed for the ordinary answer.
     * @param {string} method
     * @param {Script} script
     */
    next(method, script) {
      this.#scripts.set(method, [...(this.#scripts.get(method) ?? []), script]);
    }

    /**
     * @param {string} method
     * @param {unknown} error Anything at all, as real wallets do.
     */
    reject(method, error) {
      this.next(method, () => Promise.reject(error));
    }

    /**
     * Leaves the next request unanswered, like an open prompt, until release.
     * @param {string} method
     */
    hold(method) {
      this.next(method, (_, proceed) => new Promise((resolve) => this.#held.push(() => resolve(proceed()))));
    }

    release() {
      for (const answer of this.#held.splice(0)) answer();
    }

    /**
     * @param {string} event
     * @param {unknown} payload
     */
    emit(event, payload) {
      this.#listeners.get(event)?.forEach((listener) => listener(payload));
    }

    /** @param {string} account */
    selectAccount(account) {
      this.accounts = [account];
      this.emit("accountsChanged", this.accounts);
    }

    /** @param {number} chainId */
    selectChain(chainId) {
      this.chainId = chainId;
      this.emit("chainChanged", "0x" + chainId.toString(16));
    }

    /**
     * The parameters of every request for a method, reloads included.
     * @param {string} method
     * @returns {any[][]}
     */
    requests(method) {
      return JSON.parse(sessionStorage.getItem(this.#key(method)) ?? "[]");
    }

    /**
     * Asks the wallet's own node.
     * @param {string} method
     * @param {unknown[]} params
     */
    async node(method, params) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
      const response = await fetch(this.options.node, { method: "POST", headers: { "Content-Type": "application/json" }, body });
      const { result, error } = await response.json();
      if (error) throw { code: -32603, message: "Internal JSON-RPC error.", data: error };
      return result;
    }

    /** @param {string} name */
    #key(name) {
      return `walletdouble.${this.options.rdns}.${name}`;
    }

    /**
     * @param {string} method
     * @param {any[]} params
     */
    async #request(method, params) {
      sessionStorage.setItem(this.#key(method), JSON.stringify([...this.requests(method), params]));
      const proceed = (changed = params) => this.#answer(method, changed);
      const script = this.#scripts.get(method)?.shift();
      return script ? script(params, proceed) : proceed();
    }

    /**
     * @param {string} method
     * @param {any[]} params
     */
    async #answer(method, params) {
      const authorised = sessionStorage.getItem(this.#key("authorised")) !== null;
      switch (method) {
        case "eth_requestAccounts":
          sessionStorage.setItem(this.#key("authorised"), "");
          return this.accounts;
        case "eth_accounts":
          return authorised ? this.accounts : [];
        case "eth_chainId":
          return "0x" + this.chainId.toString(16);
        case "wallet_switchEthereumChain":
          if (!this.knownChains.has(Number(params[0].chainId))) throw { code: 4902, message: "Unrecognized chain ID" };
          this.selectChain(Number(params[0].chainId));
          return null;
        case "wallet_addEthereumChain": // adding need not select
          this.knownChains.add(Number(params[0].chainId));
          return null;
        case "eth_sendTransaction":
          if (!authorised || params[0].from !== this.accounts[0]) throw { code: 4100, message: "Not authorised" };
          if (Number(params[0].chainId) !== this.chainId) throw { code: -32602, message: "Invalid chainId" };
      }
      return this.node(method, params);
    }
  }

  Reflect.set(window, "WalletDouble", WalletDouble);
})();
