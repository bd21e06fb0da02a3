package reading

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/throne/portfolio"
)

// Holdings searches every ticker and challenge for a wallet's part. Overflow means that it has more than is returned.
func (s Source) Holdings(ctx context.Context, wallet common.Address) (p *portfolio.Portfolio, head chain.Head, overflow bool, err error) {
	r, err := s.pin()
	if err != nil {
		return nil, head, false, err
	}
	if p, err = portfolio.Read(ctx, r, s.Deployment, wallet, portfolio.Found{}); err != nil || p.Rest.Done() {
		return p, r.head, false, err
	}
	found, err := portfolio.Search(ctx, &searcher{Source: s, reader: r, rest: p.Rest}, s.Deployment, wallet, p.Rest)
	if err == nil {
		p, err = portfolio.Read(ctx, r, s.Deployment, wallet, found)
	}
	return p, r.head, found.Overflow, err
}

// searcher tells roughly how far a search has come, in tickers.
type searcher struct {
	Source
	reader chain.Reader
	rest   portfolio.Frontier
}

func (s *searcher) Read(ctx context.Context, batch *chain.Batch) (chain.Head, error) {
	const tickersPerRequest = 400
	if s.rest.NextTicker < s.rest.Tickers {
		s.progress(s.rest.NextTicker, s.rest.Tickers)
	}
	s.rest.NextTicker += tickersPerRequest
	return s.reader.Read(ctx, batch)
}

// TooMany is the warning of a wallet with more than a search keeps.
var TooMany = fmt.Sprintf("This wallet has more than %d older thrones, stakes or coalitions, and only those found first are counted. Claim these, and the rest follow.", portfolio.MaxFound)
