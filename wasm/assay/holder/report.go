package holder

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Report is the check of one address.
type Report struct {
	Address     common.Address `json:"address"`
	BlockNumber uint64         `json:"blockNumber,string"`
	BlockHash   common.Hash    `json:"blockHash"`
	ObservedAt  string         `json:"observedAt"`
	Class
	// Conclusive is false when the code that runs at the address could not be found.
	Conclusive bool `json:"conclusive"`
	// Incomplete lists what may be missing from the holdings.
	Incomplete []string `json:"incomplete"`

	TokensChecked int       `json:"tokensChecked"`
	Holdings      []Holding `json:"holdings"`
	// TotalUSD8 is nil unless every holding is known and has a fresh price. PricedUSD8 sums those that do.
	TotalUSD8       *amount.JSON `json:"totalUsd8"`
	PricedUSD8      amount.JSON  `json:"pricedUsd8"`
	UnpricedSymbols []string     `json:"unpricedSymbols"`

	Findings []*finding.Finding `json:"findings"`
	Withheld []*finding.Finding `json:"withheld"`
}

// Holding is a position, with what reading its balance as a share count would miss.
type Holding struct {
	*position.Position
	SharesUnaccounted *amount.JSON `json:"sharesUnaccounted"`
	MisreadPercent    string       `json:"misreadPercent,omitempty"`
}

// Check classifies an address and reads its holdings, at the latest block.
func Check(ctx context.Context, client *chain.Client, c *catalog.Catalog, address common.Address) (*Report, error) {
	held, err := reading.ReadHeld(ctx, client, c, address, 0)
	if err != nil {
		return nil, err
	}
	class, err := Classify(ctx, client, held.Head.Number, address)
	if err != nil {
		return nil, err
	}
	verifier, err := verify.For(ctx, client, held.Head, held.Sources)
	if err != nil {
		return nil, err
	}

	all := position.Gather(held, address, len(c.Assets))
	r := &Report{
		Address: address, BlockNumber: held.Head.Number, BlockHash: verifier.Block.Hash, ObservedAt: text.Timestamp(held.Head.Time),
		Class: *class, Conclusive: class.Verdict != ProxyUnresolved, Incomplete: []string{},
		TokensChecked: all.TokensChecked, Holdings: []Holding{},
		PricedUSD8: amount.JSON(all.PricedUSD8), UnpricedSymbols: append([]string{}, all.Unpriced...),
	}
	for _, p := range all.Positions {
		r.Holdings = append(r.Holdings, holding(p))
	}
	if len(all.Unread) > 0 {
		r.Incomplete = append(r.Incomplete, "the balance of "+text.Count(len(all.Unread), "token")+" could not be read")
	}
	if c.Gap != "" {
		r.Incomplete = append(r.Incomplete, c.Gap)
	}
	if len(r.Incomplete)+len(all.Unpriced) == 0 {
		r.TotalUSD8 = &r.PricedUSD8
	}

	var findings []*finding.Finding
	for _, reading := range held.Readings {
		if f := class.Finding(reading, position.Judge(reading, address, held.Head)); f != nil {
			findings = append(findings, f)
		}
	}
	r.Findings, r.Withheld = finding.Publish(ctx, verifier, findings)
	return r, ctx.Err()
}

// Finding returns the finding, if there is one, for a position of the classified contract.
func (c *Class) Finding(r *reading.Reading, p *position.Position) *finding.Finding {
	if c.Verdict != NotAware {
		return nil
	}
	return finding.OfUnawareHolder(r, p, c.Evidence)
}

func holding(p *position.Position) Holding {
	h := Holding{Position: p}
	if p.ShareEquivalents != nil {
		h.SharesUnaccounted = new(amount.JSON(rules.Distance(uint256.Int(*p.RawBalance), uint256.Int(*p.ShareEquivalents))))
		h.MisreadPercent = rules.Misread(uint256.Int(*p.UIMultiplier)).Percent()
	}
	return h
}
