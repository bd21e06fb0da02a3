package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"throne/cmd/dev/bundle"
	"throne/internal/testkit"
	"throne/wasm/throne/pledge"
)

const pledgesLabel = "Pledges: wallet, side and amount"

// openCalculator opens the site as it is built, with no Throne deployed and no wallet,
// and cuts the network once it runs.
func openCalculator(t *testing.T, route string) *tab {
	t.Helper()
	tab := hostSite(t, bundle.Handler(siteDir)).open(route)
	testkit.Check(t, proto.NetworkEmulateNetworkConditions{Offline: true}.Call(tab.page))
	return tab
}

func (b *tab) openPledgeFile(content []byte) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "pledges.csv")
	testkit.Check(b.t, os.WriteFile(path, content, 0o600))
	testkit.Check(b.t, testkit.Must(b.page.Element("#pledge-file"))(b.t).SetFiles([]string{path}))
}

func TestCalculatorPreviewsAStake(t *testing.T) {
	tab := openCalculator(t, "#/preview")
	tab.see("Hypothetical")
	tab.seeIn("[data-end=win]", "0.2666 ETH", "Exactly 0.266666666666666666 ETH", "Profit 0.01666 ETH", "If nobody stakes again")
	tab.seeIn("[data-end=lose]", "0.2 ETH", "Loss 0.05 ETH", "just enough to the holder's side: 0.15 ETH")
	tab.seeIn("#slash", "Back to the losers 0.24 ETH", "To the winners 0.03 ETH", "To the treasury 0.03 ETH")
	tab.seeIn(".late", "Tips at 0.15 ETH")
	tab.screenshot("preview")

	tab.eval(`() => field("Late stake").focus()`)
	tab.press(input.End)
	tab.seeIn(".readout", "With 0.24 ETH more against it, your side loses and you are paid 0.2 ETH")

	tab.fill("For the challenger", "0.03")
	tab.fill("For the holder", "0.01")
	tab.fill("Amount", "0.005")
	tab.seeIn("[data-warning=below-quorum]", "It needs 0.005 ETH more")
	tab.seeIn(".late", "Tips at 0.005 ETH", "Tips at 0.025 ETH")
	tab.screenshot("preview-below-quorum")
	tab.click("To take the throne")
	tab.seeIn("#verdict", "The challenger is ahead")
	if got := tab.valueOf("Amount"); got != "0.01" {
		t.Errorf("flipping filled in %q", got)
	}

	tab.click("Back the holder")
	tab.seeIn("[data-warning=defence-loses-throne]", "Stake at least 0.02 ETH")
	tab.setScheme("dark")
	tab.screenshot("preview-defence")
	tab.fill("For the challenger", "1")
	tab.click("To defend the throne")
	tab.seeIn("#verdict", "The sides are level, so the holder would stay")

	tab.fill("The throne's fee", "2,5")
	tab.seeIn("#fees", "Fee on that trade 0.025 ETH", "In 7 days 4.375 ETH")
	if posts := tab.requestsSoFar("POST"); len(posts) > 0 {
		t.Errorf("the calculator called %s", posts[0].URL)
	}
}

func TestCalculatorReadsWhatPeopleType(t *testing.T) {
	tab := openCalculator(t, "#/preview")
	tab.typeKeys("Amount", "0,5")
	tab.see("Reads as 0.5 ETH")
	tab.seeIn("#result .stake-sides", "0.7 ETH")
	if mode := tab.eval(`() => field("Amount").type + " " + field("Amount").inputMode`).Str(); mode != "text decimal" || tab.valueOf("Amount") != "0,5" {
		t.Errorf("the field is %q and holds %q", mode, tab.valueOf("Amount"))
	}
	for _, pasted := range []string{"1,234.5", "1.234,5"} {
		tab.fill("Amount", "1,234")
		tab.see("is ambiguous: write 1234 or 1.234", "Correct the field “Amount”")
		tab.seeNo("If your side wins")
		tab.fill("Amount", pasted)
		tab.see("Reads as 1234.5 ETH")
	}
}

func TestCalculatorKeepsItsScenarioInTheLink(t *testing.T) {
	tab := hostSite(t, bundle.Handler(siteDir)).open("#/preview?side=reigning&challenger=3&reigning=1&own-reigning=1&deadline=1804255509&v=1")
	tab.see("unlocks on 6 Mar 2027, 14:05 UTC", "the 1 ETH that you staked earlier")
	tab.click("To defend the throne")
	tab.seeIn("[data-end=win]", "3.3 ETH")
	const want = "#/preview?side=reigning&challenger=3&reigning=1&stake=2&own-reigning=1&deadline=1804255509&v=1"
	if got := tab.eval(`() => location.hash`).Str(); got != want {
		t.Errorf("the link is %s", got)
	}
	tab.reload()
	tab.seeIn("[data-end=win]", "3.3 ETH")
	tab.visit(want[:40])
	tab.see("may have been cut short")
}

func TestCalculatorPaysAPledgeList(t *testing.T) {
	tab := openCalculator(t, "#/preview")
	const list = "Our plan\n\nSide\tAmount (ETH)\tWallet\nchallenger\t0,04\t=cmd()\nChallenger\t0,02\t<b>Ben</b>\n" +
		"reigning\t0,02\t0x5aaeb6053f3e94c9b9a09f33669435e7ef1beaed\n"
	tab.fill(pledgesLabel, list+"maybe\t1\tDee\n")
	tab.seeIn("#pledges", "1 row cannot be read", `Line 7: "maybe" is not a side`)
	tab.fill(pledgesLabel, list)
	tab.seeIn("#pledges", "3 pledges from 3 wallets", "<b>Ben</b> 0.02 ETH for the challenger 0.02066 ETH", "Rounding dust 1 wei")
	tab.screenshot("preview-pledges")
	if name, file := tab.download("Export as CSV"); name != "throne-payouts.csv" || !bytes.Contains(file, []byte("\n'=cmd(),0.04,0,0.041333333333333333,")) {
		t.Errorf("%s holds %q", name, file)
	}
	tab.click("Add them to the challenge so far")
	tab.seeIn("#pledges", "The holder is ahead", "To take the throne 0.06 ETH + 1 wei")

	tab.click("Clear")
	tab.click("Try an example")
	tab.see("4 pledges from 3 wallets")
	if !strings.Contains(tab.valueOf(pledgesLabel), "\nCleo,reigning") {
		t.Errorf("the example shows as %q", tab.valueOf(pledgesLabel))
	}
}

func TestCalculatorOpensALargeList(t *testing.T) {
	tab := openCalculator(t, "#/preview")
	tab.openPledgeFile(make([]byte, pledge.MaxBytes+1))
	tab.see("limit of 32 MiB")

	utf16 := []byte{0xff, 0xfe}
	for row := range 100_001 {
		line := fmt.Sprintf("backer %d;challenger;0,5\r\n", row)
		if row == 0 {
			line = "wallet;side;amount\r\n"
		}
		for _, character := range []byte(line) {
			utf16 = append(utf16, character, 0)
		}
	}
	tab.openPledgeFile(utf16)
	tab.seeIn("#pledges", "pledges.csv: 100,000 pledges from 100,000 wallets", "50,000.00 ETH")
	tab.clickIn("#pledges", "Next")
	tab.seeIn("#pledges", "21–40 of 100000", "backer 40 ")
	if _, file := tab.download("Export as CSV"); bytes.Count(file, []byte("\n")) != 100_001 {
		t.Errorf("the export has %d lines", bytes.Count(file, []byte("\n")))
	}
}
