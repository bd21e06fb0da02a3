// Package market knows when the 24/5 session for US equities is closed, and so when their feeds rest.
//
// It carries New York's daylight-saving rule and the NYSE's holiday rules as arithmetic, because a time
// zone database would outweigh the whole of Assay.
package market

import "time"

const (
	// Each trading day's session runs from 20:00 in New York on the evening before until 20:00.
	sessionLead = 4 * time.Hour
	// warmUp is how long feeds get to refresh after the session reopens.
	warmUp = 15 * time.Minute
)

// Closure names why the session is closed at a Unix time, "weekend" or a holiday, or is empty while it is open.
// The first 15 minutes after a closure still count as closed.
func Closure(unix uint64) string {
	session := newYork(time.Unix(int64(unix), 0).UTC()).Add(sessionLead)
	if name := dayOff(session); name != "" {
		return name
	}
	return dayOff(session.Add(-warmUp))
}

// newYork shifts t to New York's wall clock, by the rule in force since 2007.
func newYork(t time.Time) time.Time {
	summerFrom := sundayOnOrAfter(t.Year(), time.March, 8).Add(7 * time.Hour)
	summerUntil := sundayOnOrAfter(t.Year(), time.November, 1).Add(6 * time.Hour)
	if t.Before(summerFrom) || !t.Before(summerUntil) {
		return t.Add(-5 * time.Hour)
	}
	return t.Add(-4 * time.Hour)
}

func sundayOnOrAfter(year int, month time.Month, day int) time.Time {
	t := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return t.AddDate(0, 0, int(7-t.Weekday())%7)
}

// holidays fall on a date, or on a weekday in the week that starts at that date.
var holidays = [...]struct {
	name    string
	month   time.Month
	day     int
	weekday time.Weekday // Sunday: on the date itself
}{
	{"New Year's Day", time.January, 1, time.Sunday},
	{"Martin Luther King Jr. Day", time.January, 15, time.Monday},
	{"Washington's Birthday", time.February, 15, time.Monday},
	{"Memorial Day", time.May, 25, time.Monday},
	{"Juneteenth", time.June, 19, time.Sunday},
	{"Independence Day", time.July, 4, time.Sunday},
	{"Labor Day", time.September, 1, time.Monday},
	{"Thanksgiving Day", time.November, 22, time.Thursday},
	{"Christmas Day", time.December, 25, time.Sunday},
}

func dayOff(t time.Time) string {
	weekday := t.Weekday()
	if weekday == time.Saturday || weekday == time.Sunday {
		return "weekend"
	}
	if t.YearDay() == easter(t.Year()).YearDay()-2 {
		return "Good Friday"
	}
	for _, h := range holidays {
		after := t.Day() - h.day
		// A date on a weekend is kept on the nearest weekday. Staying within the month leaves 31 December
		// open before a Saturday New Year's Day, as the exchange does.
		onDate := after == 0 || after == -1 && weekday == time.Friday || after == 1 && weekday == time.Monday
		onWeekday := weekday == h.weekday && after >= 0 && after < 7
		if t.Month() == h.month && (onWeekday || onDate && h.weekday == time.Sunday) {
			return h.name
		}
	}
	return ""
}

// easter is the Gregorian computus: the Sunday after the paschal full moon.
func easter(year int) time.Time {
	golden, century := year%19, year/100
	moon := (19*golden + 15 + century - century/4 - (8*century+13)/25) % 30
	if moon == 29 || moon == 28 && golden > 10 {
		moon--
	}
	return sundayOnOrAfter(year, time.March, 22+moon)
}
