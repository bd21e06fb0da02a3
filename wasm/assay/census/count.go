package census

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

// Count classifies the contracts of the roll that hold something at a board's block. progress counts contracts.
func (roll Roll) Count(ctx context.Context, client *chain.Client, c *catalog.Catalog, block chain.Header, progress catalog.Progress) (*sweep.Integrators, error) {
	t := tally{
		Integrators: &sweep.Integrators{TokensScanned: len(roll.tokens), FromBlock: block.Number, ByVerdict: map[string]int{}, Incomplete: roll.incomplete},
		client:      client, catalog: c, verifier: verify.Verifier{Client: client, Block: block},
		positions: map[*finding.Finding]*position.Position{},
	}
	if len(roll.tokens) > 0 {
		t.FromBlock = slices.MaxFunc(roll.tokens, func(a, b seen) int { return cmp.Compare(a.From, b.From) }).From
	}
	held, err := t.holdings(ctx, roll)
	if err != nil {
		return nil, err
	}
	for i, contract := range slices.SortedFunc(maps.Keys(held), common.Address.Cmp) {
		// The error may name the contract, so it is only counted.
		if t.examine(ctx, contract, held[contract]) != nil {
			t.Incomplete++
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(uint64(i+1), uint64(len(held)))
		}
	}
	t.publish(ctx)
	return t.Integrators, ctx.Err()
}

type tally struct {
	*sweep.Integrators
	client    *chain.Client
	catalog   *catalog.Catalog
	verifier  verify.Verifier
	positions map[*finding.Finding]*position.Position
}

// holdings returns the assets of which each contract has some, or may have.
func (t *tally) holdings(ctx context.Context, roll Roll) (map[common.Address][]catalog.Asset, error) {
	b := chain.Batch{Block: t.verifier.Block.Number}
	var balances []chain.Result[uint256.Int]
	for _, s := range roll.tokens {
		for _, contract := range s.Contracts {
			balances = append(balances, chain.Add(&b, stock.At(s.Token).BalanceOf(contract)))
		}
	}
	if _, err := t.client.Read(ctx, &b); err != nil {
		return nil, err
	}
	t.verifier.Sources = b.Endpoints()

	held := map[common.Address][]catalog.Asset{}
	for _, s := range roll.tokens {
		asset, _ := t.catalog.ByAddress(s.Token)
		for _, contract := range s.Contracts {
			if balance, err := balances[0].Get(); err != nil || !balance.IsZero() {
				held[contract] = append(held[contract], asset)
			}
			balances = balances[1:]
		}
	}
	return held, nil
}

func (t *tally) examine(ctx context.Context, contract common.Address, assets []catalog.Asset) error {
	block := t.verifier.Block.Number
	class, err := holder.Classify(ctx, t.client, block, contract)
	if err != nil || class.Verdict == holder.EOA {
		return err
	}
	t.Contracts++
	t.ByVerdict[string(class.Verdict)]++
	if class.Verdict == holder.ProxyUnresolved {
		return errors.New(class.Interpretation)
	}
	if class.Verdict != holder.NotAware {
		return nil
	}
	snapshot, err := reading.Read(ctx, t.client, t.catalog, reading.Query{Assets: assets, Holder: &contract, Block: block})
	for _, r := range snapshot.Readings {
		p := position.Judge(r, contract, snapshot.Head)
		if f := class.Finding(r, p); f != nil {
			t.positions[f] = p
		} else if p.Confidence == position.Refuse {
			err = errors.New(string(*p.RefusalReason))
		}
	}
	return err
}

func (t *tally) publish(ctx context.Context) {
	published, withheld := finding.Publish(ctx, t.verifier, slices.Collect(maps.Keys(t.positions)))
	t.Findings, t.Withheld, t.Unpriced = len(published), len(withheld), len(published)
	for _, f := range published {
		if p := t.positions[f]; p.ValueConfidence == position.High {
			if sum, err := amount.Add(uint256.Int(t.PricedUSD8), uint256.Int(*p.ValueUSD8)); err == nil {
				t.PricedUSD8 = amount.JSON(sum)
				t.Unpriced--
			}
		}
	}
}
