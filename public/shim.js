// Stands between wallets and Go. A wallet may hand over anything (a BigInt, undefined, a cycle, a
// getter that throws), and inspecting some of those values ends a Go program. Only strings get past.
(() => {
  "use strict";

  /**
   * @typedef {(payload: unknown) => void} Handler
   * @typedef {object} Provider
   * @property {(request: {method: string, params: unknown}) => unknown} request
   * @property {(event: string, handler: Handler) => void} [on]
   * @property {(event: string, handler: Handler) => void} [removeListener]
   * @property {Provider[]} [providers]
   * @typedef {{uuid?: unknown, rdns?: unknown, name?: unknown, icon?: unknown}} Info
   */

  const MAX_DEPTH = 8;
  const ERROR_KEYS = ["code", "message", "data", "cause"];
  const EVENTS = ["accountsChanged", "chainChanged", "disconnect", "handoffChanged"];

  /** @type {Provider[]} Go names a provider by its index here. */
  const providers = [];

  /** @param {number | string} key That index, or the global name of a provider of our own. @returns {Provider} */
  const providerAt = (key) => (typeof key === "number" ? providers[key] : Reflect.get(window, key));

  /**
   * Copies a value into one that JSON can carry.
   * @param {unknown} value
   * @param {unknown[]} parents
   * @returns {unknown}
   */
  function plain(value, parents) {
    if (typeof value === "bigint") return value.toString();
    if (typeof value !== "object" || value === null) return value;
    if (parents.length === MAX_DEPTH || parents.includes(value)) return null;
    const path = [...parents, value];
    if (Array.isArray(value)) return value.map((item) => plain(item, path));
    // An Error's fields are not enumerable.
    const keys = [...Object.keys(value), ...ERROR_KEYS.filter((key) => key in value)];
    return Object.fromEntries(keys.map((key) => [key, plain(Reflect.get(value, key), path)]));
  }

  /** @param {unknown} value */
  function flatten(value) {
    try {
      return JSON.stringify(plain(value, [])) ?? "null";
    } catch {
      return "null";
    }
  }

  /** @param {unknown} value */
  const string = (value) => (typeof value === "string" ? value : "");

  /** @type {(index: number, uuid: string, rdns: string, name: string, icon: string) => void} */
  let announce = () => {};
  let announced = false;

  /**
   * @param {Provider | undefined} provider
   * @param {Info} info
   */
  function offer(provider, info) {
    if (typeof provider?.request !== "function") return false;
    if (!providers.includes(provider)) providers.push(provider);
    const index = providers.indexOf(provider);
    const fields = /** @type {const} */ ([string(info.uuid), string(info.rdns), string(info.name), string(info.icon)]);
    // Announcements answer Go's own request at once; Go hears of them after that call has returned.
    queueMicrotask(() => announce(index, ...fields));
    return true;
  }

  function scan() {
    window.dispatchEvent(new Event("eip6963:requestProvider"));
    if (announced) return;
    try {
      /** @type {Provider | undefined} */
      const injected = Reflect.get(window, "ethereum");
      const all = Array.isArray(injected?.providers) && injected.providers.length ? injected.providers : [injected];
      for (const provider of all) offer(provider, {});
    } catch {
      // Extensions that fight over window.ethereum can leave a getter that throws.
    }
  }

  const shim = {
    scan,

    /**
     * Reports every wallet, now and for the life of the page. A legacy one has no uuid.
     * @param {typeof announce} callback
     */
    discover(callback) {
      announce = callback;
      window.addEventListener("eip6963:announceProvider", (event) => {
        const { provider, info } = /** @type {CustomEvent} */ (event).detail ?? {};
        if (string(info?.uuid) && offer(provider, info)) announced = true;
      });
      window.addEventListener("ethereum#initialized", scan);
      scan();
      setTimeout(scan, 1000);
    },

    /**
     * Always resolves: to "+" and the result, or to "-" and the rejection, each as JSON.
     * @param {number | string} key
     * @param {string} method
     * @param {string} params
     */
    async request(key, method, params) {
      try {
        return "+" + flatten(await providerAt(key).request({ method, params: JSON.parse(params) }));
      } catch (error) {
        return "-" + flatten(error);
      }
    },

    /**
     * @param {number | string} key
     * @param {(event: string, payload: string) => void} callback
     * @returns {() => void} Stops the reports, also where the wallet cannot remove a listener.
     */
    listen(key, callback) {
      let live = true;
      const handlers = EVENTS.map((event) => (/** @type {unknown} */ payload) => {
        const flat = flatten(payload);
        queueMicrotask(() => live && callback(event, flat));
      });
      /** @param {"on" | "removeListener"} method */
      const each = (method) => {
        try {
          EVENTS.forEach((event, i) => providerAt(key)[method]?.(event, handlers[i]));
        } catch {
          // A wallet without events still works: its account and chain are read before every send.
        }
      };
      each("on");
      return () => {
        live = false;
        each("removeListener");
      };
    },
  };

  Reflect.set(window, "throneShim", Object.freeze(shim));
})();
