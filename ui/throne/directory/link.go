package directory

import (
	"slices"
	"strconv"
	"strings"

	"throne/internal/weburl"
	"throne/wasm/throne/directory"
)

// query is what the page shows.
type query struct {
	directory.Query
	order int // a directory.Order, and so an index of the three lists below
}

var (
	orderLabels = []string{"Newest", "Market cap", "Fees", "Closing soonest"}
	orderKeys   = []string{"newest", "cap", "fees", "closing"}
	orderNotes  = []string{
		"",
		"Market cap is the price times the supply. A creator chooses the opening price, so it says nothing of the ETH in the pool.",
		"Fees earned in the token count at today's price. A holder can inflate them by trading, since the fee comes back to them.",
		"",
	}
)

// route puts a query in the address bar, so that Back, a reload and a shared link all return to it.
func route(q query) string {
	var pairs []string
	if q.Search != "" {
		pairs = append(pairs, "search="+weburl.Escape(q.Search))
	}
	if q.order != 0 {
		pairs = append(pairs, "sort="+orderKeys[q.order])
	}
	if q.Page != 0 {
		pairs = append(pairs, "page="+strconv.Itoa(q.Page+1))
	}
	if q.Staking != 0 {
		pairs = append(pairs, "staking="+strconv.FormatUint(q.Staking, 10))
	}
	if q.Waiting != 0 {
		pairs = append(pairs, "waiting="+strconv.FormatUint(q.Waiting, 10))
	}
	return strings.TrimSuffix("#/?"+strings.Join(pairs, "&"), "?")
}

// readQuery reads what follows "#/?", and ignores what it cannot. Search is left as the link has it.
func readQuery(link string) (q query) {
	for pair := range strings.SplitSeq(link, "&") {
		key, value, _ := strings.Cut(pair, "=")
		number, err := strconv.ParseUint(value, 10, 24)
		switch {
		case key == "search":
			q.Search = value
		case key == "sort":
			q.order = max(slices.Index(orderKeys, value), 0)
		case err != nil || number == 0:
		case key == "page":
			q.Page = int(number) - 1
		case key == "staking":
			q.Staking = number
		case key == "waiting":
			q.Waiting = number
		}
	}
	return q
}
