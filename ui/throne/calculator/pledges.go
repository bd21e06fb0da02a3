package calculator

import (
	"cmp"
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

	work *pledgeWork
	// The text area is not bound to its value, which may run to megabytes. To
	// replace its text, showTyped makes a new one that starts with draft.
	draft    string
	restarts int

	loading   kit.Task
	exportDue bool // asked for while loading
	page      int
	onTop     bool // of Standing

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

// Init takes up the list where the visitor left it.
func (c *Pledges) Init() {
	if c.work = keptPledges(c.App); c.work.FileName == "" {
		c.showTyped()
	}
}

func (c *Pledges) typed(content string) {
	c.work.set(c.App, pledgeSource{Typed: content})
	c.exportDue = false
	c.loading.StartAfterTyping(c, c.readTyped(content))
}

// restart makes a text the list, in place of whatever was typed or open.
func (c *Pledges) restart(draft string) {
	c.work.set(c.App, pledgeSource{Typed: draft})
	c.showTyped()
}

func (c *Pledges) showTyped() {
	c.draft, c.restarts, c.exportDue = c.work.Typed, c.restarts+1, false
	c.show(nil, nil)
	if c.loading.Stop(); c.draft != "" {
		c.loading.Start(c, c.readTyped(c.draft))
	}
}

func (c *Pledges) readTyped(content string) kit.Work {
	return func(context.Context) (func(), error) {
		if strings.TrimSpace(content) == "" {
			return func() { c.show(nil, nil) }, nil
		}
		list, err := pledge.Read([]byte(content))
		return func() { c.show(list, err) }, nil
	}
}

func (c *Pledges) open() {
	c.exportDue = false
	c.loading.Start(c, func(ctx context.Context) (func(), error) {
		var list *pledge.List
		name, content, err := c.App.Host.ReadFile(ctx, pledgeFileID, pledge.MaxBytes)
		if err == nil {
			list, err = pledge.Read(content)
		}
		return func() {
			c.work.set(c.App, pledgeSource{Typed: c.work.Typed, FileName: cmp.Or(name, "The file"), File: content})
			c.show(list, err)
		}, nil
	})
}

func (c *Pledges) show(list *pledge.List, err error) {
	c.work.list, c.work.err, c.page, c.saveErr = list, err, 0, nil
	if c.Compute(); c.exportDue && c.settled.result != nil {
		c.export()
	}
}

// Compute settles the list again when it or the stakes under it have changed.
func (c *Pledges) Compute() {
	next := settlement{list: c.work.list}
	if c.onTop && c.Standing != nil {
		next.others = c.Standing.Totals
	}
	switch {
	case c.work.list == nil:
		next.err = c.work.err
	case c.onTop && c.Standing == nil:
		next = settlement{err: errors.New("correct the challenge's totals above to add the pledges to them")}
	case next.list == c.settled.list && next.others == c.settled.others:
		return
	default:
		next.result, next.err = c.work.list.Settle(next.others)
	}
	c.settled = next
}

// export waits for a list that is being read, since the payouts on show are still those of the one before.
func (c *Pledges) export() {
	if c.exportDue = c.loading.Running(); c.exportDue {
		return
	}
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
	case c.work.FileName != "":
		parts = append(parts, text.Safe(c.work.FileName, 60)+":")
	}
	if c.work.list != nil {
		parts = append(parts, text.Count(c.work.list.Pledges, "pledge")+" from "+text.Count(len(c.work.list.Wallets), "wallet")+".")
		parts = append(parts, c.work.list.Notes...)
	}
	return strings.TrimSuffix(strings.Join(parts, " "), ":")
}
