package action

import (
	"context"

	"throne/wasm/swap"
	"throne/wasm/vault"
	"throne/wasm/wallet"
)

var (
	vaultParam  = Param{"vault", "HOOK", "the address of one of the deployment's vaults; the first by default", Optional}
	tenderParam = Param{"amount", "PERK_AMOUNT", "the PERK to give up for good, in whole units", Positional}
)

var vaultActions = []Action{
	{"vault tender", "Give up PERK for its share of the float, with the approval that it needs", []string{"1000000"}, []Param{tenderParam, vaultParam}, tender},
	{"vault buy", "Buy PERK with IMD", []string{"5"}, tradeParams(vaultParam, "IMD_AMOUNT", "the IMD to pay, in whole units"), tradePERK(false)},
	{"vault sell", "Sell PERK for IMD", []string{"1000000"}, tradeParams(vaultParam, "PERK_AMOUNT", "the PERK to sell, in whole units"), tradePERK(true)},
	upkeep("vault redeem", "Move the pending fees into the vault; anyone may", (*vault.Planner).Redeem),
	upkeep("vault collect", "Collect the pool's fees for the vault; anyone may", (*vault.Planner).Collect),
	upkeep("vault burn", "Send the burn that is due; anyone may", (*vault.Planner).Burn),
	upkeep("vault ask", "Have the float pay for the weekly question, for a reward", (*vault.Planner).Ask),
}

func (r *Request) vault() (*vault.Planner, error) {
	v, err := vault.Find(r.Deployment, r.text(vaultParam))
	return &vault.Planner{Vault: v, Chain: r.Chain}, err
}

func upkeep(name, summary string, intent func(*vault.Planner) wallet.Intent) Action {
	return Action{name, summary, []string{""}, []Param{vaultParam}, func(_ context.Context, r *Request) ([]wallet.Intent, error) {
		planner, err := r.vault()
		if err != nil {
			return nil, err
		}
		return one(intent(planner))
	}}
}

func tender(_ context.Context, r *Request) ([]wallet.Intent, error) {
	planner, err := r.vault()
	if err != nil {
		return nil, err
	}
	perk, err := swap.Asset{Address: planner.Vault.PERK, Symbol: "PERK", Decimals: vault.Decimals}.Parse(r.text(tenderParam))
	if err != nil {
		return nil, r.blame(tenderParam, err)
	}
	return one(planner.Tender(perk))
}

func tradePERK(sell bool) func(context.Context, *Request) ([]wallet.Intent, error) {
	return func(ctx context.Context, r *Request) ([]wallet.Intent, error) {
		planner, err := r.vault()
		if err != nil {
			return nil, err
		}
		snapshot, err := planner.Vault.Read(ctx, r.Chain, r.From)
		if err != nil {
			return nil, err
		}
		return r.trade(&snapshot.Market, sell)
	}
}
