package bench

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"throne/internal/testkit"
)

var record = flag.String("record", "", "a Markdown file whose rows of the same measures are replaced")

// times is how often something is measured: once with -short, which only shows that the benchmarks run.
func times(n int) int {
	if testing.Short() {
		return 1
	}
	return n
}

// samples are in milliseconds.
type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

func (s samples) String() string {
	if len(s) == 1 {
		return fmt.Sprintf("%.0f ms", s[0])
	}
	return fmt.Sprintf("%.0f ms (%.0f to %.0f)", s.median(), slices.Min(s), slices.Max(s))
}

// compare reports the ratio of two medians. A limit of zero means that there is no target.
func compare(b *testing.B, measure string, s, against samples, limit float64) {
	ratio, target := s.median()/against.median(), "none"
	if limit != 0 {
		target = verdict(fmt.Sprintf("at most %gx", limit), ratio <= limit)
	}
	report(b, measure, fmt.Sprintf("%s | %s | %.2fx", s, against, ratio), target)
}

func verdict(target string, met bool) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

// report prints a row of a table in docs/performance.md.
func report(b *testing.B, measure, figures, target string) {
	row := "| " + measure + " | " + figures + " | " + target + " |"
	fmt.Println(row)
	if *record == "" {
		return
	}
	text, old := testkit.Must(os.ReadFile(*record))(b), regexp.MustCompile(`(?m)^\| `+regexp.QuoteMeta(measure)+` \|.*$`)
	if !old.Match(text) {
		b.Errorf("%s has no row for %q", *record, measure)
	}
	testkit.Check(b, os.WriteFile(*record, old.ReplaceAllLiteral(text, []byte(row)), 0o644))
}
