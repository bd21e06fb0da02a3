package calculator

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"throne/ui/kit"
	"throne/wasm/text"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

const (
	pledgeFileID   = "pledge-file"
	rowsOnPage     = 20
	examplePledges = "wallet,side,amount\nAda,challenger,0.25\nBen,challenger,0.1\nCleo,reigning,0.3\nAda,challenger,0.05"
)

// Pledges shows every wallet's payout for a list that is pasted or opened.
type Pledges struct {
	kit.Wired
	Standing *settle.Result // the challenge in the form above; nil if it does not read

	// The text area is not bound to its value, which may run to megabytes. To
	// replace its text, restart makes a new one that starts with draft.
	draft    string
	restarts int

	loading kit.Task
	source  string // the name of the open file
	list    *pledge.List
	listErr error
	page    int
	onTop   bool // of Standing

	settled settlement
	saveErr error
}

// settlement is a list's result, with what it was worked out from.
type settlement struct {
	list   *pledge.List
	others settle.Stakes
	result *pledge.Settlement
	err    error
}

func (c *Pledges) typed(content string) {
	c.load(c.loading.StartAfterTyping, func(context.Context) (string, []byte, error) { return "", []byte(content), nil })
}

func (c *Pledges) open() {
	c.load(c.loading.Start, func(ctx context.Context) (string, []byte, error) {
		return c.App.Host.ReadFile(ctx, pledgeFileID, pledge.MaxBytes)
	})
}

func (c *Pledges) restart(draft string) {
	c.draft = draft
	c.restarts++
	c.typed(draft)
}

// load replaces the list, unless another load starts first.
func (c *Pledges) load(start func(kit.Owner, kit.Work), fetch func(context.Context) (name string, content []byte, err error)) {
	start(c, func(ctx context.Context) (func(), error) {
		var list *pledge.List
		name, content, err := fetch(ctx)
		if err == nil && (name != "" || len(bytes.TrimSpace(content)) > 0) {
			list, err = pledge.Read(content)
		}
		return func() { c.source, c.list, c.listErr, c.page, c.saveErr = name, list, err, 0, nil }, nil
	})
}

// Compute settles the list again when it or the stakes under it have changed.
func (c *Pledges) Compute() {
	next := settlement{list: c.list}
	if c.onTop && c.Standing != nil {
		next.others = c.Standing.Totals
	}
	switch {
	case c.list == nil:
		next.err = c.listErr
	case c.onTop && c.Standing == nil:
		next = settlement{err: errors.New("correct the challenge's totals above to add the pledges to them")}
	case next.list == c.settled.list && next.others == c.settled.others:
		return
	default:
		next.result, next.err = c.list.Settle(next.others)
	}
	c.settled = next
}

func (c *Pledges) export() {
	c.saveErr = c.App.Host.Download("throne-payouts.csv", "text/csv", c.settled.result.CSV())
}

func (c *Pledges) badRows() pledge.BadRows {
	var rows pledge.BadRows
	errors.As(c.settled.err, &rows)
	return rows
}

func (c *Pledges) failure() string {
	if rows := c.badRows(); rows != nil {
		return rows.Count("row") + " cannot be read. No payout is shown until all can, since each payout depends on every row."
	}
	return kit.Sentence(c.settled.err)
}

func (c *Pledges) status() string {
	var parts []string
	switch {
	case c.loading.Running():
		return "Reading the list…"
	case c.source != "":
		parts = append(parts, text.Safe(c.source, 60)+":")
	}
	if c.list != nil {
		parts = append(parts, text.Count(c.list.Pledges, "pledge")+" from "+text.Count(len(c.list.Wallets), "wallet")+".")
		parts = append(parts, c.list.Notes...)
	}
	return strings.TrimSuffix(strings.Join(parts, " "), ":")
}
