package assay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/ui/kit"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// Wall shows a board.
type Wall struct {
	Board  *sweep.Board
	Tokens *catalog.Catalog // those of Board
	// Settled is false while a sweep or a search is still under way.
	Settled bool

	ticker  string
	kind    int
	shown   []*finding.Finding
	unknown error
	hint    string
}

var kinds = []string{"All", "Share counts", "Feeds", "Changes"}

func kindOf(f *finding.Finding) int {
	switch f.Class {
	case finding.ShareCount:
		return 1
	case finding.PendingAction, finding.OraclePaused:
		return 3
	}
	return 2
}

// Compute applies the filters. The start of a ticker or an address matches every token that it could become.
func (c *Wall) Compute() {
	c.shown, c.unknown, c.hint = nil, nil, ""
	typed := strings.ToUpper(bare(text.Fold(c.ticker)))
	matching := map[common.Address]bool{}
	for i := range c.Tokens.Assets {
		a := &c.Tokens.Assets[i]
		if strings.HasPrefix(strings.ToUpper(a.Symbol), typed) || strings.HasPrefix(strings.ToUpper(hexutil.Encode(a.Token[:])), typed) {
			matching[a.Token] = true
		}
	}
	switch asset, err := c.Tokens.Find(c.ticker); {
	case err == nil:
		matching[asset.Token], c.hint = true, c.standing(&asset)
	case len(matching) == 0: // no further letter can mend it
		c.unknown = err
		return
	}
	for _, f := range c.Board.Findings {
		if (typed == "" || matching[f.Token]) && (c.kind == 0 || c.kind == kindOf(f)) {
			c.shown = append(c.shown, f)
		}
	}
	if c.hint == "" && len(c.shown) == 0 {
		c.hint = "No published finding matches."
	}
}

// standing says why one token's findings may not be the whole story.
func (c *Wall) standing(asset *catalog.Asset) string {
	if _, known := c.Tokens.ByAddress(asset.Token); !known {
		return "That address was not swept: it is not a known Stock Token."
	}
	for _, omitted := range c.Board.Errors {
		if omitted.Symbol == asset.Symbol {
			return asset.Symbol + " was not assessed in full: " + omitted.Error + "."
		}
	}
	if slices.ContainsFunc(c.Board.Withheld, func(f *finding.Finding) bool { return f.Token == asset.Token }) {
		return "A finding about " + asset.Symbol + " was withheld; see the verifier below."
	}
	return ""
}

func (c *Wall) source() string {
	b := c.Board
	return "Read at block " + strconv.FormatUint(b.BlockNumber, 10) + ", " + text.DateTime(b.BlockTime) + ". " + b.Cohort.Describe() + "."
}

func (c *Wall) stats() []row {
	b := c.Board
	return []row{
		{"Tokens assessed", strconv.Itoa(b.AssetsScanned - len(b.Errors))},
		{"Not one share", strconv.Itoa(b.Stats.DivergentMultipliers)},
		{"Findings", strconv.Itoa(len(b.Findings))},
	}
}

func (c *Wall) gaps() []string {
	lines := omissions("Not assessed in full: ", c.Board.Errors, kit.Pick(c.Settled, c.Board.CatalogGap, ""))
	if withheld := len(c.Board.Withheld); withheld > 0 {
		lines = append(lines, text.Count(withheld, "finding")+" withheld: the evidence did not reproduce. See the verifier below.")
	}
	return lines
}

func (c *Wall) unquoted() string {
	return "Cross-surface findings were not checked (" + text.Count(len(c.Board.Unquoted), "token") + " could have one). " +
		"They need an off-chain quote, which a browser cannot fetch; the command throne assay sweep does."
}

func (c *Wall) verification() string {
	s := "A finding is published only if every call that it cites gives the same bytes again, at the block with hash " + c.Board.BlockHash.Hex() + "."
	if len(c.Board.Findings) > 0 {
		s += " They were reproduced " + c.Board.Findings[0].Verification.Where() + "."
	}
	return s
}

func (c *Wall) outcomes() (rows []row) {
	counts := map[string]int{string(verify.Reproduced): len(c.Board.Findings)}
	for _, f := range c.Board.Withheld {
		counts[string(f.Verification.Outcome)]++
	}
	for _, outcome := range verify.Outcomes {
		rows = append(rows, row{outcomeName(outcome), strconv.Itoa(counts[string(outcome)])})
	}
	return rows
}

func outcomeName(o verify.Outcome) string { return strings.ReplaceAll(string(o), "_", " ") }
