// Package calendar writes a throne's deadlines as an iCalendar file (RFC 5545).
package calendar

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

const (
	maxLine = 75 // the most bytes in a line of the file
	minute  = 60 // how long an event lasts, since some calendars drop or stretch one that has no end
)

// Deadline is a moment to be reminded of.
type Deadline struct {
	Key, Title, Note string
	Time             uint64
}

// Deadlines lists what is still to come on a ticker at a time.
func Deadlines(t *throne.Ticker, now uint64) (upcoming []Deadline) {
	add := func(key, title, note string, time uint64) {
		if time > now {
			upcoming = append(upcoming, Deadline{key, "$" + t.Info.Symbol + ": " + title, note, time})
		}
	}
	if !t.Phase(now).Contested() {
		add("opens", "open to challenge", "Anyone can open a challenge from now on.", t.Info.NextOpenAt)
		return upcoming
	}

	c := t.Latest()
	add("closes", "staking closes", "No stake is accepted from this second on. Stake well before it.", c.Deadline)
	add("finalizable", "can be finalized", "Anyone can finalize from now on, and stakes can then be claimed.", c.FinalizableAt)
	// The wait starts when someone finalizes, and which wait it is depends on who wins.
	wait := min(t.Context.MinReign, settle.Cooldown)
	if result, err := settle.Settle(throne.Totals(c)); err == nil && now >= c.Deadline {
		if wait = settle.Cooldown; result.Winner == settle.Challenger {
			wait = t.Context.MinReign
		}
	}
	add("opens", "earliest next challenge", "It may be later: that depends on the result, and on when it is finalized.", max(c.FinalizableAt, now)+wait)
	return upcoming
}

// File returns the deadlines as events that link to pageURL, each with an alarm an hour before.
// An event keeps its UID for as long as its challenge is the latest, and a later file gives it a higher
// SEQUENCE, so that importing again updates it.
func File(t *throne.Ticker, now uint64, pageURL string) []byte {
	var out []byte
	write := func(lines ...string) {
		for _, line := range lines {
			out = appendFolded(out, line)
		}
	}
	sequence := strconv.FormatUint(now/minute, 10) // seconds would outgrow its 31 bits in 2038
	write("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Throne//Deadlines//EN")
	for _, d := range Deadlines(t, now) {
		uid := strconv.FormatUint(t.Head.ChainID, 10) + "-" + t.Info.Token.Hex() + "-" + strconv.FormatUint(t.Info.LatestChallengeID, 10) + "-" + d.Key
		write("BEGIN:VEVENT", "UID:"+uid, "SEQUENCE:"+sequence, "DTSTAMP:"+stamp(now), "DTSTART:"+stamp(d.Time), "DTEND:"+stamp(d.Time+minute),
			"SUMMARY:"+escape(d.Title), "DESCRIPTION:"+escape(d.Note+"\n"+pageURL),
			"BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:"+escape(d.Title), "TRIGGER:-PT1H", "END:VALARM", "END:VEVENT")
	}
	write("END:VCALENDAR")
	return out
}

func stamp(unix uint64) string {
	return strings.ReplaceAll(strings.ReplaceAll(text.Timestamp(unix), "-", ""), ":", "")
}

func escape(s string) string {
	var out []byte
	for _, c := range []byte(s) {
		switch {
		case c == '\n':
			out = append(out, '\\', 'n')
		case c == '\\' || c == ';' || c == ',':
			out = append(out, '\\', c)
		case c >= ' ' && c != 0x7f:
			out = append(out, c)
		}
	}
	return string(out)
}

func appendFolded(out []byte, line string) []byte {
	for len(line) > maxLine {
		cut := maxLine
		for cut > maxLine-utf8.UTFMax && !utf8.RuneStart(line[cut]) {
			cut--
		}
		out, line = append(append(out, line[:cut]...), "\r\n"...), " "+line[cut:]
	}
	return append(append(out, line...), "\r\n"...)
}
