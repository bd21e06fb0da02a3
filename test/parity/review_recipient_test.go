package parity

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/swap"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

func TestEveryRecipientIsChecked(t *testing.T) {
	t.Parallel()
	e, me := newExchange(t, devchain.DemoForTest(t)), devchain.Trader
	file, actions := &e.chain.Deployment, e.actions()

	_, listed := e.newToken("LISTED", 18)
	_, unlisted := e.newToken("UNLISTED", 18)
	e.register(listed.Address)
	e.finish(me, e.openPool(listed, "1000", "0.001"))
	m, _ := e.tickerMarket("LISTED")
	e.trade(&m, tradeRequest(false, false, "0.1"))
	e.trade(&m, tradeRequest(true, false, "1"))
	staked := e.openChallenge(me, "THRONE", me)
	testkit.Check(t, e.chain.Skip(t.Context(), 31*devchain.Day))

	treasury := e.deploy(positionsArtifact, file.PoolManager) // any contract that is no token
	none := common.Address{}
	for name, field := range map[string]struct {
		intent func(to common.Address) wallet.Intent
		token  common.Address
	}{
		"token fees": {func(to common.Address) wallet.Intent { return actions.ClaimFees(listed, to) }, listed.Address},
		"ETH fees":   {func(to common.Address) wallet.Intent { return actions.ClaimFees(swap.ETH, to) }, none},
		"stakes":     {func(to common.Address) wallet.Intent { return actions.ClaimStakes([]uint64{staked}, to) }, none},
		"candidate":  {func(to common.Address) wallet.Intent { return actions.Challenge("ACORN", to) }, e.tokenOf("ACORN")},
		"registration": {func(to common.Address) wallet.Intent {
			return launch.Register(e.trader.Chain, file, unlisted.Address, to)
		}, unlisted.Address},
		"launch": {func(to common.Address) wallet.Intent {
			_, intent := e.launchIntent(launch.Form{Name: "New", Symbol: "NEW", Beneficiary: to.Hex(), Opening: launch.OpeningForm{Amount: "1e9", Price: "1e-9"}})
			return intent
		}, none},
	} {
		t.Run(name, func(t *testing.T) {
			e := newExchange(t, e.chain)
			lost := []common.Address{devchain.BurnAddress, {19: 1}, file.Swap.Router, file.Swap.Permit2, file.PoolManager, file.Hook, file.Multicall3, file.Vaults[0].Hook}
			if field.token != none {
				lost = append(lost, field.token)
			}
			for _, address := range lost {
				e.wantNoPlan(me, field.intent(address), "could never claim")
			}

			own := e.plan(me, field.intent(me))
			for address, risks := range map[common.Address][]string{
				devchain.Newcomer: {devchain.Newcomer.Hex() + " alone"},
				treasury.Address:  {"not this wallet", "is a contract."},
				e.chain.WETH:      {"not this wallet", "a token, not a wallet"},
			} {
				plan := e.plan(me, field.intent(address))
				for _, risk := range risks {
					e.wantWarning(plan, risk)
				}
				if len(plan.Warnings) != len(own.Warnings)+len(risks) {
					t.Errorf("%s warns %q, and the signer %q", address, plan.Warnings, own.Warnings)
				}
			}
		})
	}
}

func (e *exchange) tokenOf(symbol string) common.Address {
	_, ticker := e.tickerMarket(symbol)
	return ticker.Info.Token
}
