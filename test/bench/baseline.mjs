// The ticker page on the usual stack, cut to the least that shows the same figures: no styles, forms or router.
// It reads the same lens in one call. DEPLOYMENT and LENS_ABI are set by the bundler.
/* global document, location, DEPLOYMENT, LENS_ABI */
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import { defineChain, formatEther, formatUnits, zeroAddress } from "viem";
import { createConfig, http, useConnect, useConnection, useConnectors, useReadContract, WagmiProvider } from "wagmi";

const chain = defineChain({
  id: DEPLOYMENT.chainId,
  name: DEPLOYMENT.chainName,
  nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
  rpcUrls: { default: { http: DEPLOYMENT.rpcUrls } },
  contracts: { multicall3: { address: DEPLOYMENT.multicall3 } },
});
const config = createConfig({ chains: [chain], transports: { [chain.id]: http() } });

/** @param {bigint} wei */
const eth = (wei) => `${formatEther(wei)} ETH`;
/** @param {bigint} seconds */
const date = (seconds) => new Date(Number(seconds) * 1000).toUTCString();

/** @param {{rows: Record<string, string>}} props */
function Facts({ rows }) {
  return h("dl", null, ...Object.entries(rows).flatMap(([label, value]) => [h("dt", null, label), h("dd", null, value)]));
}

/** @param {{page: any}} props A TickerPage of the lens. */
function Figures({ page }) {
  const { info, token, pool, ethFees, tokenFees } = page;
  /** @param {bigint} wei @param {bigint} units */
  const both = (wei, units) => `${eth(wei)}, ${formatUnits(units, token.decimals)} ${info.symbol}`;
  const summary = {
    Name: token.name,
    Holder: info.holder,
    "Fees accrued": both(ethFees.accrued, tokenFees.accrued),
    "Fees claimed": both(ethFees.accrued - ethFees.unclaimed, tokenFees.accrued - tokenFees.unclaimed),
    Supply: formatUnits(token.totalSupply, token.decimals),
    Cut: `${pool.cutBps / 100}%`,
    Token: info.token,
    Pool: pool.id,
  };
  const challenges = page.challenges.map((/** @type {any} */ { info }) => ({
    Candidate: info.candidate,
    Deadline: date(info.deadline),
    Stakes: `${eth(info.challengerStake)} against ${eth(info.reigningStake)}`,
  }));
  const reigns = page.reigns.map((/** @type {any} */ row) => ({
    Holder: row.reign.controller,
    Since: date(row.reign.from),
    Earned: both(row.earnedEth, row.earnedToken),
  }));
  return [
    ...[summary, ...challenges, ...reigns].map((rows, key) => h(Facts, { rows, key })),
    h("p", { key: "feed", className: "feed", "data-state": "live" }, `Read at block ${page.context.l2Block}`),
  ];
}

function Ticker() {
  const symbol = location.hash.slice("#/t/".length);
  const { address } = useConnection();
  const [connector] = useConnectors();
  const { mutate: connect } = useConnect();
  const { data, error } = useReadContract({
    abi: LENS_ABI,
    address: DEPLOYMENT.lens,
    functionName: "tickerPage",
    args: [symbol, address ?? zeroAddress, 10n],
  });
  return h(
    "main",
    null,
    h("h1", null, `$${symbol}`),
    h("button", { onClick: () => connect({ connector }) }, address ?? "Connect"),
    data ? h(Figures, { page: data }) : h("p", null, error?.message ?? "Loading…"),
  );
}

createRoot(document.getElementById("root")).render(
  h(WagmiProvider, { config }, h(QueryClientProvider, { client: new QueryClient() }, h(Ticker))),
);
