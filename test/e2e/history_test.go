package e2e

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func (b *tab) downloadCSV(label string) [][]string {
	b.t.Helper()
	_, content := b.download(label)
	return testkit.Must(csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))).ReadAll())(b.t)
}

func TestTheHistoryOfAThrone(t *testing.T) {
	site, ctx := demoSite(t), t.Context()
	contracts := testkit.Must(site.chain.Throne(ctx))(t)
	tab := site.open("#/t/CROWN")

	tab.click("This reign")
	tab.seeIn("#worth", "In ETH, since", "History, not a forecast")
	if logs, lens := tab.text("#worth .income .amount"), tab.text(".holder-fees > :first-child .amount"); logs != lens {
		t.Errorf("the logs give %q for this reign, the contract %q", logs, lens)
	}
	tab.clickIn("#dynasty", "Failed challenge")
	tab.seeIn("#dynasty", "The holder wins", "To the treasury", "Export stakers")
	tab.screenshot("history")
	var payouts []string
	for _, row := range tab.downloadCSV("Export stakers")[1:] {
		payouts = append(payouts, row[0]+" "+row[5])
	}
	// 0.4 and 0.15 ETH held against 0.25: they share a bonus of 0.025, and the loser keeps four fifths.
	if want := []string{
		devchain.Bob.Hex() + " 418181818181818181", devchain.Dave.Hex() + " 200000000000000000", devchain.Erin.Hex() + " 156818181818181818",
	}; !slices.Equal(payouts, want) {
		t.Errorf("the stakers are paid %v, want %v", payouts, want)
	}

	var records []string
	for _, row := range tab.downloadCSV("Export the log")[1:] {
		records = append(records, row[1]+" "+row[6])
	}
	if got, want := strings.Join(records, ", "), "4 reigning, 4 live, 3 dethroned, 3 won, 2 dethroned, 2 won, 2 failed, 1 dethroned, 1 won"; got != want {
		t.Errorf("the log is %q, want %q", got, want)
	}

	name, content := tab.download("Add the deadlines")
	if name != "CROWN.ics" || bytes.Count(content, []byte("BEGIN:VEVENT")) != 3 || !bytes.Contains(content, []byte("DTSTART:20261211T140000Z")) {
		t.Errorf("%s:\n%s", name, content)
	}

	// A dynasty longer than a page.
	for i := range 12 {
		candidate := devchain.Accounts[1+i%2]
		id := testkit.Must(contracts.Challenge(ctx, candidate, "THRONE", candidate))(t)
		testkit.Must(contracts.Registry.Pay(ctx, candidate, devchain.Ether("0.04"), "stake", id, uint8(1)))(t)
		testkit.Check(t, site.chain.Skip(ctx, 96*3600))
		testkit.Must(contracts.Registry.Send(ctx, candidate, "finalize", id))(t)
	}
	tab.visit("#/t/THRONE")
	tab.seeIn("#worth", "To take it 0.05 ETH", "Worst-case loss 0.01 ETH")
	reigns := func(want string) {
		t.Helper()
		tab.until("the reigns "+want, func() bool { return tab.text(".era-number") == want })
	}
	reigns("13 12 11 10 9 8 7 6 5 4")
	tab.click("Older")
	reigns("3 2 1")
	tab.click("Newer")
	reigns("13 12 11 10 9 8 7 6 5 4")
}
