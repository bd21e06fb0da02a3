package vault

import (
	"testing"

	"throne/wasm/amount"
)

func TestAReorgDropsWholeSpansAndKeepsTheAskOnlyIfItIsOlder(t *testing.T) {
	for askBlock, want := range map[uint64]struct {
		from   uint64
		burned uint64
	}{115: {116, 2}, 116: {100, 0}} {
		h := History{From: 100, Span: 8, Ask: Ask{Number: 1}}
		h.Streams[vaultEvents].AskBlock = askBlock
		for i, block := range []uint64{103, 115, 117, 130} {
			h.Streams[vaultEvents].Marks = append(h.Streams[vaultEvents].Marks, mark{Block: block, Totals: totals{burned: amount.New(uint64(i + 1))}})
		}
		onShow := h
		from := h.rewind(vaultEvents, 120)
		if from != want.from || h.totalsAt(vaultEvents, 200)[burned] != amount.New(want.burned) || (h.Ask.Number == 1) != (askBlock < from) {
			t.Errorf("with an ask in block %d it went back to %d, and left %+v", askBlock, from, h)
		}
		if onShow.totalsAt(vaultEvents, 200)[burned] != amount.New(4) {
			t.Error("a copy of the history changed")
		}
	}
}
