package grade

import (
	"strconv"
	"strings"

	"throne/ui/kit"
	"throne/wasm/assay/mandate"
	"throne/wasm/text"
)

type wording struct{ name, tone string }

var verdicts = map[mandate.Verdict]wording{
	mandate.Benign:               {"No exposure, as declared", "good"},
	mandate.ControlWeakness:      {"Not stated", "warn"},
	mandate.Withheld:             {"No grade", ""},
	mandate.MaterialMisstatement: {"Misstated", "bad"},
}

func (c *Verdict) headline() string {
	return verdicts[c.ruling.Verdict].name + kit.Pick(c.ruling.Provisional, " (provisional: the mandate is a draft)", "")
}

func (c *Verdict) exactTerms() string {
	r := c.ruling
	return string(r.Verdict) + ", score " + strconv.Itoa(int(r.Score)) + ", against " + r.FindingID + " at block " +
		strconv.FormatUint(c.finding.Calls[0].Block, 10) + "."
}

func (c *Verdict) tickerHint() string {
	const listed = 8
	if len(c.symbols) == 0 {
		return "No token has such a finding now."
	}
	names := strings.Join(c.symbols[:min(len(c.symbols), listed)], ", ")
	if more := len(c.symbols) - listed; more > 0 {
		names += " and " + strconv.Itoa(more) + " more"
	}
	return kit.Pick(c.symbol() == "", "That ticker has no such finding. These do: ", "With such a finding: ") + names + "."
}

// figure writes one of an output's two figures with its unit.
func (c *Verdict) figure(output int, value *string) string {
	if value == nil {
		return kit.Pick(c.Fields.hazard == stalePrice && c.ruling.Outputs[output].Gate == mandate.Handled, "any age", "unknown")
	}
	shown := text.Safe(*value, 48)
	switch kind := c.Mandate.Outputs[output].Kind; {
	case c.Fields.hazard == stalePrice:
		return shown + " s"
	case kind == mandate.Shares:
		return shown + kit.Pick(shown == "1", " share", " shares")
	case kind == mandate.Premium:
		return shown
	}
	return "$" + shown
}

// describe keeps a key as it is written, where kit.Sentence would give it a capital.
func describe(fault error) string {
	if fault == nil {
		return ""
	}
	return "Cannot be read: " + fault.Error() + "."
}
