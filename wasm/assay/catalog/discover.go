package catalog

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/assay/bind/factory"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/text"
)

const (
	cacheVersion = 1
	// maxRequests ends a search through an RPC that serves only narrow ranges; the next one goes on from there.
	maxRequests = 120
	// maxDiscovered bounds what damaged storage can make a sweep read.
	maxDiscovered = 2000
)

// Progress is told how much of a long job is done. It may be nil.
type Progress func(done, total uint64)

// discovered is what is stored between searches.
type discovered struct {
	Cursor chain.Cursor            `json:"cursor"`
	Tokens []deployment.StockToken `json:"tokens"`
}

func (c *Catalog) cacheKey() string {
	return "assay.tokens." + strconv.FormatUint(c.ChainID, 10) + "." + c.Factory.Hex()
}

func (c *Catalog) load(cache store.Store) (found discovered) {
	if store.Load(cache, c.cacheKey(), cacheVersion, &found) != nil || len(found.Tokens) > maxDiscovered {
		return discovered{}
	}
	return found
}

// Cached returns c with the tokens that earlier searches found. It makes no request.
func (c Catalog) Cached(cache store.Store) Catalog { return c.with(c.load(cache).Tokens) }

// Discover returns c with every token in the factory's logs, reading only the blocks that the cache has not
// seen. When it cannot finish, the result holds what was found and a Gap that says why.
func (c Catalog) Discover(ctx context.Context, client *chain.Client, cache store.Store, progress Progress) Catalog {
	found := c.load(cache)
	c.Gap = ""
	if err := c.search(ctx, client, cache, &found, progress); err != nil {
		c.Gap = "the search for newer tokens stopped: " + err.Error()
	}
	return c.with(found.Tokens)
}

func (c *Catalog) search(ctx context.Context, client *chain.Client, cache store.Store, found *discovered, progress Progress) error {
	head, err := client.Read(ctx, new(chain.Batch))
	if err != nil {
		return err
	}
	f := chain.Follower{
		Client: client, Cursor: &found.Cursor, To: head.Number,
		Filter: chain.Filter{Address: c.Factory, Topics: [][]common.Hash{{factory.DeployedTopic}}, From: c.DeployBlock},
		Reset:  func() { found.Tokens = nil },
		Take: func(page chain.Page) error {
			for _, log := range page.Logs {
				if made, err := factory.DecodeDeployedEvent(log.Log); err == nil {
					found.Tokens = append(found.Tokens, deployment.StockToken{Symbol: text.Safe(made.Symbol, MaxSymbol), Token: made.Stock})
				}
			}
			_ = store.Save(cache, c.cacheKey(), cacheVersion, found) // without storage the next search is merely slower
			if progress != nil {
				progress(found.Cursor.Next-c.DeployBlock, head.Number+1-c.DeployBlock)
			}
			return nil
		},
	}
	if _, err := f.Run(ctx, maxRequests); err != nil || f.Done() {
		return err
	}
	return errNarrow
}

var errNarrow = errors.New("this RPC serves logs in ranges too narrow to finish at once; the next try goes on from here")

// Follow scans logs from a cursor up to a block and hands over what it found.
//
// Deprecated: use chain.Follower.
func Follow(ctx context.Context, client *chain.Client, filter chain.Filter, cursor chain.Cursor, to uint64, step func(*chain.Scan)) error {
	scan, err := client.ScanLogs(ctx, filter, cursor, to, maxRequests)
	if step(&scan); err != nil || scan.Complete {
		return err
	}
	return errNarrow
}

// with replaces the unlisted assets. It takes no feed from tokens, which may come from storage.
func (c Catalog) with(tokens []deployment.StockToken) Catalog {
	c.Assets = slices.DeleteFunc(slices.Clone(c.Assets), func(a Asset) bool { return a.Unlisted })
	for _, token := range tokens {
		if asset, known := c.ByAddress(token.Token); !known {
			asset.Symbol = text.Safe(token.Symbol, MaxSymbol)
			c.Assets = append(c.Assets, asset)
		}
	}
	return c
}
