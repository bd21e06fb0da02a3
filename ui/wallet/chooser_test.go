package wallet

import (
	"strings"
	"testing"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// hostAt is a browser that shows a page at that URL and can do nothing else.
type hostAt struct {
	kit.Host
	url string
}

func (h hostAt) URL() string { return h.url }

func TestChooserLeadsIntoWalletAppsOnlyWithoutAWallet(t *testing.T) {
	const link = `href="https://link.metamask.io/dapp/throne.example/#/t/GOLD"`
	app := kit.NewApp(hostAt{url: "https://throne.example/#/t/GOLD"}, &store.Memory{})
	app.Deployment.ChainID = 4663
	app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: &app.Deployment, Store: app.Store})
	chooser := &Chooser{Wired: kit.Wired{App: app}}

	if html := render.HTML(chooser, app.Wire); !strings.Contains(html, link) || strings.Contains(html, "Demo") {
		t.Errorf("without a wallet: %s", html)
	}
	app.Session.Announce(wallet.Wallet{ID: "w", Name: "Fox"})
	if html := render.HTML(chooser, app.Wire); strings.Contains(html, link) || !strings.Contains(html, "Fox") {
		t.Errorf("with a wallet: %s", html)
	}
}
