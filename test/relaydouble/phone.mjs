// WalletConnect's own client in a wallet's role. Each line of input calls one of its methods, and each line of output
// is a result or an event. Usage: node phone.mjs NODE_MODULES RELAY_URL NAME
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const [modules, relayUrl, name] = process.argv.slice(2);
const { SignClient } = createRequire(modules + "/")("@walletconnect/sign-client");

const client = await SignClient.init({
  projectId: "phone",
  relayUrl,
  telemetryEnabled: false,
  logger: "silent",
  storageOptions: { database: ":memory:" },
  signConfig: { disableRequestQueue: true },
  metadata: { name, description: name, url: "http://127.0.0.1", icons: [] },
});
client.core.verify.resolve = async () => undefined; // it would ask WalletConnect's server about the page

/** @param {string} kind @returns {(data: unknown) => void} */
const report = (kind) => (data) => console.log(JSON.stringify({ kind, data }));

for (const event of ["session_proposal", "session_request", "session_delete"]) client.on(event, report(event));
for await (const line of createInterface({ input: process.stdin })) {
  const { method, argument } = JSON.parse(line);
  client[method](argument).then(report(method), (/** @type {Error} */ error) => report("failure")(`${method}: ${error.message}`));
}
process.exit();
