// Package finding turns readings into findings: ways in which someone who values a Stock Token could go wrong.
// None of them is a defect of the token, and no wording here says so.
package finding

import (
	"cmp"
	"errors"
	"sort"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// Class is a kind of finding.
type Class string

// The classes.
const (
	ShareCount         Class = "SHARE_COUNT_MISREAD_RISK"
	CrossSurface       Class = "CROSS_SURFACE_PRICE_MIX"
	StaleIndeterminate Class = "ORACLE_STALE_INDETERMINATE"
	StaleMarketClosed  Class = "ORACLE_STALE_MARKET_CLOSED"
	StaleUnexpected    Class = "ORACLE_STALE_UNEXPECTED"
	OraclePaused       Class = "ORACLE_PAUSED"
	PendingAction      Class = "PENDING_CORPORATE_ACTION"
	NotAware           Class = "INTEGRATOR_NOT_MULTIPLIER_AWARE"
)

// Classes lists every class.
var Classes = []Class{
	ShareCount, CrossSurface, StaleIndeterminate, StaleMarketClosed, StaleUnexpected, OraclePaused, PendingAction, NotAware,
}

// Severity is how much a finding matters. A greater one matters more; JSON carries its name.
type Severity uint8

// The severities.
const (
	Info Severity = iota
	Low
	Medium
	High
	Critical
)

var severityNames = [...]string{"info", "low", "medium", "high", "critical"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText implements encoding.TextMarshaler.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Severity) UnmarshalText(name []byte) error {
	for i, known := range severityNames {
		if strings.EqualFold(known, string(name)) {
			*s = Severity(i)
			return nil
		}
	}
	return errors.New("the severity " + text.Safe(string(name), 20) + " is none of " + strings.Join(severityNames[:], ", "))
}

func scale(r rules.Ratio) Severity {
	switch {
	case r.AtLeast(1000):
		return Critical
	case r.AtLeast(100):
		return High
	case r.AtLeast(10):
		return Medium
	case !r.Size.IsZero():
		return Low
	}
	return Info
}

// Finding is a claim with its evidence.
type Finding struct {
	Claim
	verify.Evidence
	// Quote is the one input that is off chain, and so cannot be reproduced.
	Quote        *Quote        `json:"offChainSource,omitempty"`
	Verification verify.Result `json:"verification"`

	size uint256.Int // of the impact, to sort by
}

// Claim is all that a finding asserts. It is comparable, so that one worked out again can be held against it.
type Claim struct {
	ID            string         `json:"id"`
	Class         Class          `json:"defectClass"`
	Severity      Severity       `json:"severity"`
	Symbol        string         `json:"symbol"`
	Token         common.Address `json:"token"`
	AffectedParty string         `json:"affectedParty"` // who bears the risk
	Title         string         `json:"title"`
	Statement     string         `json:"statement"`
	Impact        Impact         `json:"impact,omitzero"`
}

// Impact is the size of the possible error, in decimal strings.
type Impact struct {
	Percent     string `json:"percent"`
	BasisPoints string `json:"basisPoints"`
	Measures    string `json:"measures"`
	// ResidualPercent is the gap between a feed and a quote that the multiplier does not account for.
	ResidualPercent string `json:"residualPercent,omitempty"`
}

func (f *Finding) measure(r rules.Ratio, measures string) {
	f.Impact, f.size = Impact{Percent: r.Percent(), BasisPoints: r.BasisPoints(), Measures: measures}, r.Size
}

// Quote is an off-chain price of one share.
type Quote struct {
	URL       string      `json:"url"`
	MidUSD8   amount.JSON `json:"shareMidUsd8"`
	FetchedAt string      `json:"fetchedAt"`
}

// Sort puts the worst first: by severity, then by impact, then by id.
func Sort(findings []*Finding) {
	sort.Slice(findings, func(i, j int) bool {
		a, b := findings[i], findings[j]
		return cmp.Or(int(b.Severity)-int(a.Severity), b.size.Cmp(&a.size), strings.Compare(a.ID, b.ID)) < 0
	})
}
