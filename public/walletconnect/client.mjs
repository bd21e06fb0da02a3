// Answers EIP-1193 requests through WalletConnect's sign client. Only the site's own chain is ever asked for, so a
// request cannot be signed for another.
import { pairingHandoff, requestHandoff } from "./apps.mjs";
import { openClient } from "./open.mjs";

/** @typedef {ReturnType<Awaited<ReturnType<typeof openClient>>["session"]["get"]>} Session */

const PROMPTS = ["eth_sendTransaction", "eth_signTypedData_v4", "wallet_sendCalls", "wallet_watchAsset"];
const METHODS = [...PROMPTS, "wallet_getCapabilities", "wallet_getCallsStatus"];
/** The client itself would try for a minute. In milliseconds. */
const RELAY_PATIENCE = 20_000;

/**
 * @param {{projectId: string, relayUrl: string, chainId: number}} settings
 * @param {(event: string, payload: unknown) => void} emit
 */
export async function start({ projectId, relayUrl, chainId }, emit) {
  const chain = `eip155:${chainId}`;
  const client = await openClient(projectId, relayUrl);

  /** The part of a session that has an account on our chain. @param {Session} session */
  const grantOf = (session) => Object.values(session.namespaces).find(({ accounts }) => accounts.some(isOurs));
  /** @param {string} account */
  const isOurs = (account) => account.startsWith(chain + ":");

  /** Sessions that were ended here, which the client keeps until the relay has taken the news. */
  const ended = new Set();
  const current = () => client.session.getAll().findLast((session) => !ended.has(session.topic) && grantOf(session));

  function accounts() {
    const session = current();
    return ((session && grantOf(session))?.accounts ?? []).filter(isOurs).map((account) => account.slice(chain.length + 1));
  }
  const announce = () => emit("accountsChanged", accounts());

  /** @param {Session} session */
  function end({ topic }) {
    ended.add(topic);
    client.disconnect({ topic, reason: { code: 6000, message: "User disconnected." } }).catch(() => {}); // it also expires
  }

  /** False from a disconnection until the next request for accounts, so that a code which was left does not connect. */
  let wanted = true;
  /** @type {ReturnType<typeof client.connect> | undefined} */
  let proposal;

  async function pair() {
    proposal ??= Promise.race([
      client.connect({ optionalNamespaces: { eip155: { chains: [chain], methods: METHODS, events: ["accountsChanged", "chainChanged"] } } }),
      /** @type {Promise<never>} */ (new Promise((_, reject) => setTimeout(reject, RELAY_PATIENCE, new Error("WalletConnect is unreachable")))),
    ]).then(({ uri, approval }) => {
      const approved = approval(); // it keeps only its latest caller waiting
      return { uri, approval: () => approved };
    });
    try {
      const { uri = "", approval } = await proposal;
      emit("handoffChanged", pairingHandoff(uri));
      if (!grantOf(await approval())) throw { code: 5100, message: "Unsupported chains." };
    } finally {
      proposal = undefined;
    }
  }

  /** Puts first the account that the wallet now uses. The session is stored, so that lasts. @param {unknown} selected */
  async function select(selected) {
    const session = current();
    const grant = session && grantOf(session);
    const address = /0x[0-9a-f]{40}$/i.exec(String(selected))?.[0];
    if (!session || !grant || !address) return;
    const first = `${chain}:${address}`;
    grant.accounts = [first, ...grant.accounts.filter((account) => account.toLowerCase() !== first.toLowerCase())];
    await client.session.update(session.topic, { namespaces: session.namespaces });
    announce();
  }

  /** @param {string} method @param {any} params */
  function forward(method, params) {
    const session = current();
    if (!session) throw { code: 4100, message: "The session has ended" };
    if (!grantOf(session)?.methods.includes(method)) throw { code: 4200, message: `${method} is not supported` };
    return client.request({ topic: session.topic, chainId: chain, request: { method, params } });
  }

  /** By session and account. An app in the background answers late, which then serves the next action. */
  const capabilities = new Map();

  /** @param {any} params */
  function askCapabilities(params) {
    const session = current();
    const declared = session?.scopedProperties?.[chain];
    if (declared) return { [params[1][0]]: declared };
    const key = session?.topic + params[0];
    if (!capabilities.has(key)) capabilities.set(key, forward("wallet_getCapabilities", params));
    return capabilities.get(key);
  }

  // This also comes after a reload, for a code that the page showed before it.
  client.on("session_connect", ({ session }) => (wanted && grantOf(session) ? announce() : end(session)));
  for (const event of /** @type {const} */ (["session_update", "session_delete", "session_expire"])) client.on(event, announce);
  client.on("session_event", ({ params: { event } }) => event.name === "accountsChanged" && select(event.data?.[0]));
  client.on("session_request_sent", ({ id, topic, request }) => {
    if (PROMPTS.includes(request.method)) emit("handoffChanged", requestHandoff(current()?.peer.metadata.name ?? "", { id, topic }));
  });
  if (current()) announce(); // the program may have given up on a slow download

  /** @param {string} method @param {any} params */
  return async (method, params) => {
    switch (method) {
      case "eth_requestAccounts":
        wanted = true;
        if (!current()) await pair();
        return accounts();
      case "eth_accounts":
        return accounts();
      case "eth_chainId":
        return chainId;
      case "wallet_disconnect":
        wanted = false;
        return client.session.getAll().forEach(end);
      case "wallet_getCapabilities":
        return askCapabilities(params);
    }
    return forward(method, params);
  };
}
