package pledge

import (
	"bytes"
	"encoding/csv"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// FuzzRead checks that a refusal names lines of the list, in order, and that a list that is accepted
// pays out what was staked, but for dust, and reads the same when its wallets are written out plainly.
func FuzzRead(f *testing.F) {
	for _, content := range savedForms {
		f.Add([]byte(content))
	}
	for _, c := range doubtfulRows {
		f.Add([]byte(c[0]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := Read(data)
		if bad, ok := errors.AsType[BadRows](err); ok {
			lines := 1 + bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r"))
			if !slices.IsSortedFunc(bad, func(a, b BadRow) int { return a.Line - b.Line }) || bad[0].Line < 1 || bad[len(bad)-1].Line > lines {
				t.Fatalf("%q: %v", data, err)
			}
		}
		if err != nil {
			return
		}
		if s, err := list.Settle(settle.Stakes{}); err != nil || !s.Dust.LtUint64(uint64(2*len(list.Wallets))) {
			t.Fatalf("%q settled as %+v, %v", data, s, err)
		}
		again, err := Read(written(list))
		if err != nil && strings.Contains(err.Error(), "has the sum of the rows above it") {
			return // in its new place a row may look like a total
		}
		if err != nil || !reflect.DeepEqual(again.Wallets, list.Wallets) || again.Totals != list.Totals {
			t.Fatalf("%q, written as %q, gave %+v, %v", data, written(list), again, err)
		}
	})
}

func written(list *List) []byte {
	out := bytes.NewBufferString(header)
	file := csv.NewWriter(out)
	for _, wallet := range list.Wallets {
		for _, side := range []settle.Side{settle.Challenger, settle.Reigning} {
			if wei := wallet.Stakes.On(side); !wei.IsZero() {
				_ = file.Write([]string{wallet.Name, side.String(), amount.ExactETH(wei)}) // a buffer takes all
			}
		}
	}
	file.Flush()
	return out.Bytes()
}

// FuzzRecords checks that whatever encoding/csv reads, records reads alike, apart from padding.
func FuzzRecords(f *testing.F) {
	f.Add("a,\"b \"\"c\"\"\nd\", e\n\n,\nf")
	f.Fuzz(func(t *testing.T, content string) {
		file := csv.NewReader(strings.NewReader(content))
		file.FieldsPerRecord = -1
		all, err := file.ReadAll()
		if err != nil || strings.Contains(content, "\r") || len(content) > maxColumns {
			return
		}
		rows := records{rest: content, separator: ','}
		for _, want := range all {
			for i := range want {
				want[i] = trim(want[i])
			}
			if filled(want) > 0 && (!rows.next() || rows.err != nil || !slices.Equal(rows.cells, want)) {
				t.Fatalf("%q gave %q, %v; want %q", content, rows.cells, rows.err, want)
			}
		}
		if rows.next() {
			t.Fatalf("%q has the extra record %q", content, rows.cells)
		}
	})
}
