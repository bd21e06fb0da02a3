package pages

import (
	"strings"
	"testing"

	"throne/internal/pagetest"
)

func listOf(name string) string { return "wallet,side,amount\n" + name + ",challenger,1\n" }

func openPledges(t *testing.T) *pagetest.Tab {
	t.Parallel()
	tab := pagetest.Site{}.Open(t, "#/preview")
	tab.Fill("Pledges", listOf("Ada"))
	tab.SeeIn("pledges", "1 pledge from", "Ada")
	return tab
}

func TestExportingAtOnceGivesTheListAsEdited(t *testing.T) {
	tab := openPledges(t)
	tab.Fill("Pledges", listOf("Ben"))
	if csv := tab.Download("Export as CSV").Content; !strings.Contains(csv, "Ben") || strings.Contains(csv, "Ada") {
		t.Errorf("exported %q", csv)
	}
}

func TestAnOpenFileIsTheOnlyListAndLosesNothingTyped(t *testing.T) {
	tab := openPledges(t)
	tab.Choose("Open a file", pagetest.File{Name: "plan.csv", Content: listOf("Cleo")})
	tab.SeeIn("pledges", "plan.csv: 1 pledge", "Cleo")
	tab.SeeNo("Pledges: wallet") // so nothing can be typed over it
	tab.SeeNo("Ada")

	tab.Click("Close the file")
	tab.SeeValue("Pledges", listOf("Ada"))
	tab.SeeNo("Cleo")
	if csv := tab.Download("Export as CSV").Content; !strings.Contains(csv, "Ada") {
		t.Errorf("exported %q", csv)
	}
}

func TestAPledgeListOutlastsThePage(t *testing.T) {
	tab := openPledges(t)
	tab.Fill("Pledges", listOf("Ben"))
	tab.Visit("#/preview?v=1")
	tab.SeeValue("Pledges", listOf("Ben"))
	tab.SeeIn("pledges", "1 pledge from", "Ben")

	tab.Choose("Open a file", pagetest.File{Name: "plan.csv", Content: listOf("Cleo")})
	tab.See("Cleo")
	tab.Back()
	tab.SeeIn("pledges", "plan.csv: 1 pledge", "Cleo")

	tab = tab.Reload()
	tab.SeeIn("pledges", "plan.csv: 1 pledge", "Cleo")
	tab.Click("Close the file")
	tab.SeeValue("Pledges", listOf("Ben"))
	tab.Click("Clear")
	tab.Reload().SeeValue("Pledges", "")
}

func TestAListTooLargeToStoreSaysSoAndNoOlderOneReturns(t *testing.T) {
	tab := openPledges(t)
	tab.Fill("Pledges", listOf("Ben")+strings.Repeat("Ben,challenger,1\n", 9999))
	tab.See("could not be saved here")
	tab.Visit("#/preview?v=1")
	tab.See("10,000 pledges")
	tab.Reload().SeeValue("Pledges", "")
}
