// The links and the image that lead from this page to a wallet app.
import { renderSVG } from "uqr";

/** In the order in which they are offered. */
const APPS = [
  { name: "Robinhood Wallet", scheme: "robinhood-wallet://", calledItself: /robinhood/i },
  { name: "MetaMask", scheme: "metamask://", calledItself: /metamask/i },
];

/** A wallet.Handoff that pairs. @param {string} uri */
export function pairingHandoff(uri) {
  const links = APPS.map(({ name, scheme }) => ({ name, url: `${scheme}wc?uri=${encodeURIComponent(uri)}` }));
  const qr = "data:image/svg+xml," + encodeURIComponent(renderSVG(uri, { border: 4 }));
  return { uri, qr, links: [...links, { name: "Another wallet", url: uri }] };
}

/**
 * A wallet.Handoff that brings up a request. It never links to an address that the wallet supplied.
 * @param {string} walletName
 * @param {{id: number, topic: string}} request
 */
export function requestHandoff(walletName, { id, topic }) {
  const app = APPS.find(({ calledItself }) => calledItself.test(walletName));
  return { app: app && { name: app.name, url: `${app.scheme}wc?requestId=${id}&sessionTopic=${topic}` } };
}
