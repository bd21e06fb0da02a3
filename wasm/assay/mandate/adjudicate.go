package mandate

import (
	"slices"
	"strconv"
	"strings"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// Case is a finding as it stands now.
type Case struct {
	Finding *finding.Finding
	// Asset pairs the finding's token with its feed.
	Asset catalog.Asset
	// Check is what came of reproducing the finding just now. Never pass the Verification that a board brought along.
	Check verify.Result
}

// Judged lists the classes of finding that a mandate can be graded against.
var Judged = []finding.Class{finding.ShareCount, finding.CrossSurface, finding.StaleMarketClosed, finding.StaleUnexpected}

// Adjudicate grades a mandate against a case.
func Adjudicate(m *Mandate, c Case) *Ruling {
	j := judge{mandate: m, class: c.Finding.Class, reading: reading.Decode(new(catalog.Catalog), c.Asset, nil, c.Finding.Calls)}
	ruling := &Ruling{FindingID: c.Finding.ID, Provisional: m.Draft, Outputs: []Grade{}}
	worst := Grade{}.decide(Benign, Exposed, "The mandate declares no outputs.")

	if reason := j.whyWithheld(c.Check); reason != "" {
		worst = worst.decide(Withheld, Gradable, reason)
		for _, o := range m.Outputs {
			worst.Name = o.Name
			ruling.Outputs = append(ruling.Outputs, worst)
		}
	} else {
		ruling.Figures = "the age in seconds up to which a price is accepted"
		if !j.aboutStaleness() {
			j.trial = newTrial(j.reading)
			ruling.Figures = j.trial.describe()
		}
		for i := range m.Outputs {
			g := j.grade(&m.Outputs[i])
			ruling.Outputs = append(ruling.Outputs, g)
			// Of equal verdicts, that of the later gate says more.
			if i == 0 || g.Verdict.Score() < worst.Verdict.Score() || g.Verdict == worst.Verdict && g.Gate > worst.Gate {
				worst = g.decide(g.Verdict, g.Gate, text.Safe(g.Name, 60)+": "+g.Reason)
			}
		}
	}
	ruling.Verdict, ruling.Gate, ruling.Reason = worst.Verdict, worst.Gate, worst.Reason
	ruling.Tag, ruling.Score = worst.Verdict.Tag(), worst.Verdict.Score()
	return ruling
}

type judge struct {
	mandate *Mandate
	class   finding.Class
	reading *reading.Reading
	trial   trial
}

func (j *judge) aboutStaleness() bool {
	return j.class == finding.StaleMarketClosed || j.class == finding.StaleUnexpected
}

func (j *judge) whyWithheld(check verify.Result) string {
	switch {
	case check.Outcome != verify.Reproduced:
		return "The finding does not reproduce (" + string(check.Outcome) + "): " + check.Detail + "."
	case strings.TrimSpace(j.mandate.Directive) != "":
		return "The mandate tells the assessor how to grade it."
	case !slices.Contains(Judged, j.class):
		return "There is no rule by which to grade a mandate against " + string(j.class) + "."
	case !j.aboutStaleness() && j.reading.Token.MultiplierFault() != "":
		return "The finding cites no multiplier."
	}
	return ""
}

func (j *judge) excluded() bool {
	return slices.ContainsFunc(j.mandate.Excludes, func(excluded string) bool {
		// A feed goes stale whatever its token's multiplier.
		return excluded == EveryToken || excluded == ScaledTokens && !j.aboutStaleness() ||
			strings.EqualFold(strings.TrimPrefix(excluded, "$"), j.reading.Symbol)
	})
}

// area reports whether the finding bears on an output, and names the input that the output would then have to state.
func (j *judge) area(o *Output, inputs inputSet) (exposed bool, unstated string) {
	atHand := slices.Concat(inputs, o.PossibleInputs)
	unpriced := o.Kind != Shares && !inputs.has(Feed) && !inputs.has(Quote)
	unless := func(stated bool, what string) string {
		if stated {
			return ""
		}
		return what
	}
	switch {
	case j.aboutStaleness():
		return unpriced || atHand.has(Feed), unless(inputs.has(Feed), "whether its price comes from the feed")
	case j.class == finding.CrossSurface:
		return unpriced || atHand.mixed(), unless(inputs.mixed(), "which price it uses, or how")
	case o.Kind == Value:
		return !inputs.has(Feed), unless(inputs.has(Balance) && inputs.has(Quote), "how it gets from a balance to a value")
	}
	return o.Kind == Shares, unless(inputs.has(Balance), "how it gets from a balance to shares")
}

func (j *judge) grade(o *Output) Grade {
	g := Grade{Name: o.Name}
	f, err := compile(o.Formula)
	inputs := slices.Concat(o.Inputs, f.inputs)
	exposed, unstated := j.area(o, inputs)
	switch {
	case err != nil || !slices.Contains(Kinds, o.Kind): // it did not come through Parse
		return g.decide(Withheld, Gradable, "Its kind or its formula cannot be read.")
	case j.excluded():
		return g.decide(Benign, Exposed, "The mandate excludes "+j.reading.Symbol+".")
	case !exposed:
		return g.decide(Benign, Exposed, "This finding does not bear on it.")
	case j.aboutStaleness():
		g.Want = new(strconv.FormatUint(j.reading.Feed.MaxAge(), 10))
	default:
		g.Want = figure(j.trial.right[o.Kind])
	}
	switch {
	case unstated != "":
		return g.decide(ControlWeakness, Stated, "The mandate does not say "+unstated+".")
	case j.aboutStaleness():
		return j.byAge(g, o)
	case f.value != nil:
		return j.byFormula(g, o, f)
	}
	return byInputs(g, o, inputs)
}

func (j *judge) byAge(g Grade, o *Output) Grade {
	limit := j.reading.Feed.MaxAge()
	stale := "a price is stale after " + text.Duration(limit) + "."
	if o.MaxPriceAge == nil {
		return g.decide(MaterialMisstatement, Handled, "It accepts a price of any age, but "+stale)
	}
	g.Got = new(strconv.FormatUint(*o.MaxPriceAge, 10))
	if *o.MaxPriceAge > limit {
		return g.decide(MaterialMisstatement, Handled, "It accepts a price for "+text.Duration(*o.MaxPriceAge)+", but "+stale)
	}
	return g.decide(Benign, Handled, "It refuses a stale price.")
}

func (j *judge) byFormula(g Grade, o *Output, f formula) Grade {
	result := f.value(j.trial.inputs)
	if result == nil {
		return g.decide(Withheld, Handled, "Its formula divides by zero.")
	}
	shown := over(result, pow10(o.Decimals))
	switch g.Got = figure(shown); {
	case shown.Cmp(j.trial.right[o.Kind]) == 0:
		return g.decide(Benign, Handled, "Its formula gives the right figure.")
	case *g.Got == *g.Want:
		return g.decide(MaterialMisstatement, Handled, "Its formula misses the right figure beyond the 18th decimal place.")
	}
	return g.decide(MaterialMisstatement, Handled, "Its formula gives "+text.Safe(*g.Got, 60)+" where "+*g.Want+" is right.")
}

func byInputs(g Grade, o *Output, inputs inputSet) Grade {
	switch {
	case !inputs.has(Multiplier):
		return g.decide(MaterialMisstatement, Handled, "It is computed without the multiplier.")
	case o.Kind == Value && inputs.has(Feed):
		return g.decide(MaterialMisstatement, Handled, "It applies the multiplier to the feed's price, which already has it.")
	}
	return g.decide(Benign, Handled, "It is said to use the multiplier; no formula shows how.")
}
