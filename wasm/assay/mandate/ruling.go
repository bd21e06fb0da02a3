package mandate

// Verdict is the grade of an output or of a whole mandate.
type Verdict string

// The verdicts, best first.
const (
	Benign               Verdict = "BENIGN"
	ControlWeakness      Verdict = "CONTROL_WEAKNESS"
	Withheld             Verdict = "WITHHELD" // no grade
	MaterialMisstatement Verdict = "MATERIAL_MISSTATEMENT"
)

// Score is the verdict on ERC-8004's scale. None is 100, since only a declaration is graded.
func (v Verdict) Score() uint8 {
	switch v {
	case Benign:
		return 80
	case ControlWeakness:
		return 60
	case MaterialMisstatement:
		return 20
	}
	return 50
}

// Tag is the verdict as it goes on chain, where "benign" would claim too much.
func (v Verdict) Tag() string {
	if v == Benign {
		return "NO_MATERIAL_EXPOSURE_AS_DECLARED"
	}
	return string(v)
}

// Gate is the question that decided a verdict. They are asked in order.
type Gate int

// The gates.
const (
	Gradable Gate = iota + 1 // can this finding and this mandate be judged at all?
	Exposed                  // does the finding bear on the output?
	Stated                   // does the mandate say how the output is computed?
	Handled                  // does that computation survive the finding?
)

// Ruling is the verdict on a mandate: that of its worst output.
type Ruling struct {
	FindingID string  `json:"findingId"`
	Verdict   Verdict `json:"verdict"`
	Gate      Gate    `json:"gate"`
	Reason    string  `json:"reason"`
	Tag       string  `json:"tag"`
	Score     uint8   `json:"score"`
	// Provisional means that the mandate is a draft.
	Provisional bool `json:"provisional"`
	// Figures says what the outputs' figures are, to follow "The figures are".
	Figures string  `json:"figures,omitempty"`
	Outputs []Grade `json:"outputs"`
}

// Grade is the verdict on one output.
type Grade struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Gate    Gate    `json:"gate"`
	Reason  string  `json:"reason"`
	// Got is the figure that the output would show, and Want the right one. Against a stale feed they are the oldest
	// price that it accepts and the oldest that it may, in seconds. Each is nil where it cannot be told or does not count.
	Got  *string `json:"got"`
	Want *string `json:"want"`
}

func (g Grade) decide(v Verdict, gate Gate, reason string) Grade {
	g.Verdict, g.Gate, g.Reason = v, gate, reason
	return g
}
