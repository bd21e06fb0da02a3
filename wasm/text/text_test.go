package text

import (
	"bytes"
	"encoding/csv"
	"math"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestSafe(t *testing.T) {
	for raw, want := range map[string]string{
		"Zoë 王冠 👑":                           "Zoë 王冠 👑",
		"  two\r\n\tlines\u2028":             "two lines",
		"USD\u202eC":                         "USD�C",
		"E\u200bT\u3164H":                    "E�T�H",
		"\x1b[2J\x00\xff":                    "�[2J��",
		"exactly 10":                         "exactly 10",
		"one too many":                       "one too m…",
		strings.Repeat("x", 10_000):          "xxxxxxxxx…",
		"a" + strings.Repeat("\u0301", 9):    "a\u0301\u0301\u0301",
		"a" + strings.Repeat(" ", 999) + "b": "a…",
	} {
		if got := Safe(raw, 10); got != want {
			t.Errorf("Safe(%.30q) = %q, want %q", raw, got, want)
		}
	}
}

func TestSafeKeepsWhatShapesText(t *testing.T) {
	for _, name := range []string{
		"👩\u200d🚀 Club", "🏳\ufe0f\u200d🌈", "👩🏽\u200d⚕\ufe0f", "می\u200cخواهم", "क्\u200dष", "അവന്\u200d", taggedFlags[1] + taggedFlags[2], "\U0001fae9",
	} {
		if got := Safe(name, 64); got != name {
			t.Errorf("Safe(%+q) = %+q", name, got)
		}
	}
	for raw, want := range map[string]string{
		"US\u200dDC": "US�DC", "US\u200cDC": "US�DC", "👑\u200d": "👑�", "👑\u200c👑": "👑�👑", "ب\u200c\u200cب": "ب��ب",
		"🏴\U000e0067\U000e007f": "🏴��", taggedFlags[0] + "\U000e0067": taggedFlags[0] + "�",
	} {
		if got := Safe(raw, 64); got != want {
			t.Errorf("Safe(%+q) = %+q, want %+q", raw, got, want)
		}
	}
}

func FuzzSafe(f *testing.F) {
	f.Add("a\u202e\xffb\n c", uint8(4))
	f.Add("👩\u200d🚀 می\u200cخ a\u200db"+taggedFlags[0], uint8(40))
	f.Fuzz(func(t *testing.T, raw string, limit uint8) {
		got := Safe(raw, int(limit))
		hidden, before := false, ' '
		for _, r := range got {
			mayShape := before > 0x5ff && (r == joiner || r == nonJoiner || r >= 0xe0061 && r <= 0xe007f)
			hidden, before = hidden || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !mayShape, r
		}
		if hidden || !utf8.ValidString(got) || utf8.RuneCountInString(got) > int(limit) {
			t.Fatalf("Safe(%q, %d) = %q", raw, limit, got)
		}
	})
}

func TestWording(t *testing.T) {
	const moment = 1_804_255_509
	for _, c := range [][2]string{
		{Duration(0), "0 s"}, {Duration(59), "59 s"}, {Duration(310), "5 min 10 s"}, {Duration(3659), "1 h"},
		{Duration(2*86_400 + 4*3600 + 3599), "2 d 4 h"}, {Duration(math.MaxUint64), "213503982334601 d 7 h"},
		{Date(moment), "5 Mar 2027"}, {DateTime(moment), "5 Mar 2027, 14:05 UTC"}, {Timestamp(moment), "2027-03-05T14:05:09Z"},
		{Date(math.MaxUint64), "after the year 9999"},
		{Count(0, "row"), "0 rows"}, {Count(1, "row"), "1 row"}, {Count(1_234_567, "row"), "1,234,567 rows"}, {Count(-100, "row"), "-100 rows"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCSVCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1+1": "'-1+1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "\t'=1", " =1": " '=1",
		"＝1": "'＝1", "a;=1": "a;'=1", "a\n=1": "a\n'=1", `"=1`: `"'=1`,
		"-0.004": "-0.004", "a-b@c": "a-b@c", `Smith, "Al"`: `Smith, "Al"`, "": "",
	} {
		var file CSV
		file.Row("first", cell)
		body, marked := bytes.CutPrefix(file.Bytes(), []byte("\ufeff"))
		row, err := csv.NewReader(bytes.NewReader(body)).Read()
		if !marked || err != nil || len(row) != 2 || row[1] != want {
			t.Errorf("%q came back as %q, %v; want %q", cell, row, err, want)
		}
	}
}
