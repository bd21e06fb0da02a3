package pledge

import (
	"strings"
	"testing"

	"throne/wasm/amount"
)

const (
	other = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"
	pair  = "A,challenger,0.2\nB,challenger,0.1\n"
	last  = "C,reigning,0.4\n"
	units = "wallet,side,amount,unit\n"
	notes = "wallet,side,amount,notes\n"
)

func summary(list *List) string {
	var wallets []string
	for _, wallet := range list.Wallets {
		wallets = append(wallets, wallet.Name+" "+amount.Exact(wallet.Stakes.Total(), amount.ETHDecimals))
	}
	return strings.Join(wallets, ", ")
}

func TestTotalsAreCheckedAndNotCounted(t *testing.T) {
	for name, content := range map[string]string{
		"of a side":               header + pair + "Total,challenger,0.3\n" + last,
		"of each side, at last":   header + pair + last + "Total,challenger,0.3\nTotal,reigning,0.4\nGrand total,,0.7",
		"on top":                  header + "Total,challenger,0.3\nTOTAL:,,0.7\n" + pair + last,
		"of each block":           header + pair + "Subtotal,,0.3\n" + last + "Sub-total,,0.4\nSum,,0.7",
		"side in the label":       header + pair + last + "Total challengers,,0.3\nReigning side total,,0.4",
		"label in the side":       header + pair + ",challenger Total,0.3\n" + last,
		"under a title":           header + pair + last + "Totals\nChallenger,,0.3\nReigning,,0.4",
		"without a label":         header + pair + last + ",,0.7",
		"of a wallet":             header + pair + "B Total,,0.1\n" + last,
		"of a team":               header + pair + "Team North total,challenger,0.3\n" + last,
		"in other languages":      header + pair + "Summe,challenger,0.3\n" + last + "合计,reigning,0.4\nИтого,,0.7",
		"label in a spare column": "no," + header + "1,A,challenger,0.2\n2,B,challenger,0.1\nTotal,,challenger,0.3\n3," + last,
	} {
		list, err := Read([]byte(content))
		if err != nil || summary(list) != "A 0.2, B 0.1, C 0.4" || len(list.Notes) != 1 || !strings.Contains(list.Notes[0], "not counted") {
			t.Errorf("%s: %+v, %v", name, list, err)
		}
	}
}

func TestReadsWhatASpreadsheetHolds(t *testing.T) {
	for _, c := range []struct{ content, want, note string }{
		{units + "A,challenger,500,gwei\nB,reigning,0.5,ETH\nC,reigning,7 wei,Wei\nD,reigning,2 ETH,", "A 0.0000005, B 0.5, C 0.000000000000000007, D 2", ""},
		{units + "A,challenger,1,ETH\nB,reigning,2,", "A 1, B 2", ""},
		{"wallet,side,amount,token\nA,challenger,1,THRONE", "A 1", ""},
		{"wallet,side,amount,gas,gas unit\nA,challenger,0.5,30,gwei", "A 0.5", ""},
		{"wallet,side,Amount,Amount (ETH)\nA,challenger,750,0.25", "A 0.25", ""},
		{"wallet,side,Amount,Currency,Amount in ETH\nA,challenger,750,USD,0.25", "A 0.25", ""},
		{"wallet,side,amount,pledge,stake\nA,challenger,0.5,yes,0.50", "A 0.5", ""},
		{"Pledges (USD and ETH)\nwallet,side,Amount (ETH)\nA,challenger,1", "A 1", ""},
		{header + `A,challenger,"2,000"` + "\n" + `B,reigning,"1,000.50"`, "A 2000, B 1000.5", ""},
		{"wallet;side;amount\nA;challenger;2.000\nB;reigning;1.000,50", "A 2000, B 1000.5", "decimal marks"},
		{header + "A,challenger,0.1 ETH + 1 wei", "A 0.100000000000000001", ""},
		{"wallet,side,amount,usd\nA,challenger,1,250.50\nB,reigning,0.5,125.25", "A 1, B 0.5", ""},
		{notes + `A,challenger,"1","250.50"` + "\nB,reigning,2,2027-01-05", "A 1, B 2", ""},
		{header + address + ",challenger,1\nrobinhood:" + address + ",challenger,2\nethereum:" + address + "@0x7a69,reigning,4", address + " 7", ""},
		{header + "Ada,challenger,1\nA\u200bda,challenger,2", "Ada 3", ""},
		{header + "Total Recall,challenger,1\nSum Lee,challenger,3\nHolder,reigning,5\n#1 fan,reigning,6\n👑,reigning,7\nWei,reigning,8\n42,reigning,26\nMax,reigning,9",
			"Total Recall 1, Sum Lee 3, Holder 5, #1 fan 6, 👑 7, Wei 8, 42 26, Max 9", ""},
		{header + "Challenger 1,challenger,1\nChallenger 2,challenger,1\nHolder,reigning,2", "Challenger 1 1, Challenger 2 1, Holder 2", ""},
		{header + pair + "Cleo,challenger,0.3\n" + last, "A 0.2, B 0.1, Cleo 0.3, C 0.4", "Line 4 equals the sum of the challenger rows"},
	} {
		list, err := Read([]byte(c.content))
		if err != nil {
			t.Errorf("%q: %v", c.content, err)
		} else if noted := strings.Join(list.Notes, " "); summary(list) != c.want || !strings.Contains(noted, c.note) || c.note == "" && noted != "" {
			t.Errorf("%q gave %s, with the notes %q", c.content, summary(list), noted)
		}
	}
}

var doubtfulRows = [][2]string{
	{header + pair + "Total,challenger,0.35\n" + last, "line 4: this total is not the sum of the good challenger rows above it, 0.3 ETH"},
	{header + pair + "Team North total,challenger,0.35\n", "line 4: this total is not the sum"},
	{header + pair + "Average,challenger,0.15\n", "line 4: this total is not the sum"},
	{header + pair + "Total,challenger,#REF!\n", "line 4: in this total, the amount"},
	{header + pair + "All challengers,challenger,0.3\n", `line 4: "All challengers" has the sum of the rows above it`},
	{header + pair + "Total Team North,challenger,0.3\n", "has the sum of the rows above it"},
	{header + pair + ",challenger,0.3\n", "line 4: the wallet is missing"},

	{units + "A,challenger,500,USDC", `line 2: the unit is "USDC"`},
	{units + "A,challenger,500,mETH", `line 2: the unit is "mETH"`},
	{"wallet,side,amount,asset\nA,challenger,500,USDC", `line 2: the unit is "USDC"`},
	{units + "A,challenger,500,gwei\nB,reigning,700,", "line 3: the unit is missing"},
	{units + "A,challenger,500 ETH,gwei", "disagree"},
	{"wallet,side,amount (ETH),unit\nA,challenger,500,gwei", "line 2: the unit is gwei, but the amount's heading says ETH"},
	{notes + "A,challenger,500,gwei", `line 2: "gwei" stands beside the amount`},
	{"wallet,side,,amount\nA,challenger,$,500", `line 2: "$" stands beside the amount`},
	{"All amounts in gwei\n" + header + "A,challenger,500", "line 1: the title speaks of amounts in gwei"},
	{header + ",,(gwei)\nA,challenger,500", `line 2: this row gives the amounts in "(gwei)"`},
	{"wallet,side,amount,ETH\nA,challenger,750,0.25", `line 2: the amounts under "amount" and "ETH" differ`},
	{"wallet,side,amount,Stake (ETH)\nA,challenger,750,0.25", "differ"},

	{notes + "A,challenger,1,250.50", `line 2: "1,250.50" may be one amount`},
	{notes + "A,challenger,1,5\nB,reigning,2,paid", `line 2: "1,5" may be one amount`},
	{notes + "A,challenger,1,5 ETH\nB,reigning,2", "line 2: \"1,5 ETH\" may be one amount"},
	{"wallet,side,usd,amount,notes\nA,challenger,1,250,0.5\nB,reigning,900,0.3,", `line 2: "250,0.5" may be one amount`},
	{"side,amount,wallet,notes\nchallenger,1,5,A\nreigning,2,B", `line 2: "1,5" may be one amount`},

	{header + "#N/A,challenger,1\n#N/A,reigning,2", `2 bad rows` + "\n" + `line 2: the wallet is "#N/A", which a spreadsheet shows`},
	{header + "#REF!,challenger,1\n#NAME?,challenger,1\n#NV,challenger,1\n#¡VALOR!,challenger,1\n#SPILL!,challenger,1\n####,challenger,1\nErr:502,challenger,1", "7 bad rows"},
	{header + "A,challenger,#DIV/0!", `line 2: the amount is "#DIV/0!"`},
	{header + "n/a,challenger,1\nTBD,challenger,1\n-,challenger,1\n???,challenger,1\n〃,challenger,1\nSame as above,challenger,1\nNULL,challenger,1", "7 bad rows"},
	{header + "5.17e+47,challenger,1", "a spreadsheet turned"},
	{header + address + ",challenger,1\neth:" + address + ",challenger,1", `line 3: "eth:` + address + `" has the prefix "eth:"`},
	{header + "robinhood:" + address[:41] + "D,challenger,1", "typo"},
	{header + "Ada (" + address + "),challenger,1", "other text beside the address"},
	{"wallet,address,side,amount\nLedger," + address + ",challenger,1\nLedger," + other + ",challenger,2", `line 3: "Ledger" has another address`},
}

func TestADoubtfulRowIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range doubtfulRows {
		if list, err := Read([]byte(c[0])); err == nil {
			t.Errorf("%q was read as %s", c[0], summary(list))
		} else if !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q: %v; want %q", c[0], err, c[1])
		}
	}
}
