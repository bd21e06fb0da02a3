package devchain

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/wasm/deployment"
)

// listingsPerTransaction keeps each transaction under the gas cap.
const listingsPerTransaction = 70

// Stocks is the stand-in issuer of Stock Tokens. Operator plays it, and holds each token's supply.
type Stocks struct {
	Factory, Beacon Contract

	chain *Chain
}

// Stock describes a stand-in token. Nil amounts mean a multiplier of 1, a supply of 1,000 and no feed.
type Stock struct {
	Symbol                     string
	Multiplier, Supply, Price8 *big.Int
	FeedAge                    uint64 // in seconds, however the clock moves
	// Unlisted leaves it out of the deployment, to be found in the factory's logs.
	Unlisted bool

	token, feed common.Address
}

// DeployStocks deploys a stand-in factory and makes it the deployment's.
func (c *Chain) DeployStocks(ctx context.Context) (*Stocks, error) {
	factory, err := c.Deploy(ctx, Operator, "StandInFactory")
	if err != nil {
		return nil, err
	}
	beacon, err := Read[common.Address](ctx, factory, "BEACON")
	if err != nil {
		return nil, err
	}
	block, _, err := c.Head(ctx)
	if err != nil {
		return nil, err
	}
	c.Deployment.Assay = &deployment.Assay{Factory: factory.Address, AccessRegistry: beacon, DeployBlock: block}
	return c.Stocks(ctx)
}

// Stocks returns the issuer that the deployment names.
func (c *Chain) Stocks(ctx context.Context) (*Stocks, error) {
	factory, errFactory := c.At(ctx, "StandInFactory", c.Deployment.Assay.Factory)
	beacon, errBeacon := c.At(ctx, "StandInBeacon", c.Deployment.Assay.AccessRegistry)
	return &Stocks{factory, beacon, c}, errors.Join(errFactory, errBeacon)
}

// Issue makes tokens and their feeds, and enters them in the deployment.
func (s *Stocks) Issue(ctx context.Context, stocks ...Stock) error {
	type listing struct {
		Symbol                              string
		Multiplier, Supply, Price8, FeedAge *big.Int
		Token, Feed                         common.Address
	}
	for group := range slices.Chunk(stocks, listingsPerTransaction) {
		var listings []listing
		for _, k := range group {
			listings = append(listings, listing{
				k.Symbol, cmp.Or(k.Multiplier, Ether("1")), cmp.Or(k.Supply, Ether("1000")), cmp.Or(k.Price8, new(big.Int)),
				new(big.Int).SetUint64(k.FeedAge), k.token, k.feed,
			})
		}
		if _, err := s.Factory.Send(ctx, Operator, "list", listings); err != nil {
			return err
		}
	}
	for _, k := range stocks {
		if k.Unlisted {
			continue
		}
		token, errToken := s.address(ctx, "tokenAddress", k.Symbol)
		feed, errFeed := s.address(ctx, "feedAddress", k.Symbol)
		if err := errors.Join(errToken, errFeed); err != nil {
			return err
		}
		assay := s.chain.Deployment.Assay
		assay.Tokens = append(assay.Tokens, deployment.StockToken{Symbol: k.Symbol, Token: token, Feed: feed})
	}
	return nil
}

func (s *Stocks) address(ctx context.Context, getter, symbol string) (common.Address, error) {
	return Read[common.Address](ctx, s.Factory, getter, crypto.Keccak256Hash([]byte(symbol)))
}

// Token returns the token with a symbol.
func (s *Stocks) Token(ctx context.Context, symbol string) (Contract, error) {
	address, err := s.address(ctx, "tokenAddress", symbol)
	if err != nil {
		return Contract{}, err
	}
	return s.chain.At(ctx, "StandInStockToken", address)
}

// Send calls one of a token's methods as its issuer.
func (s *Stocks) Send(ctx context.Context, symbol, method string, args ...any) error {
	token, err := s.Token(ctx, symbol)
	if err == nil {
		_, err = token.Send(ctx, Operator, method, args...)
	}
	return err
}

// StandInFor puts stand-ins at a real network's addresses: its factory, its access registry, and those of the
// stocks that are among its tokens. The other stocks get new addresses. The deployment then has that network's keys.
func (c *Chain) StandInFor(ctx context.Context, network deployment.Assay, tokens []deployment.StockToken, stocks []Stock) (*Stocks, error) {
	models, err := c.DeployStocks(ctx)
	if err != nil {
		return nil, err
	}
	if err := models.Issue(ctx, Stock{Symbol: "MODEL", Price8: big.NewInt(1)}); err != nil {
		return nil, err
	}
	model := c.Deployment.Assay.Tokens[0]
	copies := map[common.Address]common.Address{network.Factory: models.Factory.Address, network.AccessRegistry: models.Beacon.Address}
	stocks = slices.Clone(stocks)
	for i := range stocks {
		k := &stocks[i]
		k.Unlisted = true
		if at := slices.IndexFunc(tokens, func(t deployment.StockToken) bool { return t.Symbol == k.Symbol }); at >= 0 {
			k.token, k.feed = tokens[at].Token, tokens[at].Feed
			copies[k.token], copies[k.feed] = model.Token, model.Feed
		}
	}
	delete(copies, common.Address{})
	for to, from := range copies {
		code, err := c.Code(ctx, from)
		if err := errors.Join(err, c.SetCode(ctx, to, code)); err != nil {
			return nil, err
		}
	}

	c.Deployment.Assay = &network
	issuer, err := c.Stocks(ctx)
	if err != nil {
		return nil, err
	}
	return issuer, issuer.Issue(ctx, stocks...)
}
