package reading

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/assay/bind/access"
	"throne/wasm/assay/bind/factory"
	"throne/wasm/assay/bind/feed"
	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/rules"
	"throne/wasm/chain"
)

// chunkSize lets one eth_call carry the first round for some 250 tokens, in well under 10 million gas.
const chunkSize = 1200

// Query says what to read.
type Query struct {
	Assets []catalog.Asset
	Holder *common.Address // nil reads the tokens alone
	Block  uint64          // zero means the latest
}

// Snapshot is readings that share a block.
type Snapshot struct {
	Head     chain.Head
	Sources  []string // the URLs that answered, in order; empty for the wallet
	Readings []*Reading
}

// Read takes two requests: the second asks what depends on the first's answers.
func Read(ctx context.Context, client *chain.Client, c *catalog.Catalog, q Query) (Snapshot, error) {
	return Through(ctx, client, c, q)
}

// Through is Read for any reader, such as one that records or replays.
func Through(ctx context.Context, source chain.Reader, c *catalog.Catalog, q Query) (Snapshot, error) {
	s := Snapshot{Head: chain.Head{Number: q.Block}}
	for _, asset := range q.Assets {
		s.Readings = append(s.Readings, &Reading{Asset: asset})
	}
	for _, ask := range []round{askFirst, askSecond} {
		b := chain.Batch{Block: s.Head.Number, ChunkSize: chunkSize}
		starts := []int{0}
		for _, r := range s.Readings {
			ask(&b, c, r, q.Holder)
			starts = append(starts, b.Len())
		}
		if b.Len() == 0 && s.Head.ChainID != 0 {
			break
		}
		var err error
		if s.Head, err = source.Read(ctx, &b); err != nil {
			return Snapshot{}, err
		}
		s.Sources = append(s.Sources, b.Endpoints()...)
		cited := b.Citations()
		for i, r := range s.Readings {
			s.Readings[i] = Decode(c, r.Asset, q.Holder, append(r.Citations, cited[starts[i]:starts[i+1]]...))
		}
	}
	s.markAbsent(ctx, source)
	return s, nil
}

type round func(b *chain.Batch, c *catalog.Catalog, r *Reading, holder *common.Address)

func askFirst(b *chain.Batch, c *catalog.Catalog, r *Reading, holder *common.Address) {
	token := stock.At(r.Asset.Token)
	if holder != nil {
		chain.Add(b, token.BalanceOf(*holder))
		chain.Add(b, token.Decimals())
		chain.Add(b, token.Paused())
		if c.AccessRegistry != (common.Address{}) {
			chain.Add(b, access.At(c.AccessRegistry).IsBlocked(*holder))
		}
	}
	chain.Add(b, token.UiMultiplier())
	chain.Add(b, token.NewUIMultiplier())
	chain.Add(b, token.OraclePaused())
	chain.Add(b, token.Uid())
	if r.Asset.HasFeed() {
		prices := feed.At(r.Asset.Feed)
		chain.Add(b, prices.LatestRoundData())
		chain.Add(b, prices.Decimals())
		chain.Add(b, prices.Description())
	}
}

func askSecond(b *chain.Batch, c *catalog.Catalog, r *Reading, holder *common.Address) {
	token := stock.At(r.Asset.Token)
	if r.Token.UID != nil {
		chain.Add(b, factory.At(c.Factory).TokenAddress(*r.Token.UID))
	}
	if r.Asset.Unlisted {
		chain.Add(b, token.Symbol())
	}
	if r.Token.ScheduleFault() == rules.ScheduledUndated {
		chain.Add(b, token.EffectiveAt())
	}
	if holder == nil && r.Diverges() {
		chain.Add(b, token.TotalSupply())
		chain.Add(b, token.Decimals())
	}
}

// markAbsent tells a contract that is missing from one that is broken. It costs a request only when
// something is amiss, and its failure costs only the more precise reason. A replay has no node to ask.
func (s *Snapshot) markAbsent(ctx context.Context, source chain.Reader) {
	if recorder, ok := source.(*chain.Recorder); ok {
		source = recorder.Source
	}
	client, ok := source.(*chain.Client)
	if !ok {
		return
	}
	var silent []common.Address
	var marks []func()
	for _, r := range s.Readings {
		if r.Token.OriginFault() != "" { // a precompile has no code, yet answers
			silent = append(silent, r.Asset.Token)
			marks = append(marks, func() { r.Token, r.Balance = rules.Token{Address: r.Asset.Token, NoCode: true}, nil })
		}
		if r.Asset.HasFeed() && r.Feed.Round == nil {
			silent = append(silent, r.Asset.Feed)
			marks = append(marks, func() { r.Feed.NoCode = true })
		}
	}
	hashes, _ := client.CodeHashes(ctx, s.Head.Number, silent...)
	for i, hash := range hashes {
		if hash == (common.Hash{}) {
			marks[i]()
		}
	}
}

// ReadHeld reads the assets of which the holder has some, or whose balance could not be read, in three requests.
func ReadHeld(ctx context.Context, client *chain.Client, c *catalog.Catalog, holder common.Address, block uint64) (Snapshot, error) {
	return HeldThrough(ctx, client, c, holder, block)
}

// HeldThrough is ReadHeld for any reader.
func HeldThrough(ctx context.Context, source chain.Reader, c *catalog.Catalog, holder common.Address, block uint64) (Snapshot, error) {
	b := chain.Batch{Block: block, ChunkSize: chunkSize}
	balances := make([]chain.Result[uint256.Int], len(c.Assets))
	for i, asset := range c.Assets {
		balances[i] = chain.Add(&b, stock.At(asset.Token).BalanceOf(holder))
	}
	head, err := source.Read(ctx, &b)
	if err != nil {
		return Snapshot{}, err
	}
	q := Query{Holder: &holder, Block: head.Number}
	for i, asset := range c.Assets {
		if balance, err := balances[i].Get(); err != nil || !balance.IsZero() {
			q.Assets = append(q.Assets, asset)
		}
	}
	if len(q.Assets) == 0 {
		return Snapshot{Head: head, Sources: b.Endpoints()}, nil
	}
	return Through(ctx, source, c, q)
}
