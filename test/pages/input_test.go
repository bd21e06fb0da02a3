package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
)

func TestTypedInputIsReadRightOrRefused(t *testing.T) {
	site, _ := demo(t)

	t.Run("an address from a QR code", func(t *testing.T) {
		tab := site.Open(t, "#/a/ethereum:"+devchain.Alice.Hex()+"@0x7a69")
		tab.See("$CROWN", "Only this wallet can claim")
		tab.Visit("#/a/robinhood:" + devchain.Alice.Hex())
		tab.See("which is not this chain's")
	})

	t.Run("a pledge list", func(t *testing.T) {
		const header = "wallet,side,amount\n"
		tab := site.Open(t, "#/preview")
		tab.Fill("Pledges", header+"A,challenger,0.2\nB,challenger,0.1\nTotal,challenger,0.3\nC,reigning,0.4")
		tab.SeeIn("pledges", "3 pledges from 3 wallets", "Checked and not counted: 1 row of totals, from line 4", "To take the throne")
		tab.Fill("Pledges", header+strings.Repeat("#N/A,challenger,1\n", 150))
		tab.SeeIn("pledges", "100 rows or more cannot be read", `Line 2: the wallet is "#N/A"`)
	})
}
