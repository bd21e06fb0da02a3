package profile

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/throne/profile"
)

// Statements shows the case that is made for a ticker's live challenge, and takes the viewer's own.
// Show it only if the ticker's ProfileRead is set, and key it by the challenge's id.
type Statements struct {
	kit.Wired
	Live *kit.Live[*throne.Ticker]

	challenger common.Address
	seen       map[uint64]profiles.Statement // by index; none ever changes
	standing   []profiles.Statement          // the challenger's first
	unread     uint64                        // how many are as old as the newest that has not been seen
	reading    kit.Task
}

// Init runs once.
func (c *Statements) Init() { c.seen = map[uint64]profiles.Statement{} }

// Compute runs before each render.
func (c *Statements) Compute() {
	page := &c.Live.Value.Profile
	c.challenger = c.Live.Value.Latest().Candidate
	c.see(page.CandidateStatement)
	c.see(page.Statements...)
	for c.unread = page.StatementCount; c.unread > 0 && c.seen[c.unread-1].Exists; {
		c.unread--
	}
}

func (c *Statements) see(statements ...profiles.Statement) {
	before := len(c.seen)
	for _, statement := range statements {
		if statement.Exists {
			c.seen[statement.Index] = statement
		}
	}
	if len(c.seen) == before {
		return
	}
	all := make([]profiles.Statement, 0, len(c.seen))
	for _, statement := range c.seen {
		all = append(all, statement)
	}
	c.standing = profile.Standing(all, c.challenger)
}

func (c *Statements) readOn() {
	id, before := c.Live.Value.Latest().ID, c.unread
	c.reading.Start(c, func(ctx context.Context) (func(), error) {
		earlier, err := profile.ReadStatements(ctx, c.App.Chain, &c.App.Deployment, id, before)
		return func() { c.see(earlier...) }, err
	})
}

func (c *Statements) author() (common.Address, error) {
	return profile.Author(c.Live.Value, c.Live.Viewer, c.Live.Now())
}

func (c *Statements) canPost() bool {
	_, err := c.author()
	return err == nil && c.Live.ForViewer()
}

// posted reports whether a statement of the viewer's is on show.
func (c *Statements) posted() bool {
	author, _ := c.author()
	return slices.ContainsFunc(c.standing, func(s profiles.Statement) bool { return s.Author == author })
}
