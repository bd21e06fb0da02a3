package kit

import (
	"errors"
	"testing"
	"time"

	"throne/wasm/chain"
	"throne/wasm/store"
)

func TestTimeGoesOnForASnapshotThatCannotBeRefreshed(t *testing.T) {
	const blockTime, days = 1_000_000, 5
	for name, feed := range map[string]Feed{"from an earlier visit": {restored: true}, "since a failed read": {Err: errors.New("offline")}} {
		feed.app, feed.Loaded, feed.Head.Time = NewApp(nil, &store.Memory{}), true, blockTime
		feed.app.Chain = chain.NewClient(chain.Config{})
		feed.readAt = time.Now().Round(0).Add(-days * 24 * time.Hour)
		if elapsed := (feed.Now() - blockTime) / 86400; elapsed != days {
			t.Errorf("%s: %d days have passed, want %d", name, elapsed, days)
		}
	}
}
