package pledge

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

const (
	address = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
	header  = "wallet,side,amount\n"
	rows    = address + ",challenger,1.234\nZoë,reigning,0.5\n" + address + ",reigning,0.25\n"
	plain   = header + rows
)

func mustRead(t testing.TB, content string) *List {
	t.Helper()
	list, err := Read([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func inUTF16(order binary.AppendByteOrder, content string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(content)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }

var savedForms = map[string]string{
	"semicolons and decimal commas": replaced(",", ";", ".", ","),
	"tabs":                          replaced(",", "\t"),
	"quoted decimal commas":         replaced("1.234", `"1,234"`, "0.5", `"0,5"`, "0.25", `"0,25"`),
	"BOM and CRLF":                  "\ufeff" + replaced("\n", "\r\n"),
	"CR":                            replaced("\n", "\r"),
	"UTF-16 LE":                     inUTF16(binary.LittleEndian, "\ufeff👑\n"+plain),
	"UTF-16 BE without a BOM":       inUTF16(binary.BigEndian, plain),
	"Windows-1252":                  replaced("ë", "\xeb"),
	"Windows-1252 joined to UTF-8":  replaced("0.5\n", "0.5\n"+address+" Total\xa0,,1.234\n"),
	"letter case":                   replaced("wallet", "WALLET", "challenger", "Challenger", address+",r", strings.ToUpper(address)+",R"),
	"padding":                       replaced(",", " ,\u00a0", "Zoë", ` "Zoë " `),
	"empty rows":                    "\n,,\n" + replaced("\n", "\n\n , ,\n"),
	"title":                         "sep=,\n\"Pledges, side by side\nAmount: 2\n\n" + plain,
	"units and a total":             header + ",,(ETH)\n" + rows + "Total:,,1.984",
	"table from a chat":             "```\n" + replaced(",", " | ", "amount\n", "amount\n--- | --- | --:\n") + "```",
	"full-width letters":            replaced("side", "ｓｉｄｅ", "challenger", "ｃｈａｌｌｅｎｇｅｒ."),
	"sorted with its header":        address + ",1.234,challenger\nwallet,amount,side\nZoë,0.5,reigning\n" + address + ",0.25,reigning",
	"a note of two lines first":     "note," + header + "\"two\nlines\"," + strings.ReplaceAll(rows, "\n", "\n,"),
	"no header":                     rows,
	"repeated header":               replaced("Zoë", "\ufeff"+header+"Zoë"),
	"trailing separators":           replaced("\n", ",,\n"),
	"units and exponents":           replaced("0.5", "0.5 ETH", "0.25", "2.50E-01"),
	"text-guarded addresses":        replaced(address+",c", `="`+address+`",c`, address, "'"+address),
	"column order and extras": "Name,Amount (ETH),note,Side,Wallet address\nA,1.234,\"two\nlines, \"\"quoted\"\"\",challenger," + address +
		"\nB,0.5,,reigning,Zoë\nC,0.25,5\" disk,reigning," + address,
}

func TestReadsTheSameHoweverSaved(t *testing.T) {
	want := []Wallet{
		{address, settle.Stakes{Challenger: amount.New(1234e15), Reigning: amount.New(25e16)}},
		{"Zoë", settle.Stakes{Reigning: amount.New(5e17)}},
	}
	for name, content := range savedForms {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, content); !reflect.DeepEqual(got.Wallets, want) || got.Pledges != 3 {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestWindows1252IsDecodedToTheLastByte(t *testing.T) {
	for saved, want := range map[string]string{
		"\x80\x80\x80 Zo\xeb": "€€€ Zoë", "\xd8\xdc\xf0\x9f👑\xd8": "ØÜðŸ👑Ø", "\r\xd8Á": "\nØÁ", "\x81": "\ufffd",
		strings.Repeat("x", 4096) + "\xeb": strings.Repeat("x", 4096) + "ë",
	} {
		if got, _, err := decode([]byte(saved)); err != nil || got != want {
			t.Errorf("%.20q gave %.20q, %v", saved, got, err)
		}
	}
}

func TestInferencesAreStated(t *testing.T) {
	for content, want := range map[string]int{
		plain: 0, savedForms["Windows-1252"]: 1, savedForms["quoted decimal commas"]: 1,
		"wallet,side,amount,note\na,reigning,1,5\nb,reigning,2,5": 1,
	} {
		if notes := mustRead(t, content).Notes; len(notes) != want {
			t.Errorf("%q has the notes %q", content, notes)
		}
	}
}

func TestNamesIgnoreCaseAndSpacing(t *testing.T) {
	list := mustRead(t, header+"Ann Lee,challenger,1\nANN  LEE,challenger,2\n0xAlice,reigning,1")
	if len(list.Wallets) != 2 || list.Wallets[0] != (Wallet{"Ann Lee", settle.Stakes{Challenger: amount.New(3e18)}}) {
		t.Errorf("got %+v", list.Wallets)
	}
}

func TestEveryBadRowIsReported(t *testing.T) {
	cases := [][2]string{
		{"a,sideways,1", `"sideways" is not a side`},
		{"a,reigning,", "the amount is missing"},
		{",reigning,1", "the wallet is missing"},
		{"a,,3", "the side is missing"},
		{"Total,,3", "not the sum of the good rows above it, 1 ETH"},
		{"a,reigning,0", "the amount is zero"},
		{"a,reigning,-1", "is negative"},
		{`a,reigning,"1,234"`, "is ambiguous"},
		{"a,reigning,1,5", "the comma in 1,5 splits the amount"},
		{"a,reigning,1,x", "has 4 cells and the header 3"},
		{"a;reigning;1", "is one cell"},
		{"a,reigning,1e11", "exceed what the contract can hold"},
		{address[:41] + "D,reigning,1", "typo"},
		{"0x1234,reigning,1", "has 4 hex digits"},
		{"5.17E+47,reigning,1", "a spreadsheet turned"},
		{"a\x1bb,reigning,1", "control character"},
		{strings.Repeat("x", 101) + ",reigning,1", "longer than 100"},
		{`"a,reigning,1`, "not closed"},
		{"a,reigning,many", "is not a number"},
	}
	content := "A title\r\n" + header + "good,reigning,1\n"
	for _, c := range cases {
		content += "\r\n" + c[0] + "\n"
	}
	var bad BadRows
	if _, err := Read([]byte(content)); !errors.As(err, &bad) || len(bad) != len(cases) {
		t.Fatalf("got %v", err)
	}
	for i, c := range cases {
		if line := 5 + 2*i; bad[i].Line != line || !strings.Contains(bad[i].Cause, c[1]) {
			t.Errorf("got %q, want line %d and %q", bad[i], line, c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{" \n", "is empty"},
		{header, "no pledges"},
		{"hello\nworld", "no header"},
		{"wallet,side,amount (wei)\na,reigning,1", "line 1: the header has no amount column"},
		{"wallet,side,amount,Amount\na,reigning,1,2", "two amount columns"},
		{"a,reigning,1\n" + plain + "b,oops,1", "line 6"},
		{"b,oops,1\n" + rows, "line 1"},
		{"A title\nb,oops,1\n" + plain, `line 2: "oops" is not a side`},
		{"b,reigning,some\n" + plain, "line 1: the amount"},
		{"wallet,side,amount,note\na,reigning,1,\"\nb,reigning,2,\"\n", "line 2: a \" mark here joins"},
		{"wallet,side,amount,note\na,reigning,1,5,", "splits the amount"},
		{"wallet;side;amount\na;reigning;0,5\nb;reigning;1.234", "is ambiguous"},
		{"PK\x03\x04", "workbook"},
		{"\x89PNG\r\n\x1a\n\x00\x00", "not UTF-8 or UTF-16"},
		{inUTF16(binary.LittleEndian, plain) + "x", "not UTF-8 or UTF-16"},
		{strings.Repeat("x", MaxBytes+1), ErrTooLarge.Error()},
		{strings.Repeat("\n", maxLines+1), ErrTooLarge.Error()},
	} {
		if _, err := Read([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.50q: %v; want %q", c[0], err, c[1])
		}
	}
}

func TestSettleAndExport(t *testing.T) {
	list := mustRead(t, header+"=cmd(),challenger,0.02\nb,challenger,0.02\nc,challenger,0.02\nd,reigning,0.02")
	s, err := list.Settle(settle.Stakes{})
	if err != nil || s.Dust != amount.New(2) {
		t.Fatalf("got %+v, %v; want 2 wei of dust", s, err)
	}
	const share = ",0.02,0,0.020666666666666666,0.000666666666666666,20666666666666666\r\n"
	want := "\ufeffwallet,challenger_eth,reigning_eth,payout_eth,profit_eth,payout_wei\r\n" +
		"'=cmd()" + share + "b" + share + "c" + share + "d,0,0.02,0.016,-0.004,16000000000000000\r\n"
	if got := string(s.CSV()); got != want {
		t.Errorf("got %q", got)
	}
	if s, err = list.Settle(settle.Stakes{Reigning: amount.New(4e16)}); err != nil || s.Winner != settle.Reigning || s.Payouts[3] != amount.New(22e15) {
		t.Errorf("with other defenders: %+v, %v", s, err)
	}
}

func manyPledges(n int) []byte {
	out := bytes.NewBufferString(header)
	for i := range n {
		fmt.Fprintf(out, "0x%040x,%s,0.%06d\n", i, settle.Side(i%2), i+1)
	}
	return out.Bytes()
}

func TestHundredThousandRows(t *testing.T) {
	s, err := mustRead(t, string(manyPledges(100_000))).Settle(settle.Stakes{})
	if err != nil || len(s.Payouts) != 100_000 || amount.ExactETH(s.Totals.Total()) != "5000.05 ETH" || !s.Dust.LtUint64(100_000) {
		t.Errorf("%d payouts, %v", len(s.Payouts), err)
	}
}

func BenchmarkReadAndSettle(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 400_000} {
		content := string(manyPledges(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := mustRead(b, content).Settle(settle.Stakes{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
