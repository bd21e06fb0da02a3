package directory

import (
	"strconv"
	"strings"

	"throne/wasm/throne/directory"
)

// route puts a query in the address bar, so that Back, a reload and a shared link all return to it.
func route(q directory.Query) string {
	var pairs []string
	if q.Search != "" {
		pairs = append(pairs, "search="+q.Search)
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
func readQuery(link string) (q directory.Query) {
	for pair := range strings.SplitSeq(link, "&") {
		key, value, _ := strings.Cut(pair, "=")
		number, err := strconv.ParseUint(value, 10, 24)
		switch {
		case key == "search":
			q.Search = value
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
