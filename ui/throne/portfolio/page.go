// Package portfolio is the page of one wallet, at #/a/ADDRESS.
package portfolio

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne/portfolio"
)

const rowsOnPage = 10

// Page shows the address that was typed or linked to, or else the connected wallet.
type Page struct {
	kit.Wired
	kit.Form[parts.RecipientInput]

	typed  string
	chosen common.Address
	err    error

	wallet common.Address // whose portfolio is on show; zero for nobody's
	own    bool
	live   kit.Live[snapshot]

	balances    *balances
	chase       parts.Chase
	tokenSearch tokenSearch

	found     *portfolio.Found // nil until the search has ended
	searching kit.Task
}

// New takes what follows "#/a/" in a link.
func New(link string) kit.Page {
	c := &Page{}
	c.typed, _, _ = strings.Cut(strings.TrimSuffix(link, "/"), "?")
	return c
}

// Init runs once.
func (c *Page) Init() { c.parse() }

// Title implements kit.Page.
func (c *Page) Title() string { return "Portfolio" }

func (c *Page) parse() {
	c.chosen, c.err = common.Address{}, nil
	if strings.TrimSpace(c.typed) == "" {
		return
	}
	if c.chosen, c.err = c.App.Deployment.ParseAddress(c.typed); c.err == nil && c.chosen == (common.Address{}) {
		c.err = errors.New("the zero address is nobody's wallet")
	}
}

func (c *Page) lookUp() {
	if c.parse(); c.err == nil {
		c.App.Host.ReplaceRoute(kit.Pick(c.chosen == common.Address{}, "#/a", "#/a/"+c.chosen.Hex()))
	}
}

// Compute follows the field and the connected account.
func (c *Page) Compute() {
	viewer, connected := c.App.Viewer()
	wallet := cmp.Or(c.chosen, viewer)
	if c.err != nil {
		wallet = common.Address{}
	}
	if c.own = connected && wallet == viewer; wallet != c.wallet {
		c.wallet, c.found = wallet, nil
		c.searching.Stop()
		c.live.Stop()
		c.tokenSearch.reset()
		c.balances = &balances{file: &c.App.Deployment, gallery: parts.Gallery(c.App), wallet: wallet}
		if wallet != (common.Address{}) && !parts.Undeployed(c.App) {
			c.live.Start(c.App, "a/"+wallet.Hex(), c.reader(portfolio.Found{}))
		}
	}
	if c.live.Loaded {
		c.chase.Follow(&c.live.Feed, c.live.Value.Portfolio, c.live.Value.lacking)
		c.searchTokens()
	}
	if c.unsearched() && !c.searching.Running() && c.searching.Err == nil {
		c.search()
	}
}

func (c *Page) reader(found portfolio.Found) func(context.Context, chain.Reader, common.Address) (snapshot, error) {
	c.chase.Reset()
	b := c.balances
	return func(ctx context.Context, r chain.Reader, _ common.Address) (snapshot, error) {
		return b.read(r, func(r chain.Reader) (*portfolio.Portfolio, error) {
			return portfolio.Read(ctx, r, b.file, b.wallet, found)
		})
	}
}

func (c *Page) unsearched() bool { return c.live.Loaded && !c.live.Value.Rest.Done() && c.found == nil }

func (c *Page) search() {
	wallet, from := c.wallet, c.live.Value.Rest
	c.searching.Start(c, func(ctx context.Context) (func(), error) {
		found, err := portfolio.Search(ctx, c.App.Chain, &c.App.Deployment, wallet, from)
		return func() {
			c.found = &found
			c.live.Start(c.App, "", c.reader(found))
		}, err
	})
}

// onlyTrades reports whether tokens are all that the wallet can have here. They then come first. Otherwise they come last,
// where their late arrival moves no button.
func (c *Page) onlyTrades() bool {
	p := c.live.Value
	return len(p.Holdings)+len(p.Stakes)+len(p.Coalitions) == 0 && p.OwedETH.IsZero()
}

// coverage says what the page may be missing.
func (c *Page) coverage() string {
	switch {
	case c.searching.Err != nil:
		return "This list is incomplete: the search of the other tickers and challenges failed. " + kit.Sentence(c.searching.Err)
	case c.unsearched():
		return "Still searching the other tickers and challenges, so this list may grow."
	case c.found != nil && c.found.Overflow:
		return "This wallet has more than this page can list. Claim what is here, and reload for the rest."
	}
	return ""
}
