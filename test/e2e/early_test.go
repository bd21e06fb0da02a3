package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// openEarly opens a route with the program held back, and waits for the figures that come before it.
func (s *site) openEarly(route string, width int, scripts ...string) *tab {
	s.t.Helper()
	tab := s.newTab(append(scripts, deviceScript, holdProgram)...)
	tab.resize(width)
	tab.load(s.url + route)
	tab.waitFor("early figures", `() => `+feedIsLive)
	return tab
}

func (b *tab) releaseProgram() {
	b.t.Helper()
	b.eval(`() => release()`)
	b.waitBoot()
}

func TestTheProgramTakesOverTheEarlyFiguresWithNoShiftAndNoRequest(t *testing.T) {
	// Down to the token's card, whose links depend on the deployment.
	const figures = `() => [...document.querySelectorAll(
			".holder :is(a, .amount), #contest :is(h2, .amount, dd, input, .button), #trade :is(input, dd, .button), .contests li, " +
			".listing :is(.ticker-name, .listing-facts, .listing-phase)")]
		.map(e => [words(e), ...["x", "y", "height"].map(side => Math.round(e.getBoundingClientRect()[side]))].join(" ")).join("\n")`
	const watchForBlanks = `() => new MutationObserver(() => { window.blanked ||= !(` + feedIsLive + `) }).observe(document, {subtree: true, childList: true})`
	site, _ := proxiedSite(t)
	for _, c := range []struct {
		route string
		width int
	}{{"#/t/CROWN", phone}, {"#/t/CROWN", desktop}, {"#/t/THRONE", phone}, {"#/t/OTTER", narrow}, {"#/", phone}, {"#/", desktop}} {
		tab := site.openEarly(c.route, c.width)
		if c.width == phone {
			tab.screenshot("early" + strings.ReplaceAll(c.route[1:], "/", "-"))
		}
		before := tab.eval(figures).Str()
		tab.eval(watchForBlanks)
		tab.releaseProgram()
		if after := tab.eval(figures).Str(); after != before || strings.Count(before, "\n") < 5 {
			t.Errorf("%s at %d px had\n%s\nand then\n%s", c.route, c.width, before, after)
		}
		want := "1,false"
		if c.route == "#/" { // its second read brings the prices and the profiles, which must move nothing
			tab.seeIn(".listing", "Otters hold hands")
			if want = "2,false"; tab.eval(figures).Str() != before {
				t.Errorf("the directory moved at %d px when its profiles came", c.width)
			}
		}
		if got := tab.eval(`() => [device.requestTimes.length, !!window.blanked].join()`).Str(); got != want {
			t.Errorf("%s: requests, and whether the figures went away: %s", c.route, got)
		}
		testkit.Check(t, tab.page.Close())
	}
}

func TestWhatIsDoneBeforeTheProgramIsKept(t *testing.T) {
	site, _ := proxiedSite(t)
	tab := site.openEarly("#/", phone)
	tab.clickIn(".listing", "$CROWN")
	tab.see("Crown Jewels", "Under challenge", "Previews and buttons are still loading")
	tab.click("Back the holder")
	tab.click("Slippage")
	tab.fill("Your stake", "0.25")
	tab.press(input.ArrowLeft)
	const place = `() => [document.activeElement.id, document.activeElement.selectionStart, Math.round(field("Your stake").getBoundingClientRect().y)].join()`
	before := tab.eval(place).Str()

	// The reply ages, the clock goes on, and the figures outstay the program's own read.
	countdown := tab.text("#contest [role=timer]")
	tab.eval(`() => device.skip(2 * 3600_000)`)
	tab.see("These figures are stale")
	if now := tab.text("#contest [role=timer]"); now == countdown {
		t.Errorf("two hours on, the countdown still reads %q", now)
	}
	tab.releaseProgram()
	tab.see("Read as 0.25 ETH", "Stake for the holder", "Slippage limit")
	tab.seeNo("stale")
	if after := tab.eval(place).Str(); after != before || !strings.HasPrefix(after, "stake,3,") {
		t.Errorf("the focus, the caret and the field's height on screen were %s, and are %s", before, after)
	}

	tab = site.openEarly("#/t/CROWN", desktop)
	tab.click("Connect")
	tab.see("That has to wait")
	tab.releaseProgram()
	tab.seeIn("dialog[open]", "Newcomer")

	tab = site.openEarly("#/", desktop)
	tab.fill("Find a ticker", "otter")
	tab.press(input.Enter)
	tab.releaseProgram()
	tab.seeIn("h1", "$OTTER")
}

func TestEarlyFiguresComeOnlyFromTheRightChainAndTheVisitorsOwnRPC(t *testing.T) {
	site := demoSite(t)
	own := rpcdouble.Start(t, site.chain.URL)
	tab := site.openEarly("#/t/CROWN", desktop, fmt.Sprintf(`localStorage["throne.rpc"] = '{"version":1,"value":%q}'`, own.URL))
	if posts := tab.requestsSoFar("POST"); len(posts) != 1 || posts[0].URL != own.URL+"/" {
		t.Errorf("want one request, to %s; there were %d", own.URL, len(posts))
	}

	file := site.chain.Deployment
	file.ChainID++
	other := siteFor(t, file)
	tab = other.newTab(holdProgram, `{
		const real = Response.prototype.json;
		Response.prototype.json = function () { return real.call(this).finally(() => setTimeout(() => window.answered = true)) };
	}`)
	tab.load(other.url + "#/t/CROWN")
	tab.waitFor("the reply", `() => window.answered === true`)
	if text := tab.text("main"); strings.Contains(text, "Crown Jewels") {
		t.Errorf("another chain's figures are shown: %s", text)
	}
}
