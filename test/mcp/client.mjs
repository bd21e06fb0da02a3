// Makes the calls in its argument with the official client, and prints the server's tools and each result.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/**
 * @typedef {object} Script
 * @property {string} [url] of a running server; without it, the client starts one
 * @property {import("@modelcontextprotocol/sdk/client/stdio.js").StdioServerParameters} server
 * @property {{name: string, arguments?: Record<string, unknown>}[]} calls
 */

/** @type {Script} */
const { url, server, calls } = JSON.parse(process.argv[2] ?? "");
const client = new Client({ name: "throne-test", version: "1" });
const HTTPTransport = url?.endsWith("/sse") ? SSEClientTransport : StreamableHTTPClientTransport;
await client.connect(url ? new HTTPTransport(new URL(url)) : new StdioClientTransport(server));
try {
  const { tools } = await client.listTools();
  const results = [];
  for (const call of calls) results.push(await client.callTool(call));
  console.log(JSON.stringify({ tools, results }));
} finally {
  await client.close();
}
