package deployment

import "github.com/ethereum/go-ethereum/common"

// Assay says where the Stock Tokens come from.
type Assay struct {
	Factory common.Address `json:"factory"`
	// DeployBlock is where the search for the factory's tokens starts.
	DeployBlock uint64 `json:"deployBlock,omitempty"`
	// AccessRegistry keeps the issuer's blocklist. Without it that check is reported as not completed.
	AccessRegistry common.Address `json:"accessRegistry,omitzero"`
	// Guard is an AssayGuard, for other contracts to call. Assay itself does not need one.
	Guard common.Address `json:"guard,omitzero"`
	// QuoteURL, with "/SYMBOL" appended, serves off-chain share quotes to the CLI. The page never calls it.
	QuoteURL string `json:"quoteUrl,omitempty"`
	// The ERC-8004 registries of this chain. Attestations need both.
	IdentityRegistry   common.Address `json:"identityRegistry,omitzero"`
	ValidationRegistry common.Address `json:"validationRegistry,omitzero"`
	// Tokens add to the list bundled for this chain, and replace its entries of the same symbol.
	Tokens []StockToken `json:"tokens,omitempty"`
}

// StockToken pairs a token with its price feed, which nothing on chain does.
type StockToken struct {
	Symbol string         `json:"symbol"`
	Token  common.Address `json:"token"`
	Feed   common.Address `json:"feed,omitzero"`
	// Heartbeat is the longest that the feed rests, in seconds. Zero means a day.
	Heartbeat uint64 `json:"heartbeat,omitempty"`
}

func parseAssay(assay field) *Assay {
	if !assay.present() {
		return nil
	}
	a := &Assay{
		Factory:        assay.key("factory").required().address(),
		DeployBlock:    assay.key("deployBlock").integer(),
		AccessRegistry: assay.key("accessRegistry").address(),
		Guard:          assay.key("guard").address(),
		QuoteURL:       assay.key("quoteUrl").baseURL(),

		IdentityRegistry:   assay.key("identityRegistry").address(),
		ValidationRegistry: assay.key("validationRegistry").address(),
	}
	for _, entry := range assay.key("tokens").list() {
		symbol := entry.key("symbol").required()
		if symbol.text() == "" {
			symbol.fail("must not be empty")
		}
		a.Tokens = append(a.Tokens, StockToken{
			Symbol:    symbol.name(),
			Token:     entry.key("token").required().address(),
			Feed:      entry.key("feed").address(),
			Heartbeat: entry.key("heartbeat").integer(),
		})
	}
	return a
}
