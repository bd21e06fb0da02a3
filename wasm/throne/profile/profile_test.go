package profile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/testkit"
	"throne/wasm/throne/bind/profiles"
)

func TestWhatIsStoredIsWhatIsShown(t *testing.T) {
	for typed, want := range map[string]string{
		"  One\r\n\r\n two \u200b three\u200e ": "One\ntwo three",
		"<b>&amp;</b> 👩‍🚀 שלום":                 "<b>&amp;</b> 👩‍🚀 שלום",
		"\u202e\xff\n":                          "",
		strings.Repeat("a\n", 14):               strings.Repeat("a\n", 11) + "a a a",
		strings.Repeat("é", 500):                strings.Repeat("é", 500),
	} {
		if got := testkit.Must(ParseText(typed))(t); got != want || strings.Join(Paragraphs(got), "\n") != got {
			t.Errorf("%q is stored as %q and shown as %q, want %q", typed, got, Paragraphs(got), want)
		}
	}
	if _, err := ParseText(strings.Repeat("é", 501)); err == nil || !strings.Contains(err.Error(), "2 bytes over") {
		t.Errorf("over the limit: %v", err)
	}
	if got := Paragraphs("safe\u202eevil\x1b"); !slices.Equal(got, []string{"safe�evil�"}) {
		t.Errorf("a stored disguise is shown as %q", got)
	}
}

func TestEachAuthorIsHeardOnceAndTheChallengerFirst(t *testing.T) {
	var posted []profiles.Statement
	for i, post := range []string{"C old", "C new", "A first", "B gone", "D last", "B", "D again"} {
		author, words, _ := strings.Cut(post, " ")
		posted = append(posted, profiles.Statement{Exists: true, Index: uint64(i), Author: common.Address{author[0]}, Text: words})
	}
	var heard []string
	for _, statement := range Standing(posted, common.Address{'C'}) {
		heard = append(heard, statement.Text)
	}
	if want := []string{"new", "again", "first"}; !slices.Equal(heard, want) {
		t.Errorf("got %q, want %q", heard, want)
	}
}

func TestEveryErrorHasASentence(t *testing.T) {
	for selector, name := range profiles.Errors() {
		if reasons()[selector] == "" {
			t.Errorf("%s has none", name)
		}
	}
}

func TestAnInitialCanBeReadOnEveryTincture(t *testing.T) {
	luminance := func(colour string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			channel := float64(testkit.Must(strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8))(t)) / 255
			sum += weight * math.Pow((channel+0.055)/1.055, 2.4)
		}
		return sum
	}
	for _, pair := range tinctures {
		for _, colour := range pair {
			if contrast := (luminance("#fdf6e3") + 0.05) / (luminance(colour) + 0.05); contrast < 4.5 {
				t.Errorf("ivory on %s has a contrast of %.1f", colour, contrast)
			}
		}
	}
}
