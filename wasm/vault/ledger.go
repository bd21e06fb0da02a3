package vault

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
)

// An Entry is one line of a Ledger.
type Entry struct {
	Label string
	Value uint256.Int
	// Out marks an amount that is taken away.
	Out bool
	// Evidence is nil for an amount that is worked out from several reads.
	Evidence *chain.Citation
}

// A Ledger is entries that add up to its total, to the wei.
type Ledger struct {
	Entries []Entry
	Total   Entry
}

func (f *Figure) entry(label string, out bool) Entry { return Entry{label, f.Value, out, &f.Evidence} }

// FloatLedger accounts for the float, in IMD. The vault counts neither what tenders paid nor what came in
// without a swap. h can tell the first, and so the second; with nil, or if it is behind, they share an entry.
func (s *Snapshot) FloatLedger(h *History) Ledger {
	var asks uint256.Int
	asks.Mul(&askCost, uint256.NewInt(s.Asks))
	pending := amount.SubOrZero(s.Pending.Value, s.deferredBurn)
	fromSwaps, accounted := s.LifetimeFloat.Value, plus(s.Float.Value, plus(asks, pending))

	entries := []Entry{s.LifetimeFloat.entry("Half of every trade's fee", false)}
	payouts, known := s.payouts(h)
	switch withPayouts := plus(accounted, payouts); {
	case known && !withPayouts.Lt(&fromSwaps):
		entries = append(entries,
			Entry{Label: "Pool fees and gifts", Value: amount.SubOrZero(withPayouts, fromSwaps)},
			Entry{Label: "Paid for tenders", Value: payouts, Out: true})
	case accounted.Lt(&fromSwaps):
		entries = append(entries, Entry{Label: "Paid for tenders, less pool fees and gifts", Value: amount.SubOrZero(fromSwaps, accounted), Out: true})
	default:
		entries = append(entries, Entry{Label: "Pool fees and gifts, less paid for tenders", Value: amount.SubOrZero(accounted, fromSwaps)})
	}
	entries = append(entries, Entry{Label: "Paid for asks", Value: asks, Out: true}, Entry{Label: "Still pending", Value: pending, Out: true})
	return Ledger{entries, s.Float.entry("Float", false)}
}

// payouts is the IMD that all tenders were paid. It is known if the logs have every tender of the snapshot.
func (s *Snapshot) payouts(h *History) (paid uint256.Int, known bool) {
	if h == nil || s.Tendered.Value.IsZero() {
		return paid, s.Tendered.Value.IsZero()
	}
	m := h.markAt(vaultEvents, s.Head.Number)
	return m.Payouts, m.Totals[tendered] == s.Tendered.Value && !m.Payouts.IsZero() // the first release kept no payouts
}

// SupplyLedger accounts for the PERK in circulation.
func (s *Snapshot) SupplyLedger() Ledger {
	return Ledger{
		Entries: []Entry{
			s.Supply.entry("Supply", false),
			s.Tendered.entry("Tendered", true),
			{Label: "Burned from pool fees or by holders", Value: s.BurnedPERK(), Out: true},
		},
		Total: s.Circulating.entry("Circulating", false),
	}
}

// BurnedPERK is what reached the burn address without being tendered.
func (s *Snapshot) BurnedPERK() uint256.Int {
	return amount.SubOrZero(s.Supply.Value, plus(s.Circulating.Value, s.Tendered.Value))
}
