// Calls the AgentKit provider's actions as AgentKit would, and prints each result. AgentKit itself is too large to install here.
import { z } from "zod/v3";
import { assayActionProvider } from "../../cmd/throne/agentkit/assay-provider.mjs";

/** @type {{command: string, deployment: string, calls: {name: string, arguments: unknown}[]}} */
const { calls, ...options } = JSON.parse(process.argv[2] ?? "");
const actions = assayActionProvider(z, options).getActions();
const results = [];
for (const call of calls) {
  const action = actions.find(({ name }) => name === call.name);
  results.push(await action?.invoke(action.schema.parse(call.arguments)));
}
console.log(JSON.stringify(results));
