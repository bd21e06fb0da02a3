// Package assay checks Stock Token positions, tokens and holder contracts. One Service serves the page, the
// CLI and the MCP server.
//
// The work is in its subpackages, in this order of dependence: rules and market judge; catalog and reading
// fetch; position, finding, verify, sweep and holder (with bytecode) report; census counts holders for the CLI.
package assay

import (
	"context"
	"errors"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/sweep"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
)

// Notice goes with everything that Assay publishes.
const Notice = "Assay is independent: it is not affiliated with, endorsed by or sponsored by Robinhood or Chainlink. " +
	"It reports what a chain returned at one block, and is not investment, legal or tax advice. " +
	"A finding describes a way to misread a token, not a defect in it."

// Service answers questions about one chain's Stock Tokens. It is safe for concurrent use.
type Service struct {
	client *chain.Client
	cache  store.Store

	// Progress, if set before the first call, follows a search for tokens in blocks.
	Progress catalog.Progress

	searching sync.Mutex // one search at a time, since they share a cursor
	mu        sync.Mutex
	catalog   *catalog.Catalog
}

// New returns a service that knows the listed tokens and those in the cache. It makes no request.
func New(client *chain.Client, file *deployment.File, cache store.Store) (*Service, error) {
	listed, err := catalog.Listed(file)
	if err != nil {
		return nil, err
	}
	return &Service{client: client, cache: cache, catalog: new(listed.Cached(cache))}, nil
}

// Catalog returns the tokens known now. Do not change it.
func (s *Service) Catalog() *catalog.Catalog {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.catalog
}

// Discover searches the factory's logs for newer tokens. A failure is the catalog's Gap, which every
// result that covers all tokens repeats.
func (s *Service) Discover(ctx context.Context) *catalog.Catalog {
	s.searching.Lock()
	defer s.searching.Unlock()
	found := s.Catalog().Discover(ctx, s.client, s.cache, s.Progress)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.catalog = &found
	return s.catalog
}

// Find returns the asset for a ticker or a token's address. It searches for newer tokens before it
// answers with a *catalog.UnknownError.
func (s *Service) Find(ctx context.Context, symbol string) (catalog.Asset, error) {
	asset, err := s.Catalog().Find(symbol)
	if _, unknown := errors.AsType[*catalog.UnknownError](err); unknown {
		return s.Discover(ctx).Find(symbol)
	}
	return asset, err
}

// Position checks an address's balance of one token. A refusal is a result, not an error.
func (s *Service) Position(ctx context.Context, symbol string, owner common.Address) (*position.Position, error) {
	asset, err := s.Find(ctx, symbol)
	if err != nil {
		return nil, err
	}
	snapshot, err := reading.Read(ctx, s.client, s.Catalog(), reading.Query{Assets: []catalog.Asset{asset}, Holder: &owner})
	if err != nil {
		return nil, err
	}
	return position.Judge(snapshot.Readings[0], owner, snapshot.Head), nil
}

// Portfolio checks an address's balance of every known token.
func (s *Service) Portfolio(ctx context.Context, owner common.Address) (position.Portfolio, error) {
	c := s.Catalog()
	held, err := reading.ReadHeld(ctx, s.client, c, owner, 0)
	if err != nil {
		return position.Portfolio{}, err
	}
	return position.Gather(held, owner, len(c.Assets)), nil
}

// Sweep assesses every known token. Without quotes, cross-surface findings are listed as not checked.
func (s *Service) Sweep(ctx context.Context, quotes sweep.Quoter) (*sweep.Board, error) {
	return sweep.Run(ctx, s.client, s.Catalog(), sweep.Options{Quotes: quotes})
}

// CheckSymbol is Sweep for one token. If the board has Errors, the token was not assessed in full.
func (s *Service) CheckSymbol(ctx context.Context, symbol string, quotes sweep.Quoter) (*sweep.Board, error) {
	asset, err := s.Find(ctx, symbol)
	if err != nil {
		return nil, err
	}
	return sweep.Run(ctx, s.client, s.Catalog(), sweep.Options{Quotes: quotes, Only: &asset})
}

// CheckContract classifies an address and reads its holdings of every known token.
func (s *Service) CheckContract(ctx context.Context, address common.Address) (*holder.Report, error) {
	return holder.Check(ctx, s.client, s.Catalog(), address)
}
