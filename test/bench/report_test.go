package bench

import (
	"fmt"
	"slices"
)

// runs is how many times a page is timed.
const runs = 5

// samples are in milliseconds.
type samples []float64

func (s samples) percentile(p int) float64 { return slices.Sorted(slices.Values(s))[(len(s)-1)*p/100] }

func (s samples) median() float64 { return s.percentile(50) }

func (s samples) String() string {
	return fmt.Sprintf("%.0f ms (%.0f to %.0f)", s.median(), slices.Min(s), slices.Max(s))
}

// compare reports the ratio of two medians. A limit of zero means that there is no target.
func compare(measure string, s, against samples, limit float64) {
	ratio := s.median() / against.median()
	figures := fmt.Sprintf("%s against %s: %.2fx", s, against, ratio)
	if limit == 0 {
		note(measure, figures)
		return
	}
	judge(measure, figures, fmt.Sprintf("at most %gx", limit), ratio <= limit)
}

func judge(measure, figures, target string, met bool) {
	verdict := "MISSED"
	if met {
		verdict = "met"
	}
	note(measure, fmt.Sprintf("%s; %s: %s", figures, target, verdict))
}

func note(measure, figures string) { fmt.Printf("%-40s %s\n", measure, figures) }
