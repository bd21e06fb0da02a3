package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/test/rpcdouble"
)

func TestTheChecksAndTheEvidenceAreThoseOfThePageOnShow(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/assay/"+devchain.Alice.Hex()+"/CRWD")
	tab.Click("10")
	tab.See("Shares: 10", "uiMultiplier()")
	tab.Click("Read it again")
	tab.See("The figure repeats Passed")
	tab.Click("Copy command")
	if tab.See("Copied"); !strings.HasPrefix(tab.Clipboard(), "cast call") {
		t.Errorf("it copied %q", tab.Clipboard())
	}

	tab.Visit("#/t/CROWN")
	tab.SeeNo("Shares: 10")
	tab.Click("Run the checks")
	tab.See("The figures repeat Passed", "The code is as deployed Passed", "Fees owed are backed Passed")
}

func TestAnRPCIsUsedOnlyIfItsTestEndsWellWithTheDialogOpen(t *testing.T) {
	site, node := demo(t)
	own := rpcdouble.Start(t, node.URL)
	tab := site.Open(t, "#/launch")
	submit := func(url string) {
		tab.Fill("Your RPC URL", url)
		tab.Enter("Your RPC URL")
	}
	tab.Click("RPC settings")
	submit("ws://127.0.0.1")
	tab.See("Use an https:// URL")

	release := tab.HoldRequests()
	submit(own.URL)
	tab.See("Testing…")
	tab.Click("Close")
	release()
	tab.Click("RPC settings")
	tab.SeeValue("Your RPC URL", "")

	submit(own.URL)
	tab.See("Saved in this browser.")
	if first := tab.App.Chain.URLs()[0]; first != own.URL {
		t.Errorf("the page reads from %s", first)
	}
	tab.Click("Remove my RPC")
	if tab.See("Your RPC is removed."); len(tab.App.Chain.URLs()) != 1 {
		t.Errorf("the page reads from %v", tab.App.Chain.URLs())
	}
}
