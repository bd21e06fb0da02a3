package devchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

// Uniswap's own builds, for Chain.At. Their licences keep them in node_modules.
const (
	PoolManagerArtifact = "@uniswap/v4-core/out/PoolManager.sol/PoolManager.json"
	QuoterArtifact      = "@uniswap/v4-periphery/foundry-out/V4Quoter.sol/V4Quoter.json"
	WETHArtifact        = "@uniswap/v4-periphery/foundry-out/WETH.sol/WETH.default.json"
	Permit2Artifact     = "@uniswap/v4-periphery/foundry-out/IAllowanceTransfer.sol/IAllowanceTransfer.default.json"
	RouterArtifact      = "@uniswap/universal-router/artifacts/contracts/UniversalRouter.sol/UniversalRouter.json"
)

// localNetwork differs from production wherever it can, so that a hard-coded address shows.
func localNetwork() deployment.File {
	return deployment.File{
		Version:     deployment.Version,
		ChainID:     deployment.DemoChainID,
		ChainName:   "Throne demo chain",
		PoolManager: common.HexToAddress("0x4444000000000000000000000000000000000001"),
		Multicall3:  deployment.CanonicalMulticall3,
		Swap: &deployment.Swap{
			Router:       common.HexToAddress("0x4444000000000000000000000000000000000002"),
			RouterLayout: deployment.FiveFields,
			Quoter:       common.HexToAddress("0x4444000000000000000000000000000000000003"),
			Permit2:      common.HexToAddress("0x000000000022D473030F116dDEE9F6B43aC78BA3"),
		},
	}
}

// Start runs a chain with id 31337 that holds Uniswap's contracts, Multicall3 and nothing of ours.
// It lives until Close, or until ctx ends.
func Start(ctx context.Context, anvilFlags ...string) (*Chain, error) {
	return StartAs(ctx, localNetwork(), anvilFlags...)
}

// StartAs is Start with the chain id and the Uniswap addresses of another network, for rehearsals.
func StartAs(ctx context.Context, network deployment.File, anvilFlags ...string) (*Chain, error) {
	c, err := startAnvil(ctx, network, anvilFlags...)
	if err != nil {
		return nil, err
	}
	if err := c.installUniswap(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

type routerParameters struct {
	Permit2, Weth9, V2Factory, V3Factory                              common.Address
	PairInitCodeHash, PoolInitCodeHash                                [32]byte
	V4PoolManager, V3NFTPositionManager, V4PositionManager, SpokePool common.Address
}

func (c *Chain) installUniswap(ctx context.Context) error {
	manager, swap := c.Deployment.PoolManager, c.Deployment.Swap

	multicall, err := embeddedHex(ctx, "viem/_esm/constants/contracts.js", `multicall3Bytecode = '0x([0-9a-f]+)'`)
	if err != nil {
		return err
	}
	if err := c.installCode(ctx, c.Deployment.Multicall3, multicall); err != nil {
		return err
	}
	permit2, err := embeddedHex(ctx, "@uniswap/v4-periphery/lib/permit2/test/utils/DeployPermit2.sol", `hex"([0-9a-f]+)"`)
	if err != nil {
		return err
	}
	// That copy has cached, for chain 31337, the EIP-712 domain of another address. Without the chain it computes its own.
	permit2 = bytes.Replace(permit2, common.FromHex("7a6903611b69"), common.FromHex("000003611b69"), 1)
	if err := c.SetCode(ctx, swap.Permit2, permit2); err != nil {
		return err
	}
	weth, err := c.Deploy(ctx, Operator, WETHArtifact)
	if err != nil {
		return err
	}
	c.WETH = weth.Address

	for _, contract := range []struct {
		address  common.Address
		artifact string
		argument any
	}{
		{manager, PoolManagerArtifact, common.Address{}},
		{swap.Quoter, QuoterArtifact, manager},
		{swap.Router, RouterArtifact, routerParameters{Permit2: swap.Permit2, Weth9: c.WETH, V4PoolManager: manager}},
	} {
		if _, err := c.Install(ctx, contract.address, contract.artifact, contract.argument); err != nil {
			return err
		}
	}
	return nil
}

// embeddedHex finds bytecode that a package ships inside a source file.
func embeddedHex(ctx context.Context, file, pattern string) ([]byte, error) {
	modules, err := toolchain.NodeModules(ctx, "contracts")
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(filepath.Join(modules, file))
	if err != nil {
		return nil, err
	}
	match := regexp.MustCompile(pattern).FindSubmatch(source)
	if match == nil {
		return nil, fmt.Errorf("%s no longer holds the expected bytecode", file)
	}
	return common.Hex2Bytes(string(match[1])), nil
}
