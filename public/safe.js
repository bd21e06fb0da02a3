// The Safe that frames this page, as an EIP-1193 provider. It speaks the messages of Safe's Apps SDK, whose own
// provider would add 248 kB. Whether the parent is believed is for the program to say, by its origin.
(() => {
  "use strict";

  /** @typedef {{to: string, value: string, data: string, gas?: string}} Call */

  /** EIP-5792's status for each of Safe's that is final. @type {Record<string, number>} */
  const STATUS = { SUCCESS: 200, CANCELLED: 400, FAILED: 500 };

  /** The parent's, once it has answered. From then on no other is written to or heard. */
  let origin = "*";
  let safe = { safeAddress: "", chainId: 0 };

  /** @param {string} method @param {unknown} [params] @returns {Promise<any>} */
  const ask = (method, params) =>
    new Promise((resolve, reject) => {
      const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
      addEventListener("message", function hear(event) {
        if (event.source !== parent || event.data?.id !== id || !("success" in event.data)) return;
        if (origin === "*") origin = event.origin;
        if (event.origin !== origin) return;
        removeEventListener("message", hear);
        const { success, data, error } = event.data;
        if (success) resolve(data);
        else reject({ code: error === "Transaction was rejected" ? 4001 : -32603, message: error });
      });
      parent.postMessage({ id, method, params, env: { sdkVersion: "9.1.0" } }, origin);
    });

  /** @param {Call[]} calls @returns {Promise<string>} The hash of the proposal, which is no transaction's. */
  async function propose(calls) {
    const txs = calls.map(({ to, value, data }) => ({ to, value: BigInt(value).toString(), data }));
    return (await ask("sendTransactions", { txs, params: { safeTxGas: Number(calls[0].gas ?? 0) } })).safeTxHash;
  }

  const chainId = () => "0x" + Number(safe.chainId).toString(16);

  const throneSafe = {
    /** Resolves to the origin of a parent that answers as a Safe does. */
    async greet() {
      if (parent === window) return "";
      safe = await ask("getSafeInfo");
      return origin;
    },

    /** @param {{method: string, params: any}} request */
    async request({ method, params }) {
      switch (method) {
        case "eth_accounts":
        case "eth_requestAccounts":
          return [safe.safeAddress];
        case "eth_chainId":
          return chainId();
        case "eth_sendTransaction":
          return propose(params);
        case "wallet_getCapabilities":
          return { [chainId()]: { atomic: { status: "supported" } } };
        case "wallet_sendCalls":
          return { id: await propose(params[0].calls) };
        case "wallet_getCallsStatus": {
          const { txStatus, txHash } = await ask("getTxBySafeTxHash", { safeTxHash: params[0] });
          const status = STATUS[txStatus] ?? 100;
          return { status, receipts: txHash && status !== STATUS.CANCELLED ? [{ transactionHash: txHash }] : [] };
        }
        case "wallet_switchEthereumChain":
        case "wallet_addEthereumChain":
          throw { code: 4200, message: `This Safe is on chain ${safe.chainId}. Open one on the site's chain.` };
      }
      throw { code: 4200, message: `A Safe does not support ${method}` };
    },
  };
  Object.assign(globalThis, { throneSafe });
})();
