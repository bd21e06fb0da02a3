package calendar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

const day = 24 * 3600

func contested() *throne.Ticker {
	t := &throne.Ticker{}
	t.Info.Symbol, t.Context.MinReign = "GOLD", 7*day
	t.Challenges = []lens.ChallengeRow{{Info: lens.ChallengeInfo{
		Status: throne.StatusLive, Deadline: 3 * day, FinalizableAt: 4 * day, ChallengerStake: amount.New(6e16),
	}}}
	return t
}

func TestDeadlines(t *testing.T) {
	cooling := &throne.Ticker{}
	cooling.Info.NextOpenAt = 2 * day
	for name, c := range map[string]struct {
		ticker *throne.Ticker
		now    uint64
		want   []uint64
	}{
		"either side may still win": {contested(), 0, []uint64{3 * day, 4 * day, 7 * day}},
		"the challenger has won":    {contested(), 3 * day, []uint64{4 * day, 11 * day}},
		"nobody has finalized":      {contested(), 5 * day, []uint64{12 * day}},
		"closed":                    {cooling, day, []uint64{2 * day}},
		"open":                      {cooling, 2 * day, nil},
	} {
		var got []uint64
		for _, d := range Deadlines(c.ticker, c.now) {
			got = append(got, d.Time)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	file := string(File(contested(), 0, "https://example.org/a,b;c\x7f\r\nEND:VEVENT/"+strings.Repeat("👑", 40)))
	for line := range strings.SplitSeq(file, "\r\n") {
		if len(line) > maxLine || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("bad line %q", line)
		}
	}
	unfolded := strings.ReplaceAll(file, "\r\n ", "")
	if strings.Count(unfolded, "\r\nEND:VEVENT") != 3 || !strings.Contains(unfolded, `a\,b\;c\nEND:VEVENT/`+strings.Repeat("👑", 40)) ||
		!strings.Contains(unfolded, "DTSTART:19700104T000000Z\r\nDTEND:19700104T000100Z\r\nSUMMARY:$GOLD: staking closes\r\n") {
		t.Errorf("unexpected file:\n%s", unfolded)
	}
}

func TestALaterFileReplacesAnEvent(t *testing.T) {
	opens := regexp.MustCompile(`UID:(\S+-opens)\r\nSEQUENCE:(\d+)\r\nDTSTAMP:\w+\r\nDTSTART:(\w+)\r\nDTEND:(\w+)\r\n`)
	first := opens.FindStringSubmatch(string(File(contested(), day, "")))
	later := opens.FindStringSubmatch(string(File(contested(), 3*day, "")))
	if first == nil || later == nil {
		t.Fatalf("an event lacks its end or its sequence number:\n%s", File(contested(), day, ""))
	}
	if first[1] != later[1] || testkit.Must(strconv.Atoi(first[2]))(t) >= testkit.Must(strconv.Atoi(later[2]))(t) ||
		later[3] != "19700112T000000Z" || later[4] != "19700112T000100Z" {
		t.Errorf("%q is followed by %q", first[0], later[0])
	}
}
