package parity

import (
	"bytes"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"

	"throne/cmd/dev/toolchain"
)

// The selectors and topics of the vault that is live on chain 4663, as recorded from its dispatcher and ABI.
const (
	liveFunctions = `
		tender(uint256) 8adbb5da  burn() 44df8e70  ask() 4a896384  redeemPendingFees() cad1c059
		poolManager() dc4c90d3  perk() 861518fb  imd() dd02e154  factory() c45a0155  boundPool() 2a3c59b4
		totalFloat() 841219e5  burnOwed() b4bb044d  deferredBurn() 0b2a0b75  burnDue() 7b3e2a99  totalBurned() d89135cd
		pendingFloat() 8c11b940  floatBalance() f2c70ada  circulatingSupply() 9358928b  bookValuePerPerk() d8950ae2
		quoteTender(uint256) c31dfd5d  feeFor(uint256) ad6f49a3
		lastAsk() 78041cdb  totalAsked() 3941aab1  totalTendered() 3dc97da3  getHookPermissions() c4e833ce
		FEE_BPS() bf333f2c  POOL_FEE() dd1b9c4a  ASK_PRICE() adc66f06  ASK_REWARD() 2a6c6a43  ASK_MINIMUM() 81d2246e
		ASK_INTERVAL() 02bd3310  DEAD() 03fd2a45  INTAKE() 5d96f14a  ACTION() dbd55fb3  BODY() 64489db4
		beforeInitialize(address,K,uint160) dc98354e  afterInitialize(address,K,uint160,int24) 6fe7e6eb
		beforeSwap(address,K,S,bytes) 575e24b4  afterSwap(address,K,S,int256,bytes) b47b2fb1
		unlockCallback(bytes) 91dd7346  simulateSwap(K,S) b3066515
		beforeAddLiquidity(address,K,M,bytes) 259982e5  afterAddLiquidity(address,K,M,int256,int256,bytes) 9f063efc
		beforeRemoveLiquidity(address,K,M,bytes) 21d0ee70  afterRemoveLiquidity(address,K,M,int256,int256,bytes) 6c2bbe7e
		beforeDonate(address,K,uint256,uint256,bytes) b6a8b0fa  afterDonate(address,K,uint256,uint256,bytes) e1b4af69`
	liveEvents = `
		PoolBound(*bytes32,int24) d61c292127878aad4f29d7a3208af0936da727d0f685208dc793174bfe9d35f1
		FloatCollected(*bytes32,uint256,uint256,uint256,bool) 85e11aee57b1a04358502a73210e9880e6220da643bd5df6d387092e19fa945f
		PendingFeesRedeemed(*address,uint256) c187b4c9fb52461562cd4083adfc9047ae0314ae952462e601a18477a4fc4429
		Burned(uint256) d83c63197e8e676d80ab0122beba9a9d20f3828839e9a1d6fe81d242e9cd7e6e
		Tendered(*address,uint256,uint256) 12e48e21010125f36fb83d2af43fda2e352d424d485500d303c19a0a24dad464
		Asked(*bytes32,*address) 50cc4e65ada1d7da4fa199079796b64a52a28666531663b8d5fc56d0679edb56`
	liveErrors = `
		NotPoolManager() ae18210a  NotSelf() 29c3b7ee  HookNotImplemented() 0a85dc29  ZeroAddress() d92e233d
		NothingToRedeem() 9890af60  Simulated(int256) dd2d30bc  SimulationDidNotRevert() 056e35c4  NotFactory() 32cc7236
		WrongCurrencies() 6734a9fe  WrongFee() 9a0833b6  AlreadyBound() 682a9065  NotBoundPool() d0f28e79
		ZeroPayout() af110036  NoCirculatingSupply() e2e10992  AskTooSoon(uint256) 82d6130e
		FloatTooSmall(uint256) 864bae56  TransferFailed() 90b8ec18  Reentrancy() ab143c06`
)

var abbreviateV4 = strings.NewReplacer(
	"(address,address,uint24,int24,address)", "K", "(bool,int256,uint160)", "S", "(int24,int24,int256,bytes32)", "M")

func TestVaultKeepsTheLiveABI(t *testing.T) {
	artifact, err := toolchain.LoadArtifact(t.Context(), "PerkVaultHook")
	if err != nil {
		t.Fatal(err)
	}
	hook, err := abi.JSON(bytes.NewReader(artifact.ABI))
	if err != nil {
		t.Fatal(err)
	}
	functions, events, failures := map[string]string{}, map[string]string{}, map[string]string{}
	for _, method := range hook.Methods {
		functions[abbreviateV4.Replace(method.Sig)] = hex.EncodeToString(method.ID)
	}
	for _, event := range hook.Events {
		var fields []string
		for _, input := range event.Inputs {
			fields = append(fields, map[bool]string{true: "*"}[input.Indexed]+input.Type.String()) // a star is indexed
		}
		events[event.Name+"("+strings.Join(fields, ",")+")"] = hex.EncodeToString(event.ID[:])
	}
	for _, failure := range hook.Errors {
		failures[failure.Sig] = hex.EncodeToString(failure.ID[:4])
	}

	wantMembers(t, functions, liveFunctions, "sendBurn()", "tender(uint256,uint256,uint256)")
	wantMembers(t, events, liveEvents)
	wantMembers(t, failures, liveErrors, "ExceedsCirculatingSupply(uint256)", "PayoutTooLow(uint256,uint256)", "TenderExpired(uint256)")
}

// wantMembers checks that got holds the table's pairs of signature and hash, and beyond them only additions.
func wantMembers(t *testing.T, got map[string]string, table string, additions ...string) {
	t.Helper()
	for pair := range slices.Chunk(strings.Fields(table), 2) {
		if got[pair[0]] != pair[1] {
			t.Errorf("%s has %q, want %s", pair[0], got[pair[0]], pair[1])
		}
		delete(got, pair[0])
	}
	if added := slices.Sorted(maps.Keys(got)); !slices.Equal(added, additions) {
		t.Errorf("beyond the live vault there are %v, want %v", added, additions)
	}
}
