package e2e

import "testing"

// handset is what a common phone leaves of its screen between the browser's bars.
var handset = screen{phone, 664, 16}

func TestAPhonesFirstScreenSaysWhatATickerIsAndAllElseIsOneTap(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).openEarly("#/t/CROWN", phone)
	tab.use(handset)
	jump := func(label, target string) {
		t.Helper()
		tab.eval(`() => scrollTo(0, document.body.scrollHeight)`)
		if !tab.inSight(".dock") {
			t.Fatal("the dock is out of sight at the foot of the page")
		}
		tab.clickIn(".dock", label)
		if !tab.inSight(target) {
			t.Errorf("%q does not bring %s into sight", label, target)
		}
	}
	jump("Trade", "#trade-pay") // even before the program
	tab.releaseProgram()
	jump("Pick a side", "#contest .stake-bar")

	for route, loaded := range map[string]string{"#/t/OTTER": "under 0.05 ETH is staked in all", "#/t/GUILD": "A coalition", "#/t/THRONE": "Anyone can try"} {
		tab.visit(route)
		tab.seeIn(".holder", loaded)
		tab.keepScreen(route[4:], handset)
		for _, selector := range []string{".ticker-picture", "h1", ".ticker-title p", ".ticker-quote", ".holder-address", ".status"} {
			if !tab.inSight(selector) {
				t.Errorf("%s: %s is not on the first screen", route, selector)
			}
		}
	}
}
