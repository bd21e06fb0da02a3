package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
	"throne/wasm/assay/market"
	"throne/wasm/assay/sweep"
)

func TestAGoodBoardOutlivesBadSweeps(t *testing.T) {
	board := func(block uint64, quorum bool) *sweep.Board {
		return &sweep.Board{BlockNumber: block, AssetsScanned: 10, Cohort: market.Cohort{Quorum: quorum}}
	}
	timer := &testkit.Timer{}
	cache := boardCache{now: timer.Now}
	for _, step := range []struct {
		after   time.Duration
		next    *sweep.Board // nil for a failure
		block   uint64
		setback string
	}{
		{0, nil, 0, "no node"},
		{sweepInterval, board(1, false), 1, "<nil>"},
		{sweepInterval, board(2, true), 2, "<nil>"},
		{sweepInterval - 1, board(3, true), 2, "<nil>"},
		{1, nil, 2, "no node"},
		{sweepInterval, board(4, false), 2, "feeds could be read"},
		{sweepInterval, board(5, true), 5, "<nil>"},
	} {
		timer.Skip(step.after)
		cache.sweep = func(context.Context) (*sweep.Board, error) {
			if step.next == nil {
				return nil, errors.New("no node")
			}
			return step.next, nil
		}
		var block uint64
		got, setback := cache.recent(t.Context())
		if got != nil {
			block = got.BlockNumber
		}
		if block != step.block || !strings.Contains(fmt.Sprint(setback), step.setback) {
			t.Errorf("%+v: block %d, %v", step, block, setback)
		}
	}
}
