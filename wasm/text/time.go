package text

import (
	"strconv"
	"time"
)

// lastDate is the last second of the year 9999.
const lastDate = 253_402_300_799

var timeUnits = [...]struct {
	seconds uint64
	name    string
}{{86_400, " d"}, {3_600, " h"}, {60, " min"}, {1, " s"}}

// Duration writes seconds in their largest unit and the next, rounding down:
// "2 d 4 h", "3 h", "5 min 10 s", "0 s".
func Duration(seconds uint64) string {
	for i, unit := range timeUnits {
		if seconds < unit.seconds {
			continue
		}
		out := strconv.FormatUint(seconds/unit.seconds, 10) + unit.name
		if rest := seconds % unit.seconds; rest > 0 && rest >= timeUnits[i+1].seconds {
			out += " " + strconv.FormatUint(rest/timeUnits[i+1].seconds, 10) + timeUnits[i+1].name
		}
		return out
	}
	return "0 s"
}

// Date writes Unix seconds as a UTC day: "5 Mar 2027".
func Date(unix uint64) string { return formatUTC(unix, "2 Jan 2006") }

// DateTime writes Unix seconds to the minute: "5 Mar 2027, 14:05 UTC".
func DateTime(unix uint64) string { return formatUTC(unix, "2 Jan 2006, 15:04 UTC") }

// Timestamp writes Unix seconds as RFC 3339, for machines: "2027-03-05T14:05:09Z".
func Timestamp(unix uint64) string { return formatUTC(min(unix, lastDate), time.RFC3339) }

func formatUTC(unix uint64, layout string) string {
	if unix > lastDate {
		return "after the year 9999"
	}
	return time.Unix(int64(unix), 0).UTC().Format(layout)
}
