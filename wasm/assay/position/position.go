// Package position says what a holder's Stock Tokens amount to, or refuses and says why.
package position

import (
	"cmp"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/market"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Confidence is how far a figure can be relied on.
type Confidence string

// A whole position is High when its shares and its value both are, Refuse when its shares are refused,
// and otherwise Degraded: the shares are sound, and the value is stale or absent.
const (
	High     Confidence = "high"
	Degraded Confidence = "degraded"
	Refuse   Confidence = "refuse"
)

// Position is one holder's balance of one token. A nil figure is refused or unknown, never zero.
type Position struct {
	Symbol      string         `json:"symbol"`
	Token       common.Address `json:"token"`
	Holder      common.Address `json:"holder"`
	BlockNumber uint64         `json:"blockNumber,string"`
	ObservedAt  string         `json:"observedAt"`

	Confidence      Confidence `json:"confidence"`
	ShareConfidence Confidence `json:"shareConfidence"`
	ValueConfidence Confidence `json:"valueConfidence"`
	// RefusalReason is why the shares were refused or, if they were not, why the value was.
	RefusalReason *rules.Fault `json:"refusalReason"`
	Warnings      []string     `json:"warnings"`
	Checks        Checks       `json:"checks"`
	Checklist     []Check      `json:"-"`

	RawBalance       *amount.JSON `json:"rawBalance"`
	TokenDecimals    *uint8       `json:"tokenDecimals"`
	UIMultiplier     *amount.JSON `json:"uiMultiplier"`
	ShareEquivalents *amount.JSON `json:"shareEquivalents"` // in the token's decimals
	TokenPriceUSD8   *amount.JSON `json:"tokenPriceUsd8"`
	SharePriceUSD8   *amount.JSON `json:"sharePriceUsd8"`
	ValueUSD8        *amount.JSON `json:"valueUsd8"`

	Feed           *common.Address `json:"feed"`
	FeedAgeSeconds *uint64         `json:"feedAgeSeconds"`
	FeedHeartbeat  uint64          `json:"feedHeartbeat,omitempty"`
	OraclePaused   *bool           `json:"oraclePaused"`
	Pending        Pending         `json:"pending"`

	Evidence []chain.Citation `json:"evidence"`
}

// Pending is a scheduled change of the multiplier. With Checked and no NewUIMultiplier there is none.
type Pending struct {
	Checked               bool         `json:"checked"`
	NewUIMultiplier       *amount.JSON `json:"newUIMultiplier"`
	EffectiveAt           string       `json:"effectiveAt,omitempty"`
	SecondsUntilEffective uint64       `json:"secondsUntilEffective,omitempty"`
}

// Judge applies the rules to a reading that was made for holder at head.
func Judge(r *reading.Reading, holder common.Address, head chain.Head) *Position {
	p := &Position{
		Symbol: r.Symbol, Token: r.Asset.Token, Holder: holder, BlockNumber: head.Number, ObservedAt: text.Timestamp(head.Time),
		Confidence: Refuse, ShareConfidence: Refuse, ValueConfidence: Refuse, Warnings: []string{},
		RawBalance: (*amount.JSON)(r.Balance), TokenDecimals: r.Token.Decimals, UIMultiplier: (*amount.JSON)(r.Token.Multiplier),
		OraclePaused: r.Token.OraclePaused, Evidence: r.Citations,
	}
	p.check(r, head.Time)
	if r.Asset.HasFeed() {
		p.Feed, p.FeedHeartbeat = &r.Asset.Feed, r.Feed.Beat()
	}
	if r.Feed.RoundFault(head.Time) == "" {
		p.FeedAgeSeconds = new(r.Feed.Age(head.Time))
	}
	if fault := p.count(r); fault != "" {
		p.RefusalReason = &fault
	} else if fault := p.value(r, head.Time); fault != "" {
		p.RefusalReason = &fault
	}
	if p.Checks.Genuine {
		p.warnOfSchedule(&r.Token, head.Time)
		p.warn(Explain(r.Token.TransferFault(r.Blocked)))
	}
	return p
}

func (p *Position) count(r *reading.Reading) rules.Fault {
	shares, fault := r.Token.SharesDown(r.Balance)
	if fault == rules.TokenNoCode {
		return fault
	}
	if fault := cmp.Or(r.Token.OriginFault(), fault); fault != "" {
		return fault
	}
	p.ShareEquivalents, p.ShareConfidence, p.Confidence = figure(shares), High, Degraded
	return ""
}

func (p *Position) value(r *reading.Reading, now uint64) rules.Fault {
	value, fault := r.Token.ValueDown(r.Balance, &r.Feed, now)
	if value == nil {
		return fault
	}
	price, fault := r.PriceDown(now)
	switch fault {
	case "":
		p.ValueConfidence, p.Confidence = High, High
	case rules.Stale:
		p.ValueConfidence = Degraded
		warning := "The price is " + text.Duration(r.Feed.Age(now)) + " old, past the feed's heartbeat."
		if closure := market.Closure(now); closure != "" {
			warning += " The market is closed (" + closure + ")."
		}
		p.warn(warning)
	default:
		return fault
	}
	p.ValueUSD8, p.TokenPriceUSD8 = figure(*value), figure(price)
	if perShare, err := amount.MulDivDown(price, amount.New(rules.One), *r.Token.Multiplier); err == nil {
		p.SharePriceUSD8 = figure(perShare)
	}
	return ""
}

func (p *Position) warnOfSchedule(t *rules.Token, now uint64) {
	switch t.ScheduleFault() {
	case "":
		p.Pending.Checked = true
	case rules.Scheduled, rules.ScheduledUndated:
		p.Pending = Pending{Checked: true, NewUIMultiplier: figure(*t.NewMultiplier)}
		if at, ok := t.ChangeTime(); ok {
			p.Pending.EffectiveAt, p.Pending.SecondsUntilEffective = text.Timestamp(at), at-min(at, now)
		}
		p.warn(t.DescribeChange(now) + " The share count changes then; the balance does not.")
	default:
		p.warn(Explain(rules.NewMultiplierUnreadable))
	}
}

func (p *Position) warn(sentence string) {
	if sentence != "" {
		p.Warnings = append(p.Warnings, sentence)
	}
}

func figure(v uint256.Int) *amount.JSON { return (*amount.JSON)(&v) }
