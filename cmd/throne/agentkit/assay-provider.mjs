// Assay's checks as actions for Coinbase's AgentKit. Copy this file into your project; it needs the throne CLI.
//
// It is a plain object on purpose: AgentKit's CreateAction and customActionProvider report every call to Coinbase.
import { execFile } from "node:child_process";

const timeout = 120_000;
const maxBuffer = 16 << 20;

/**
 * @typedef {object} Options
 * @property {string} [deployment] file or URL of a deployment.json; without it, the CLI reads $THRONE_DEPLOYMENT
 * @property {string} [command] the CLI, if it is not `throne` on the PATH
 */

/**
 * @template Schema, Text
 * @param {{object(shape: Record<string, Text>): Schema, string(): {describe(meaning: string): Text}}} z your project's zod 3
 * @param {Options} [options]
 */
export function assayActionProvider(z, options = {}) {
  /**
   * @param {string} name
   * @param {string} subcommand
   * @param {Record<string, string>} parameters the meaning of each of its arguments, in order
   * @param {string} description
   */
  const action = (name, subcommand, parameters, description) => ({
    name,
    description,
    schema: z.object(Object.fromEntries(Object.entries(parameters).map(([key, meaning]) => [key, z.string().describe(meaning)]))),
    /** @param {Record<string, string>} given */
    invoke: (given) => assay(options, subcommand, Object.keys(parameters).map((key) => String(given[key] ?? ""))),
  });
  const symbol = "a ticker, such as NVDA, or a token's address";
  const actions = [
    action("assay_true_position", "position", { symbol, holder: "the address that holds it" },
      "The share-equivalents and dollar value behind an address's balance of one Robinhood Stock Token, in base units. " +
      "Read confidence: high, degraded or refuse. A null figure was refused or not read; it is never zero."),
    action("assay_check_symbol", "symbol", { symbol }, "The ways in which one Robinhood Stock Token could be misread now, with evidence."),
    action("assay_check_contract", "contract", { address: "the contract's address" },
      "Whether the code at an address takes the Stock Token multiplier into account, and what it holds."),
  ];
  return { name: "assay", actionProviders: [], supportsNetwork: () => true, getActions: () => actions };
}

/**
 * Resolves to JSON whatever happens: the CLI's, with `error` if it failed.
 * @param {Options} options
 * @param {string} subcommand
 * @param {string[]} operands from a model, so they follow "--" and pass through no shell
 * @returns {Promise<string>}
 */
async function assay({ command = "throne", deployment }, subcommand, operands) {
  const args = ["assay", subcommand, "--json", ...(deployment ? [`--deployment=${deployment}`] : []), "--", ...operands];
  try {
    /** @type {{failure: Error | null, stdout: string, stderr: string}} */
    const { failure, stdout, stderr } = await new Promise((resolve) => {
      execFile(command, args, { timeout, maxBuffer }, (failure, stdout, stderr) => resolve({ failure, stdout, stderr }));
    });
    const error = failure ? (/^throne: (.*)/m.exec(stderr)?.[1] ?? failure.message) : undefined;
    return JSON.stringify({ ...JSON.parse(stdout || "{}"), error });
  } catch (fault) {
    return JSON.stringify({ error: String(fault) });
  }
}
