package main

import (
	"math/big"
	"os"
	"reflect"
	"regexp"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

func TestDeployThroneFromDryRunThroughAnInterruption(t *testing.T) {
	r := rehearse(t)
	before, wallet := r.read(), r.keystore()

	r.deploy("--sender "+r.payer.Hex(), "Chain 4663", "MIN_REIGN 604800", "to deploy", "dry run")
	r.wantSent(0)
	if _, err := os.Stat(r.path("records")); err == nil || !reflect.DeepEqual(r.read(), before) {
		t.Fatal("the dry run wrote something")
	}

	r.interrupt("--broadcast"+wallet, 1)
	if !reflect.DeepEqual(r.read(), before) {
		t.Fatal("half a deployment was entered in the file")
	}
	r.refuse("--broadcast --min-reign 1d"+wallet, "an interrupted run already deployed another")
	r.deploy("--broadcast"+wallet, "already there", "to deploy", "Deployed.")
	r.wantSent(5)
	if r.estimated.Load() < 5 {
		t.Error("the node was not asked for gas limits, and only it knows the cost of data on Ethereum")
	}

	file := r.read()
	if got := view[uint64](r, r.at("ThroneRegistry", file.Registry), "MIN_REIGN"); got != 7*devchain.Day {
		t.Errorf("MIN_REIGN is %d", got)
	}
	if !reflect.DeepEqual(file.Vaults, before.Vaults) || !reflect.DeepEqual(file.RPCURLs, before.RPCURLs) {
		t.Error("the file lost what it held")
	}

	r.deploy("--broadcast"+wallet, "Nothing is left to send")
	r.wantSent(5)
	r.refuse("--broadcast --demo"+wallet, "already names another registry")
	if !reflect.DeepEqual(r.read(), file) {
		t.Error("a repeated run changed the file")
	}
}

func TestDeployDemoLaunchesTHRONEWithTheRegistry(t *testing.T) {
	r := rehearse(t)
	args := "--demo --broadcast" + r.keystore()
	r.interrupt(args, 1)
	launchBlock, _, err := r.chain.Head(t.Context())
	testkit.Check(t, err)
	r.deploy(args)
	r.wantSent(5)

	file := r.read()
	registry := r.at("ThroneRegistry", file.Registry)
	var logs []devchain.Log
	testkit.Check(t, r.chain.RPC(t.Context(), &logs, "eth_getLogs", map[string]any{
		"address": file.Registry, "fromBlock": "0x0", "toBlock": hexutil.Uint64(launchBlock),
		"topics": []common.Hash{registry.ABI.Events["TickerRegistered"].ID},
	}))
	holder := view[common.Address](r, registry, "beneficiary", devchain.Ticker("THRONE"))
	if len(logs) != 1 || holder != r.payer || view[uint64](r, registry, "MIN_REIGN") != 0 {
		t.Errorf("the first transaction registered %d tickers, and %s holds THRONE", len(logs), holder)
	}

	r.chain.Deployment = file
	throne, err := r.chain.Throne(t.Context())
	testkit.Check(t, err)
	r.chain.Deployment.Swap.RouterLayout = deployment.FiveFields // the router that npm has
	testkit.Check(t, throne.Buy(t.Context(), devchain.Trader, "THRONE", devchain.Ether("1")))
	token, err := throne.Token(t.Context(), "THRONE")
	testkit.Check(t, err)
	if view[*big.Int](r, r.at("CrownHook", file.Hook), "crownPaid", devchain.Ticker("THRONE"), token).Sign() == 0 {
		t.Error("a swap paid the throne nothing")
	}

	r.wantReproduced("ThroneToken", token)
	r.wantVerifiable("throne", "ThroneGenesis", "ThroneRegistry", "CrownHook", "ThroneLauncher", "ThroneLens",
		"Profiles", "CoalitionFactory", "Coalition", "LaunchAndBuy")
}

func TestDeployCommunityAddsToAThroneWithoutIt(t *testing.T) {
	r := rehearse(t)
	wallet := " --broadcast" + r.keystore()
	r.refuse("community"+wallet, "names no Throne to add to")

	// The first two transactions are the Throne alone, and a dry run says where they went.
	r.interrupt(wallet, 2)
	plan := testkit.Must(r.run(t.Context(), "--sender "+r.payer.Hex()))(t)
	planned := func(name string) common.Address {
		return common.HexToAddress(regexp.MustCompile(name + ` +(0x\w+)`).FindStringSubmatch(plan)[1])
	}
	before := r.read()
	before.Registry, before.Hook = planned("ThroneRegistry"), planned("CrownHook")
	before.Launcher, before.Lens = planned("ThroneLauncher"), planned("ThroneLens")
	r.write(before)

	r.deploy("community"+wallet, "LAUNCHER "+before.Launcher.Hex(), "Deployed.")
	r.wantSent(5)
	file := r.read()
	factory := r.at("CoalitionFactory", file.CoalitionFactory)
	if file.Registry != before.Registry || view[common.Address](r, factory, "HOOK") != before.Hook ||
		view[common.Address](r, factory, "PROFILES") != r.at("Profiles", file.Profiles).Address ||
		view[common.Address](r, r.at("LaunchAndBuy", file.LaunchAndBuy), "LAUNCHER") != before.Launcher {
		t.Errorf("the add-ons are not this Throne's: %+v", file)
	}

	file.CoalitionFactory = devchain.Heir
	r.write(file)
	r.refuse("community"+wallet, "already names another coalitionFactory")
}

func TestDeployVaultThroughAnInterruption(t *testing.T) {
	r := rehearse(t)
	live, wallet := r.read().Vaults[0], r.keystore()
	args := "vault --broadcast --distributor " + devchain.Heir.Hex() + wallet
	r.refuse(args, "IMD has no code on this chain")
	_, err := r.chain.Install(t.Context(), live.IMD, "IMDStandIn", devchain.Operator)
	testkit.Check(t, err)

	r.interrupt(args, 2)
	r.deploy(args, "already there")
	r.wantSent(3)
	launchBlock, _, err := r.chain.Head(t.Context())
	testkit.Check(t, err)

	vaults := r.read().Vaults
	if ours := vaults[0]; len(vaults) < 2 || vaults[1] != live || ours.IMD != live.IMD || ours.DeployBlock != launchBlock {
		t.Fatalf("after a launch in block %d the vaults are %+v", launchBlock, vaults)
	}
	r.at("PerkVaultHook", vaults[0].Hook)
	if got := view[*big.Int](r, r.at("PerkToken", vaults[0].PERK), "balanceOf", devchain.Heir); got.Cmp(devchain.Ether("100000000")) != 0 {
		t.Errorf("the distributor has %s", got)
	}
	r.refuse("vault --sender "+devchain.Heir.Hex(), "already names another vault of ours")
	r.wantVerifiable("vault", "PerkLauncher", "PerkToken", "PerkVaultHook")
}

func TestDeployGuard(t *testing.T) {
	r := rehearse(t)
	wallet := r.keystore()
	r.refuse("guard --broadcast --sender "+devchain.Heir.Hex()+wallet, "the wallet's address is "+r.payer.Hex())
	r.deploy("guard --broadcast --public-rpc-url " + r.chain.URL + wallet)
	r.wantSent(1)
	file := r.read()
	if !reflect.DeepEqual(file.RPCURLs, []string{r.chain.URL}) {
		t.Errorf("visitors are sent to %v", file.RPCURLs)
	}
	r.at("AssayGuard", file.Assay.Guard)
	r.wantVerifiable("guard", "AssayGuard")
}

func TestDeployRefusals(t *testing.T) {
	r := rehearse(t)
	wallet, dry := r.keystore(), " --sender "+r.payer.Hex()
	testkit.Check(t, os.WriteFile(r.path("wrong"), []byte("wrong"), 0o600))
	for args, want := range map[string]string{
		"":                                  "choose a wallet",
		"--broadcast" + dry:                 "choose a wallet",
		"--private-key 0x01":                "unknown flag",
		"--ledger --trezor":                 "choose one of",
		"--ledger --password-file p":        "needs --account or --keystore",
		"--account a --hd-path m/1":         "needs --ledger or --trezor",
		"--sender 0x12":                     "--sender: ",
		"--min-reign 1.5d" + dry:            "give a whole span",
		"--demo --min-reign 1d" + dry:       "none of the others can be",
		"--public-rpc-url node" + dry:       "--public-rpc-url: ",
		"vault --distributor someone" + dry: "--distributor: ",
		"valut" + dry:                       `unknown command "valut"`,

		"--keystore " + r.path("keystore") + " --password-file " + r.path("wrong"): "cannot open the wallet",
	} {
		r.refuse(args, want)
	}

	testkit.Check(t, r.chain.SetBalance(t.Context(), r.payer, big.NewInt(1)))
	r.refuse("guard --broadcast"+wallet, "cannot pay for this")

	r.dropForge.Store(true)
	r.refuse(dry, r.node.URL)

	testkit.Check(t, r.chain.SetCode(t.Context(), r.read().PoolManager, nil))
	r.refuse(dry, "the PoolManager, 0x8366a39CC670B4001A1121B8F6A443A643e40951, has no code")

	testkit.Check(t, r.chain.RPC(t.Context(), nil, "anvil_setChainId", 46630))
	r.refuse(dry, "the RPC node is on chain 46630, but the deployment file is for chain 4663")

	r.node.Close()
	r.refuse(dry, "the RPC node did not answer eth_chainId")
}

func TestParseReign(t *testing.T) {
	for text, want := range map[string]uint32{"0": 0, "604800": 604800, "7d": 604800, " 7 Days ": 604800, "36h": 129600, "90m": 5400} {
		if got, err := parseReign(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "d", "-1", "1.5d", "1d12h", "1w", "4294967296", "49711d"} {
		if got, err := parseReign(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}
