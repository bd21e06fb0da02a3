package chain

import "context"

// Scan is the outcome of ScanLogs.
type Scan struct {
	Logs   []Log // in chain order
	Cursor Cursor
	// Complete is false while the blocks from Cursor.Next on remain unread.
	Complete bool
	// Restarted means that the cursor did not fit this chain or filter, or a reorg undid its block.
	// Logs then start at Filter.From, and whatever was kept from earlier scans must be dropped.
	Restarted bool
	Requests  int
}

// ScanLogs reads the logs from the cursor up to block to, in at most budget requests, retries
// included. The cursor passes only ranges that were read whole, so the Scan is good even with an error.
//
// It believes an empty reply. For anything that is kept, use a Follower.
func (c *Client) ScanLogs(ctx context.Context, filter Filter, cursor Cursor, to uint64, budget int) (scan Scan, err error) {
	scan.Cursor = cursor
	f := Follower{
		Client: c, Filter: filter, Cursor: &scan.Cursor, To: to,
		Take: func(page Page) error {
			scan.Logs = append(scan.Logs, page.Logs...)
			return nil
		},
		Reset: func() { scan.Logs, scan.Restarted = nil, cursor != Cursor{} || scan.Logs != nil },
		Proof: func() bool { return true },
	}
	scan.Requests, err = f.Run(ctx, budget)
	scan.Complete = f.Done()
	return scan, err
}
