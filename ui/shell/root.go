// Package shell is the frame around every page: navigation, notices, the wallet and the routes.
package shell

import (
	"context"

	"throne/ui/kit"
)

// Root is the whole site.
type Root struct {
	kit.Wired
	// Standalone is the one-file calculator, which has no other page.
	Standalone bool
	// Broken is why deployment.json cannot be used.
	Broken error
	// SkipTime moves the chain's clock on. It is set on the demo chain only.
	SkipTime func(ctx context.Context, seconds uint64) error

	section string
	page    kit.Page
	opened  int // counts pages, so that none inherits the DOM of the last
}

// Open shows the page of a route, such as "#/t/GOLD".
func (c *Root) Open(route string) {
	c.App.Route = tidy(route)
	section, rest := splitRoute(c.App.Route)
	if c.Standalone && section != calculatorSection {
		section, rest = calculatorSection, ""
	}
	c.App.LeavePage()
	c.section, c.page = section, pageFor(section, rest)
	c.opened++
}

// Compute runs before each render, and before that of any other component.
func (c *Root) Compute() { c.App.FollowWallet() }

// Title names the current page.
func (c *Root) Title() string { return c.page.Title() + " · Throne" }

// tab is the section whose tab is marked: a ticker's pages belong to the directory.
func (c *Root) tab() string {
	return kit.Pick(c.section == "t" || c.section == "profile", "", c.section)
}
