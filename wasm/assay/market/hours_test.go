package market

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata" // the oracle for the daylight-saving arithmetic
)

func newYorkZone(t *testing.T) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestNewYorkAgreesWithTheZoneDatabase(t *testing.T) {
	zone := newYorkZone(t)
	for at := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() < 2038; at = at.Add(time.Hour) {
		for _, moment := range []time.Time{at, at.Add(-time.Second)} {
			if _, offset := moment.In(zone).Zone(); newYork(moment).Sub(moment) != time.Duration(offset)*time.Second {
				t.Fatalf("at %v New York reads %v, want %v", moment, newYork(moment), moment.In(zone))
			}
		}
	}
}

func TestClosureEdges(t *testing.T) {
	for wallClock, want := range map[string]string{
		"2026-09-18 19:59:59": "",
		"2026-09-18 20:00:00": "weekend",
		"2026-09-20 20:14:59": "weekend",
		"2026-09-20 20:15:00": "",
		"2026-03-08 20:14:59": "weekend", // the clocks changed that morning
		"2026-03-08 20:15:00": "",
		"2026-11-01 20:14:59": "weekend",
		"2026-11-01 20:15:00": "",
		"2026-11-25 19:59:59": "",
		"2026-11-25 20:00:00": "Thanksgiving Day",
		"2026-11-26 20:14:59": "Thanksgiving Day",
		"2026-11-26 20:15:00": "",
		"2026-09-06 20:15:00": "Labor Day",
	} {
		at, err := time.ParseInLocation(time.DateTime, wallClock, newYorkZone(t))
		if got := Closure(uint64(at.Unix())); err != nil || got != want {
			t.Errorf("Closure(%s) = %q, %v; want %q", wallClock, got, err, want)
		}
	}
}

func TestHolidays(t *testing.T) {
	for year, want := range map[int][]string{
		2026: {"01-01", "01-19", "02-16", "04-03", "05-25", "06-19", "07-03", "09-07", "11-26", "12-25"},
		2027: {"01-01", "01-18", "02-15", "03-26", "05-31", "06-18", "07-05", "09-06", "11-25", "12-24"},
		2028: {"01-17", "02-21", "04-14", "05-29", "06-19", "07-04", "09-04", "11-23", "12-25"},
	} {
		var got []string
		for day := time.Date(year, 1, 1, 17, 0, 0, 0, time.UTC); day.Year() == year; day = day.AddDate(0, 0, 1) {
			if name := Closure(uint64(day.Unix())); name != "" && name != "weekend" {
				got = append(got, day.Format("01-02"))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("holidays of %d = %v, want %v", year, got, want)
		}
	}
}

func TestEaster(t *testing.T) {
	// The earliest and latest dates, and the years that need the computus's two exceptions.
	for _, want := range []string{"2025-04-20", "2038-04-25", "2049-04-18", "2076-04-19", "2285-03-22"} {
		day, _ := time.Parse(time.DateOnly, want)
		if got := easter(day.Year()); !got.Equal(day) {
			t.Errorf("easter = %v, want %s", got, want)
		}
	}
}

func TestJudge(t *testing.T) {
	const tuesday, saturday = 1790075259, 1790455294
	for _, c := range []struct {
		name              string
		at                uint64
		size, read, stale int
		quorum, closed    bool
	}{
		{"an ordinary day", tuesday, 35, 35, 1, true, false},
		{"a recorded weekend", saturday, 35, 35, 28, true, true},
		{"a weekend without a quorum", saturday, 35, 27, 27, false, true},
		{"exactly a quorum", tuesday, 35, 28, 0, true, false},
		{"a closure that no calendar knows", tuesday, 10, 10, 9, true, true},
		{"just short of one", tuesday, 35, 35, 31, true, false},
		{"all stale without a quorum", tuesday, 35, 27, 27, false, false},
		{"too few feeds to tell", tuesday, 2, 2, 2, true, false},
		{"no feeds", tuesday, 0, 0, 0, false, false},
	} {
		if got := Judge(c.at, c.size, c.read, c.stale); got.Quorum != c.quorum || got.Closed != c.closed {
			t.Errorf("%s: %+v, want quorum %v and closed %v", c.name, got, c.quorum, c.closed)
		}
	}
}
