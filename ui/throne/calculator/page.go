package calculator

import (
	"slices"
	"strings"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/throne/settle"
)

// Page is the calculator.
type Page struct {
	kit.Wired
	render.Island

	form     form
	linkErr  error // why the link that opened the page was not used
	startOwn bool  // whether it opened with earlier stakes

	standing *settle.Result // before the stake; nil while a total does not read
	preview  *settle.Preview
	problem  error // why preview is nil
	choice   int   // of side, in the order shown
}

// New returns the calculator on the scenario in a link's query, or on an example.
func New(query string) kit.Page {
	c := &Page{form: exampleForm()}
	if query = strings.TrimPrefix(query, "?"); query != "" {
		var linked form
		if linked, c.linkErr = readLink(query); c.linkErr == nil {
			c.form = linked
		}
	}
	c.startOwn = c.form.entries[ownChallenger].typed+c.form.entries[ownReigning].typed != ""
	c.recalculate()
	return c
}

// Title implements kit.Page.
func (c *Page) Title() string { return "Calculator" }

var (
	choices      = [...]settle.Side{settle.Challenger, settle.Reigning}
	choiceLabels = []string{"Back the challenger", "Back the holder"}
)

func (c *Page) recalculate() {
	c.form.read()
	c.choice = slices.Index(choices[:], c.form.side)
	c.standing, _ = c.form.standing() // preview fails for the same reason
	c.preview, c.problem = c.form.preview()
}

// edited follows every change to the form, and keeps the address bar a link to it.
func (c *Page) edited() {
	c.linkErr = nil
	c.recalculate()
	if c.shareable() {
		c.App.Host.ReplaceRoute(c.form.link())
	}
}

func (c *Page) chooseSide() {
	c.form.side = choices[c.choice]
	c.edited()
}

func (c *Page) fill(side settle.Side, wei uint256.Int) {
	c.form.side = side
	c.form.set(stake, wei)
	c.edited()
}

func (c *Page) shareable() bool { return c.form.check(0, inputCount-1) == nil }

func (c *Page) shareURL() string {
	if c.App.Host == nil {
		return ""
	}
	site, _, _ := strings.Cut(c.App.Host.URL(), "#")
	return site + c.form.link()
}

// shareLabel promises no link in a copy of the one-file calculator that knows of no site.
func (c *Page) shareLabel() string {
	return kit.Pick(strings.HasPrefix(c.shareURL(), "#"), "Copy scenario", "Copy link")
}

func (c *Page) standingText() string {
	switch {
	case c.standing == nil:
		return ""
	case c.standing.Totals.Challenger.LtUint64(settle.BondWei):
		return c.standing.Standing() + " A real challenge opens with a bond of 0.01 ETH on the challenger's side."
	}
	return c.standing.Standing()
}
