// Package census finds the contracts that hold Stock Tokens and counts them. Only totals leave it.
package census

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/reading"
	"throne/wasm/chain"
	"throne/wasm/store"
)

const (
	cacheVersion = 1
	// lookBack is how many blocks a token's first scan covers. Later ones add to it, so totals settle.
	lookBack = 45_000
	// maxRequests ends one token's scan; the next goes on from there.
	maxRequests = 120
)

// Roll is the contracts that have sent or received each token whose multiplier is not 1.
type Roll struct {
	tokens     []seen
	incomplete int
}

// seen is one token's part of a Roll, as stored between scans.
type seen struct {
	Token     common.Address   `json:"token"`
	From      uint64           `json:"from"`
	Cursor    chain.Cursor     `json:"cursor"`
	Contracts []common.Address `json:"contracts"`
}

// Scan brings the cached roll up to the latest block. progress counts tokens.
func Scan(ctx context.Context, client *chain.Client, c *catalog.Catalog, cache store.Store, progress catalog.Progress) (Roll, error) {
	snapshot, err := reading.Read(ctx, client, c, reading.Query{Assets: c.Assets})
	if err != nil {
		return Roll{}, err
	}
	var roll Roll
	var divergent []*reading.Reading
	for _, r := range snapshot.Readings {
		switch {
		case r.Token.MultiplierFault() != "":
			roll.incomplete++
		case r.Diverges() && r.Token.OriginFault() == "":
			divergent = append(divergent, r)
		}
	}

	head := snapshot.Head.Number
	for i, r := range divergent {
		key := "assay.holders." + strconv.FormatUint(c.ChainID, 10) + "." + r.Asset.Token.Hex()
		var s seen
		if store.Load(cache, key, cacheVersion, &s) != nil || s.Token != r.Asset.Token || s.From > head {
			s = seen{Token: r.Asset.Token, From: max(c.DeployBlock, head-min(head, lookBack))}
		}
		if !s.advance(ctx, client, head) {
			roll.incomplete++
		}
		if err := ctx.Err(); err != nil {
			return Roll{}, err
		}
		_ = store.Save(cache, key, cacheVersion, &s) // without storage the next scan is merely slower
		roll.tokens = append(roll.tokens, s)
		if progress != nil {
			progress(uint64(i+1), uint64(len(divergent)))
		}
	}
	return roll, nil
}

// advance reports whether it read every transfer up to a block.
func (s *seen) advance(ctx context.Context, client *chain.Client, to uint64) bool {
	sorted := map[common.Address]bool{}
	for _, known := range s.Contracts {
		sorted[known] = true
	}
	f := chain.Follower{
		Client: client, Cursor: &s.Cursor, To: to,
		Filter: chain.Filter{Address: s.Token, Topics: [][]common.Hash{{stock.TransferTopic}}, From: s.From},
		Take:   func(page chain.Page) error { return s.sortParties(ctx, client, page.Logs, sorted) },
		Reset:  func() { s.Contracts, sorted = nil, map[common.Address]bool{} },
	}
	_, err := f.Run(ctx, maxRequests)
	return err == nil && f.Done()
}

// sortParties tells the contracts from the wallets among those who are not yet sorted.
func (s *seen) sortParties(ctx context.Context, client *chain.Client, transfers []chain.Log, sorted map[common.Address]bool) error {
	parties := map[common.Address]bool{}
	for _, log := range transfers {
		if transfer, err := stock.DecodeTransferEvent(log.Log); err == nil {
			parties[transfer.From], parties[transfer.To] = true, true
		}
	}
	maps.DeleteFunc(parties, func(party common.Address, _ bool) bool { return sorted[party] })
	fresh := slices.SortedFunc(maps.Keys(parties), common.Address.Cmp)
	hashes, err := client.CodeHashes(ctx, 0, fresh...)
	if err != nil {
		return err
	}
	for i, hash := range hashes {
		if hash != (common.Hash{}) {
			s.Contracts = append(s.Contracts, fresh[i])
		}
	}
	maps.Copy(sorted, parties)
	return nil
}
