//go:build js

// Command web is the site: it wires the browser to the shell.
package main

import (
	"context"
	"errors"

	"throne/ui/kit"
	"throne/ui/shell"
	"throne/ui/verify"
	"throne/wasm/browser"
	"throne/wasm/chain"
	"throne/wasm/demo"
	"throne/wasm/deployment"
	"throne/wasm/wallet"
)

func main() {
	var page browser.Page
	app := kit.NewApp(page, browser.Storage{})
	root := &shell.Root{Standalone: page.Setting("standalone") != ""}
	if !root.Standalone {
		root.Broken = connect(app, page)
	}
	if app.Deployment.IsDemo() {
		root.SkipTime = demo.Clock{Transport: browser.Fetch{}, URL: app.Deployment.RPCURLs[0]}.Skip
	}
	panic(shell.Run(app, root, page))
}

// connect gives the app its chain and wallets.
func connect(app *kit.App, page browser.Page) (err error) {
	if failure := page.Setting("failure"); failure != "" {
		return errors.New("deployment.json could not be loaded: " + failure)
	}
	if app.Deployment, err = deployment.Parse([]byte(page.Setting("deployment"))); err != nil {
		app.Deployment = deployment.File{}
		return err
	}
	file := &app.Deployment
	app.Chain = chain.NewClient(chain.Config{
		ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: browser.Fetch{},
	})
	verify.RestoreRPC(app)

	// This may come from a handler, which holds the lock.
	onConfirmed := func() { go app.Update(app.Refresh) }

	app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: file, Store: app.Store, OnChange: app.Redraw})
	app.Flow = wallet.NewFlow(wallet.FlowConfig{
		Session: app.Session, Chain: app.Chain, OnChange: app.Redraw, OnConfirmed: onConfirmed, Hidden: page.Hidden,
	})
	go app.Flow.Run(context.Background())
	app.Session.OfferDemoWallets(browser.Fetch{})
	browser.OfferWalletConnect(app.Session, file)
	go browser.JoinSafe(context.Background(), app.Session, file)
	_ = browser.DiscoverWallets(app.Session) // without wallets the site still reads
	return nil
}
