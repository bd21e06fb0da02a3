// Encodes the swaps in its argument with Uniswap's SDK, and prints the input of each V4_SWAP command.
const { Actions, V4Planner } = require("@uniswap/v4-sdk");

/**
 * @typedef {object} Swap
 * @property {import("@uniswap/v4-sdk").URVersion} routerVersion
 * @property {import("@uniswap/v4-sdk").PoolKey} poolKey
 * @property {boolean} zeroForOne
 * @property {boolean} exactOut
 * @property {string} amount
 * @property {string} limit
 * @property {string} hookData
 */

/** @param {Swap} swap */
function encode({ routerVersion, poolKey, zeroForOne, exactOut, amount, limit, hookData }) {
  const amounts = exactOut ? { amountOut: amount, amountInMaximum: limit } : { amountIn: amount, amountOutMinimum: limit };
  const [input, output] = zeroForOne ? [poolKey.currency0, poolKey.currency1] : [poolKey.currency1, poolKey.currency0];
  return new V4Planner()
    .addAction(
      exactOut ? Actions.SWAP_EXACT_OUT_SINGLE : Actions.SWAP_EXACT_IN_SINGLE,
      [{ poolKey, zeroForOne, ...amounts, minHopPriceX36: 0, hookData }],
      routerVersion,
    )
    .addAction(Actions.SETTLE_ALL, [input, exactOut ? limit : amount])
    .addAction(Actions.TAKE_ALL, [output, exactOut ? amount : limit])
    .finalize();
}

console.log(JSON.stringify(JSON.parse(process.argv[2] ?? "[]").map(encode)));
