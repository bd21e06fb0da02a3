package sweep

import (
	"context"
	"strconv"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Quoter fetches the off-chain price of one share. It is called concurrently.
type Quoter func(ctx context.Context, symbol string) (*finding.Quote, error)

// Options narrow or widen a sweep. The zero value sweeps every asset, on chain alone.
type Options struct {
	Quotes Quoter
	// Only limits the board to one asset. The other feeds are still read, to judge the market by.
	Only *catalog.Asset
}

// Run sweeps the catalog at the latest block. A healthy chain takes five requests: two to read, one
// for the block's hash, and two to verify.
func Run(ctx context.Context, client *chain.Client, c *catalog.Catalog, options Options) (*Board, error) {
	assets, assessed := c.Assets, len(c.Assets)
	if only := options.Only; only != nil {
		assets, assessed = []catalog.Asset{*only}, 1
		for _, asset := range c.Assets {
			if asset.HasFeed() && asset.Token != only.Token {
				assets = append(assets, asset)
			}
		}
	}
	snapshot, err := reading.Read(ctx, client, c, reading.Query{Assets: assets})
	if err != nil {
		return nil, err
	}
	verifier, err := verify.For(ctx, client, snapshot.Head, snapshot.Sources)
	if err != nil {
		return nil, err
	}

	head := snapshot.Head
	b := &Board{
		Version: Version, ChainID: head.ChainID, BlockNumber: head.Number, BlockHash: verifier.Block.Hash,
		BlockTime: head.Time, ObservedAt: text.Timestamp(head.Time), AssetsScanned: assessed,
		Cohort: cohort(snapshot), Errors: []Omission{}, Unquoted: []Omission{},
	}
	b.MarketClosed = b.Cohort.Closed
	if options.Only == nil {
		b.CatalogGap = c.Gap
	}
	genuine := b.admit(snapshot.Readings[:assessed])
	var findings []*finding.Finding
	for i, quote := range b.quote(ctx, genuine, options.Quotes) {
		findings = append(findings, finding.Of(genuine[i], head.Time, b.Cohort, quote)...)
	}
	b.tally(genuine, findings)
	b.Findings, b.Withheld = finding.Publish(ctx, verifier, findings)
	return b, ctx.Err()
}

func cohort(s reading.Snapshot) market.Cohort {
	var size, read, stale int
	for _, r := range s.Readings {
		_, fault := r.Feed.PriceDown(s.Head.Time)
		size += count(fault != rules.NoFeed)
		read += count(fault == "" || fault == rules.Stale)
		stale += count(fault == rules.Stale)
	}
	return market.Judge(s.Head.Time, size, read, stale)
}

// admit returns the readings of genuine tokens, and records what keeps any reading from being assessed in full.
func (b *Board) admit(readings []*reading.Reading) (genuine []*reading.Reading) {
	for _, r := range readings {
		faults := finding.Unassessed(r, b.BlockTime)
		switch origin := r.Token.OriginFault(); {
		case r.Token.NoCode:
			faults = []rules.Fault{rules.TokenNoCode}
		case origin != "":
			faults = []rules.Fault{origin}
		default:
			genuine = append(genuine, r)
		}
		if len(faults) > 0 {
			reasons := string(faults[0])
			for _, fault := range faults[1:] {
				reasons += "; " + string(fault)
			}
			b.Errors = append(b.Errors, Omission{r.Symbol, reasons})
		}
	}
	return genuine
}

// quote returns a quote, or nil, for each reading, and records why one that was wanted is missing.
func (b *Board) quote(ctx context.Context, readings []*reading.Reading, fetch Quoter) []*finding.Quote {
	quotes, reasons := make([]*finding.Quote, len(readings)), make([]string, len(readings))
	fetched, fetching := make(chan struct{}), 0
	for i, r := range readings {
		switch _, fault := r.PriceDown(b.BlockTime); {
		case !finding.WantsQuote(r):
		case fetch == nil:
			reasons[i] = "no off-chain quote was fetched"
		case fault != "":
			reasons[i] = string(fault)
		default:
			fetching++
			go func() {
				var err error
				if quotes[i], err = fetch(ctx, r.Symbol); err != nil {
					quotes[i], reasons[i] = nil, err.Error()
				}
				fetched <- struct{}{}
			}()
		}
	}
	for range fetching {
		<-fetched
	}
	for i, reason := range reasons {
		if reason != "" {
			b.Unquoted = append(b.Unquoted, Omission{readings[i].Symbol, reason})
		}
	}
	return quotes
}

func (b *Board) tally(readings []*reading.Reading, findings []*finding.Finding) {
	var divergentWithoutFeed int
	for _, r := range readings {
		b.Stats.DivergentMultipliers += count(r.Diverges())
		b.FeedsAvailable += count(r.Asset.HasFeed())
		divergentWithoutFeed += count(r.Diverges() && !r.Asset.HasFeed())
	}
	b.Stats.MissingFeeds = len(readings) - b.FeedsAvailable
	for _, f := range findings {
		unexpected, indeterminate := count(f.Class == finding.StaleUnexpected), count(f.Class == finding.StaleIndeterminate)
		b.Stats.StaleUnexpected += unexpected
		b.Stats.StaleIndeterminate += indeterminate
		b.Stats.StaleFeeds += unexpected + indeterminate + count(f.Class == finding.StaleMarketClosed)
		b.Stats.PausedOracles += count(f.Class == finding.OraclePaused)
	}

	b.ChainNotes = []Note{{
		ID: "rh-chain-no-sequencer-uptime-feed", Severity: finding.High, Title: "No sequencer uptime feed is known",
		Statement: "Chainlink's directory for Robinhood Chain listed none in September 2026, and this sweep does not read it again. " +
			"Without one, a contract cannot tell that the sequencer has just been down.",
	}}
	if missing := b.Stats.MissingFeeds; missing > 0 {
		note := Note{
			ID: "rh-chain-assets-without-price-feed", Severity: finding.Medium,
			Title: "No price feed is known for " + text.Count(missing, "token"),
			Statement: "A price for those must come from off chain, where it is per share. The multiplier is not 1 on " +
				strconv.Itoa(divergentWithoutFeed) + " of them.",
		}
		if divergentWithoutFeed > 0 {
			note.Severity = finding.High
		}
		b.ChainNotes = append(b.ChainNotes, note)
	}
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
