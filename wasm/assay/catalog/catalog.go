// Package catalog knows which Stock Tokens there are: a bundled list, the deployment's additions, and
// whatever the factory's logs add. Being listed proves nothing; every read asks the factory again.
package catalog

import (
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
	"throne/wasm/internal/stocks"
)

// RobinhoodChainID is the one chain that has a bundled list.
const RobinhoodChainID = 4663

// Asset is a Stock Token and its feed, if one is known.
type Asset struct {
	deployment.StockToken
	// Unlisted means that it is not on a list, so the token itself has the last word on its symbol.
	Unlisted bool
}

// Catalog is the tokens known at one moment. It is a value: Discover returns a new one.
type Catalog struct {
	ChainID                 uint64
	Factory, AccessRegistry common.Address
	DeployBlock             uint64
	Assets                  []Asset
	// Gap says why tokens may be missing. It is empty only after a Discover that reached the latest block.
	Gap string
}

// ErrNotConfigured is the error for a deployment without an "assay" key.
var ErrNotConfigured = errors.New(`deployment.json has no "assay" key, so there is no Stock Token factory to ask`)

// Listed returns the bundled tokens of a deployment's chain, and its own.
func Listed(file *deployment.File) (Catalog, error) {
	config := file.Assay
	if config == nil {
		return Catalog{}, ErrNotConfigured
	}
	c := Catalog{
		ChainID: file.ChainID, Factory: config.Factory, AccessRegistry: config.AccessRegistry, DeployBlock: config.DeployBlock,
		Gap: "the factory's logs have not been searched for newer tokens",
	}
	for _, token := range append(slices.Clone(config.Tokens), Bundled(file.ChainID)...) {
		if _, known := c.ByAddress(token.Token); !known && len(c.bySymbol(token.Symbol)) == 0 {
			c.Assets = append(c.Assets, Asset{StockToken: token})
		}
	}
	return c, nil
}

// Bundled returns the tokens of a chain that this release knows without asking.
func Bundled(chainID uint64) []deployment.StockToken {
	if chainID != RobinhoodChainID {
		return nil
	}
	return stocks.Robinhood()
}

// ByAddress returns the asset at an address. For an unknown one it returns an asset that can still be read.
func (c *Catalog) ByAddress(token common.Address) (asset Asset, known bool) {
	for _, a := range c.Assets {
		if a.Token == token {
			return a, true
		}
	}
	return Asset{StockToken: deployment.StockToken{Token: token}, Unlisted: true}, false
}

// HasFeed reports whether a price feed is known.
func (a *Asset) HasFeed() bool { return a.Feed != common.Address{} }
