package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheWalletHistoryAndOfflineUseCrossBetweenPrograms(t *testing.T) {
	site := demoSite(t)
	tab := site.open("#/t/CROWN")
	tab.connect("Newcomer")
	wallet := tab.text(".wallet-chip")
	for _, request := range tab.requestsSoFar(http.MethodGet) {
		if strings.Contains(request.URL, ".annex.") {
			t.Errorf("a ticker's page asked for %s", request.URL)
		}
	}
	tab.waitUntilKept()
	site.server.Close()

	tab.click("Vault")
	tab.see("You tender")
	tab.seeIn(".wallet-chip", wallet)
	tab.eval(`() => { window.sameProgram = true }`)
	tab.click("Assay")
	tab.see("Chain notes")
	if !tab.eval(`() => window.sameProgram === true`).Bool() {
		t.Error("the page was reloaded between two routes of one program")
	}
	tab.eval(`() => history.go(-2)`)
	tab.see("Crown Jewels", "You have")
	tab.seeIn(".wallet-chip", wallet)
}
