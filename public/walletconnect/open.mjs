// Starts WalletConnect's sign client so that it contacts its relay and nobody else.
import { Core } from "@walletconnect/core";
import { SignClient } from "@walletconnect/sign-client";

/** @param {string} projectId @param {string} relayUrl Empty for WalletConnect's own. */
export async function openClient(projectId, relayUrl) {
  const core = new Core({ projectId, relayUrl, telemetryEnabled: false, logger: "silent", customStoragePrefix: "throne" });
  // Attesting our origin takes a frame from one more host, which the content security policy bars.
  core.verify.register = async () => "";

  // The core would connect before the client listens, and so lose an approval that came while the page was unloaded.
  const { relayer } = core;
  const { transportOpen } = relayer;
  relayer.transportOpen = async () => {};
  const url = new URL(".", location.href).href;
  const metadata = { name: "Throne", description: "One token per ticker", url, icons: [url + "icon-192.png"] };
  const client = await SignClient.init({ core, metadata, logger: "silent" });
  relayer.transportOpen = transportOpen;
  relayer.transportOpen().catch(() => {}); // it goes on trying by itself
  return client;
}
