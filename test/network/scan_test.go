package network

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
)

// approveUpTo emits approvals of 1 to n, one a block, and returns those amounts.
func (r *rig) approveUpTo(n int64) (amounts []uint64) {
	for i := int64(1); i <= n; i++ {
		r.approve(i)
		amounts = append(amounts, uint64(i))
	}
	return amounts
}

func (r *rig) amounts(logs []chain.Log) (amounts []uint64) {
	r.Helper()
	for _, log := range logs {
		event, err := erc20.DecodeApprovalEvent(log.Log)
		testkit.Check(r, err)
		amounts = append(amounts, event.Value.Uint64())
	}
	return amounts
}

// throughJSON returns v as it comes back from storage.
func throughJSON[T any](r testing.TB, v T) (loaded T) {
	r.Helper()
	data, err := json.Marshal(v)
	testkit.Check(r, err)
	testkit.Check(r, json.Unmarshal(data, &loaded))
	return loaded
}

func TestScansFindEveryLogOnceWithinTheirBudget(t *testing.T) {
	r := newRig(t)
	want := r.approveUpTo(20)
	limits := func(span uint64, results int) rpcdouble.Limits {
		l := rpcdouble.PublicLimits
		l.LogSpan, l.LogResults = span, results
		return l
	}
	for name, c := range map[string]struct {
		limits      rpcdouble.Limits
		faultRate   float64
		maxRequests int
	}{
		"no limit":     {rpcdouble.PublicLimits, 0, 1},
		"stated span":  {limits(10, 100), 0, 5},
		"result limit": {limits(1000, 3), 0, 16},
		"faults":       {limits(5, 3), 0.3, 60},
	} {
		r.connect(r.proxy.URL)
		r.proxy.SetLimits(c.limits)
		r.proxy.FailRandomly(7, c.faultRate, append(rpcdouble.QuickFaults, rpcdouble.LogTimeout)...)
		var scan chain.Scan
		var got []uint64
		for total := 0; !scan.Complete; {
			r.proxy.Reset()
			scan, _ = r.client.ScanLogs(r.ctx, r.approvals(), throughJSON(r, scan.Cursor), r.head(), 3)
			got = append(got, r.amounts(scan.Logs)...)
			n := len(r.proxy.Requests())
			if total += n; n > 3 || n != scan.Requests || total > c.maxRequests || scan.Restarted {
				t.Fatalf("%s: %d requests, %d in all, for %+v", name, n, total, scan)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: found %v", name, got)
		}
	}
}

func TestARangeThatCannotBeReadIsNotPassed(t *testing.T) {
	r := newRig(t)
	block := uint64(r.approve(1).BlockNumber)
	limits := rpcdouble.PublicLimits
	limits.LogResults = 0
	r.proxy.SetLimits(limits)
	scan, err := r.client.ScanLogs(r.ctx, r.approvals(), chain.Cursor{}, block, 100)
	if chain.KindOf(err) != chain.TooWide || scan.Complete || scan.Cursor.Next != block {
		t.Errorf("scan %+v, error %v; want a stop before block %d", scan, err, block)
	}

	// anvil would answer for blocks that it does not have yet.
	scan, err = r.client.Only(r.node.URL).ScanLogs(r.ctx, r.approvals(), chain.Cursor{}, block+5, 2)
	if chain.KindOf(err) != chain.Lagging || scan.Complete || scan.Cursor.Next != 0 {
		t.Errorf("scan %+v, error %v", scan, err)
	}
}

func TestCursorsResumeOrRestart(t *testing.T) {
	r := newRig(t)
	r.approveUpTo(3)
	scan := func(cursor chain.Cursor, restarted bool, want ...uint64) chain.Scan {
		t.Helper()
		s, err := r.client.ScanLogs(r.ctx, r.approvals(), cursor, r.head(), 5)
		if got := r.amounts(s.Logs); err != nil || !s.Complete || s.Restarted != restarted || !slices.Equal(got, want) {
			t.Fatalf("found %v (%v), restarted %t; want %v, %t", got, err, s.Restarted, want, restarted)
		}
		return s
	}
	first := scan(chain.Cursor{}, false, 1, 2, 3)
	if loaded := throughJSON(r, first.Logs); !reflect.DeepEqual(loaded, first.Logs) {
		t.Errorf("stored logs came back as %+v", loaded)
	}
	scan(first.Cursor, false)
	r.approve(4)
	cursor := scan(first.Cursor, false, 4).Cursor

	testkit.Check(r, r.node.RPC(r.ctx, nil, "anvil_rollback", 1))
	r.approve(5)
	cursor = scan(cursor, true, 1, 2, 3, 5).Cursor

	for _, spoil := range []func(*chain.Cursor){
		func(c *chain.Cursor) { c.Version++ },
		func(c *chain.Cursor) { c.Filter[0]++ },
		func(c *chain.Cursor) { c.Next += 1000 },
		func(c *chain.Cursor) { c.Next-- },
		func(c *chain.Cursor) { c.Parent = [32]byte{} },
	} {
		spoiled := cursor
		spoil(&spoiled)
		scan(spoiled, true, 1, 2, 3, 5)
	}
}
