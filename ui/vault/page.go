// Package vault is the #/vault page.
package vault

import (
	"strings"

	"throne/ui/kit"
	"throne/ui/trade"
	"throne/wasm/vault"
)

var (
	imdUnit  = kit.Unit{Symbol: "IMD", Decimals: vault.Decimals}
	perkUnit = kit.Unit{Symbol: "PERK", Decimals: vault.Decimals}
	// perMillionUnit shows a price of one PERK, which starts with many zeros, as that of a million.
	perMillionUnit = kit.Unit{Symbol: "IMD", Decimals: vault.Decimals - 6}
)

// Page shows one of the deployment's vaults.
type Page struct {
	kit.Wired
	address string

	err     error
	planner vault.Planner
	live    kit.Live[vault.Snapshot]
	past    past
}

// New opens the vault at the address that follows "#/vault/", or else the first.
func New(rest string) kit.Page {
	address, _, _ := strings.Cut(rest, "?")
	if strings.Contains(address, "=") { // a link tracker's query, straight after "#/vault"
		address = ""
	}
	return &Page{address: strings.Trim(address, "/")}
}

// Title implements kit.Page.
func (c *Page) Title() string { return "Vault" }

// Init starts reading, unless the page is being prerendered.
func (c *Page) Init() {
	c.planner.Chain = c.App.Chain
	if c.App.Chain != nil {
		if c.planner.Vault, c.err = vault.Find(&c.App.Deployment, c.address); c.err != nil {
			return
		}
	}
	v := c.planner.Vault
	c.live.Start(c.App, "vault/"+v.Hook.Hex(), v.Read)
	c.past.open(c.App, v, &c.live)
}

// Compute runs before each render.
func (c *Page) Compute() {
	if c.err == nil {
		c.past.follow()
	}
}

// wallet is nil unless the snapshot is the connected account's.
func (c *Page) wallet() *vault.Wallet {
	if !c.live.ForViewer() {
		return nil
	}
	return c.live.Value.Wallet
}

func (c *Page) balances() *trade.Balances {
	if w := c.wallet(); w != nil {
		return &trade.Balances{Token: w.PERK, Money: w.IMD}
	}
	return nil
}
