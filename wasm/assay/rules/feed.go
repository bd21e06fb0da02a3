package rules

import (
	"cmp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/bind/feed"
)

// Seconds.
const (
	DefaultHeartbeat = 86_400
	// Heartbeat rounds land up to half a minute late; without a grace every quiet feed is stale once a day.
	grace        = 600
	maxClockSkew = 60
)

// Feed is what was read from a price feed at one block. Its zero value is the feed of a token that has none.
type Feed struct {
	Address   common.Address
	Heartbeat uint64 // zero means DefaultHeartbeat
	NoCode    bool

	Round       *feed.LatestRoundDataResult
	Decimals    *uint8
	Description *string
}

// PriceDown returns the dollar price of one token. With the fault Stale, and no other, it is still returned.
func (f *Feed) PriceDown(now uint64) (usd8 uint256.Int, fault Fault) {
	if fault := f.RoundFault(now); fault != "" {
		return usd8, fault
	}
	whole, fault := unit(f.Decimals, FeedDecimalsUnreadable, FeedDecimalsTooMany)
	if fault != "" {
		return usd8, fault
	}
	usd8, fault = mulDivDown(f.Round.Answer.Bits, amount.New(1e8), whole, PriceOverflow)
	switch {
	case fault != "":
		return usd8, fault
	case usd8.IsZero():
		return usd8, PriceZero
	case f.Age(now) > f.MaxAge():
		return usd8, Stale
	}
	return usd8, ""
}

// AnswerFault is empty only when the feed gave an answer above zero.
func (f *Feed) AnswerFault() Fault {
	switch {
	case f.Address == common.Address{}:
		return NoFeed
	case f.NoCode:
		return FeedNoCode
	case f.Round == nil:
		return RoundUnreadable
	case f.Round.Answer.Sign() <= 0:
		return AnswerNotPositive
	}
	return ""
}

// RoundFault says why the latest round is no price at all, however old.
func (f *Feed) RoundFault(now uint64) Fault {
	switch r, fault := f.Round, f.AnswerFault(); {
	case fault != "":
		return fault
	case r.AnsweredInRound.Lt(&r.RoundID):
		return AnswerCarriedOver
	case r.UpdatedAt.IsZero():
		return RoundIncomplete
	case r.UpdatedAt.GtUint64(now + maxClockSkew):
		return RoundInFuture
	}
	return ""
}

// Age is the seconds since a round that has no RoundFault. A little clock skew counts as zero.
func (f *Feed) Age(now uint64) uint64 { return now - min(now, f.Round.UpdatedAt.Uint64()) }

// Beat is the heartbeat in force.
func (f *Feed) Beat() uint64 { return cmp.Or(f.Heartbeat, DefaultHeartbeat) }

// MaxAge is the age past which a price is stale.
func (f *Feed) MaxAge() uint64 { return f.Beat() + grace }

// PairingFault is empty when the feed prices this very token in dollars. Descriptions have no one form: "RHSPY / USD",
// "Robinhood AAPL / USD" and "Robinhood SGOV-USD" all do. "SPY / USD" prices a share, which is not a token.
func (f *Feed) PairingFault(symbol string) Fault {
	if f.Description == nil {
		return DescriptionUnreadable
	}
	switch words(*f.Description) {
	case words("RH" + symbol + "/USD"), words("Robinhood " + symbol + "/USD"):
		return ""
	}
	return ForeignFeed
}

func words(description string) string {
	separator := func(r rune) bool { return r == ' ' || r == '/' || r == '-' }
	return strings.Join(strings.FieldsFunc(strings.ToUpper(description), separator), " ")
}
